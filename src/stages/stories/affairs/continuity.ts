import { DAY } from "../../../core/time.js";
import type { FullRevision } from "../../../corpus/corpus.js";
import { isPhrase } from "../../../text/terms/term.js";
import { termId } from "../../../text/terms/term-id.js";
import { termFrequency } from "../../../text/terms/weights.js";
import { dot, sumOf, type Vector } from "../../vector.js";
import { profileOf } from "../profile.js";

const THEME_TERMS = 192;
/** What is left of a theme's past with each report, so that it moves on with the matter: from an inquiry to a trial. */
const FADING = 0.97;
/** No term adds more than this to a cosine. One name, however prominent, makes a shared subject and no affair. */
const MOST_OF_A_TERM = 0.05;
/** Shared names in the opening add up to this much, and those in the headline that the store seldom sees up to `rare` more. */
const NAMES = { bonus: 0.06, rare: 0.08, rareFrom: 4.2 };
const OPENING_WORDS = 80;
/** A headline must have one of this many heaviest terms of the theme. What only the body shares is background, or a footer. */
const CORE_TERMS = 24;
/** A headline with two of the theme's heaviest terms, not both names, names the matter: "China" and "tariffs". */
const PAIR = { bonus: 0.05, among: 8 };
/** A matter has people and places that recur, which a mere subject lacks. A report has its cast from this many of them up. */
const CAST = 2;
/** With the cast, one of the theme's heaviest words in the headline names the matter, once the theme's square is `settled`. */
const MATTER = { bonus: 0.1, among: 3, amongOwn: 12, settled: 4 };
/** Without the cast, a headline that shares only words which are all over the store is on the same subject, and no more. */
const SUBJECT = { cost: 0.06, tellingFrom: 2.2 };
/** The longer the silence, the more is asked, up to `cost` at `full`. After `longest`, the matter is over. */
const SILENCE = { cost: 0.08, full: 60 * DAY, longest: 365 * DAY };

/** What a report is about. The lists hold the ids of the terms by which it says so. */
export interface Gist {
  /** Unlike a story's profile, it gives the topics' words their full weight: "impeachment" is what the matter is. */
  vector: Vector;
  headline: number[];
  names: number[];
  rareNames: number[];
  /** The terms of its headline that are not all over the store. */
  telling: number[];
}

/** The opening stands in for a headline that is missing. */
export function gistOf(revision: FullRevision): Gist {
  const { terms, words, title } = revision;
  const gist: Gist = { vector: profileOf(revision).vector, headline: [], names: [], rareNames: [], telling: [] };
  for (const term of terms) {
    const { key, inTitle, isName, position, weight } = term;
    const isHeadline = title ? inTitle : position < OPENING_WORDS / 4;
    if (!(isHeadline || (isName && position < OPENING_WORDS)) || isPhrase(key)) continue;
    const id = termId(key) >>> 0;
    if (isHeadline) gist.headline.push(id);
    if (isName) gist.names.push(id);
    const rarity = weight / termFrequency(term, words);
    if (isName && isHeadline && rarity >= NAMES.rareFrom) gist.rareNames.push(id);
    if (isHeadline && rarity >= SUBJECT.tellingFrom) gist.telling.push(id);
  }
  return gist;
}

/** The cosine, with each term's part in it capped. */
export function overlap(a: Vector, b: Vector): number {
  const scale = 1 / Math.sqrt(dot(a, a) * dot(b, b));
  let sum = 0;
  for (let i = 0, j = 0; i < a.ids.length && j < b.ids.length; ) {
    const difference = (a.ids[i] as number) - (b.ids[j] as number);
    if (difference === 0) sum += Math.min(MOST_OF_A_TERM, (a.weights[i] as number) * (b.weights[j] as number) * scale);
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return sum;
}

/** How well a report carries on a theme, or another report, after `silence`. */
export function continuity(gist: Gist, theme: Vector, silence: number): number {
  if (silence > SILENCE.longest || !isHeadlined(gist, theme)) return 0;
  const { vector, headline, names, rareNames } = gist;
  const keywords = headline.filter((id) => isAmong(PAIR.among, theme, id) && isAmong(CORE_TERMS, vector, id));
  return (
    overlap(vector, theme) +
    castBonus(gist, theme) -
    SILENCE.cost * Math.min(1, silence / SILENCE.full) +
    Math.min(NAMES.bonus, partOf(names, vector, theme)) +
    Math.min(NAMES.rare, partOf(rareNames, vector, theme)) +
    (keywords.length > 1 && keywords.some((id) => !names.includes(id)) ? PAIR.bonus : 0)
  );
}

function castBonus({ vector, headline, names, telling }: Gist, theme: Vector): number {
  const isCore = (id: number): boolean => isAmong(CORE_TERMS, theme, id);
  if (names.filter(isCore).length < CAST) return telling.some(isCore) ? 0 : -SUBJECT.cost;
  const namesMatter = headline.some(
    (id) => !names.includes(id) && isAmong(MATTER.among, theme, id) && isAmong(MATTER.amongOwn, vector, id),
  );
  return namesMatter && dot(theme, theme) > MATTER.settled ? MATTER.bonus : 0;
}

/** Months apart, two reports that share no more than a name in their headlines tell of two things that one person did. */
export function isNameAlone(a: Gist, b: Gist, silence: number): boolean {
  const sharesDeed = ({ headline, names }: Gist, other: Gist): boolean =>
    headline.some((id) => !names.includes(id) && isAmong(CORE_TERMS, other.vector, id));
  return silence >= SILENCE.full && !sharesDeed(a, b) && !sharesDeed(b, a);
}

/** How alike two themes are. The gist is that of a report which carries on both. */
export function kinship(a: Vector, b: Vector, { rareNames }: Gist): number {
  return overlap(a, b) + Math.min(2 * NAMES.rare, partOf(rareNames, a, b));
}

export function isHeadlined({ headline }: Gist, theme: Vector): boolean {
  return headline.some((id) => isAmong(CORE_TERMS, theme, id));
}

export function themeWith({ ids, weights }: Vector, more: Vector): Vector {
  return sumOf({ ids, weights: weights.map((weight) => weight * FADING) }, more, THEME_TERMS);
}

/** What these terms add to the cosine. */
function partOf(ids: number[], a: Vector, b: Vector): number {
  return ids.reduce((sum, id) => sum + weightOf(a, id) * weightOf(b, id), 0) / Math.sqrt(dot(a, a) * dot(b, b));
}

function weightOf({ ids, weights }: Vector, id: number): number {
  return weights[ids.indexOf(id)] ?? 0;
}

function isAmong(heaviest: number, vector: Vector, id: number): boolean {
  const own = weightOf(vector, id);
  return own > 0 && vector.weights.reduce((heavier, weight) => heavier + Number(weight > own), 0) < heaviest;
}
