import { LRUCache } from "lru-cache";
import { shorten } from "../../../core/text.js";
import { type Token, tokenize } from "../../../text/terms/tokenize.js";
import { placedRevision } from "../citation.js";
import type { StoryTables } from "../view.js";
import type { Affair } from "./affairs.js";

const READ = { stories: 32, headlines: 48 };
const MOST_PARTS = 3;
/** A further part must count for this share of the first. */
const WEAKEST_PART = 0.15;
/** A word brings along the neighbour that stands beside it in this share of its headlines: "Hong" is "Hong Kong". */
const BELONGS = 0.4;
const LONGEST_PHRASE = 4;
/** What so few stories repeat is partly chance, and says less than one of their headlines. */
const FEW_STORIES = 4;
const LONGEST_HEADLINE = 80;
/** Rarer than this, a word is no more telling. */
const RARE = 3;
const NAME_FACTOR = 1.3;

/** Each row of a list shows its affair's name, which takes dozens of headlines to make. */
const known = new LRUCache<string, string, () => string>({
  max: 1000,
  memoMethod: (_key, _stale, { context }): string => context(),
});

/** A phrase's place in a headline. */
interface Use {
  tokens: Token[];
  start: number;
  end: number;
}

/** The user's name for it, or else what its headlines keep coming back to: "Michael Flynn: FBI, case". */
export function nameOf(tables: StoryTables, { id, name, stories, updated }: Affair): string {
  return (
    name ??
    known.memo(`${tables.corpus.database.folder} ${id} ${stories} ${updated}`, {
      context: () => makeName(tables, id, stories),
    })
  );
}

function makeName(tables: StoryTables, id: number, stories: number): string {
  const headlines = headlinesOf(tables, id);
  const parts = partsOf(
    headlines.map(({ title, language }) => tokenize(title, language)),
    (key) => tables.corpus.index.idf(key),
  );
  const [subject, ...more] = parts;
  const partsIn = (title: string): number =>
    parts.filter((part) => title.toLowerCase().includes(part.toLowerCase())).length;
  const [typical = `Affair ${id}`] = headlines
    .map(({ title }) => title)
    .sort((a, b) => partsIn(b) - partsIn(a) || a.length - b.length);
  const text =
    subject === undefined || stories <= FEW_STORIES
      ? shorten(typical, LONGEST_HEADLINE)
      : [subject, more.join(", ")].filter(Boolean).join(": ");
  return /^\p{Ll}+\b(?!\p{Lu})/u.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** From stories that are spread evenly over its time. */
function headlinesOf(tables: StoryTables, id: number): { title: string; language: string }[] {
  const { affairs, timelines } = tables.stories;
  const some = affairs.someStoriesOf(id, READ.stories);
  return some
    .flatMap((story) => timelines.reportsOf(story, Math.ceil(READ.headlines / some.length)))
    .flatMap((member) => placedRevision(tables, member) ?? [])
    .filter(({ title }) => title !== "");
}

function partsOf(headlines: Token[][], idf: (key: string) => number): string[] {
  const uses = new Map<string, Use[]>();
  for (const tokens of headlines) {
    tokens.forEach(({ word: { key }, isTerm }, start) => {
      const known = uses.get(key) ?? [];
      if (isTerm && /\p{L}/u.test(key) && known.at(-1)?.tokens !== tokens)
        uses.set(key, [...known, { tokens, start, end: start + 1 }]);
    });
  }
  const ranked = [...uses]
    .filter(([, { length }]) => length > 1)
    .map(([key, found]) => ({
      key,
      found,
      worth: found.length * Math.min(idf(key), RARE) * (found.some(isName) ? NAME_FACTOR : 1),
    }))
    .sort((a, b) => b.worth - a.worth);
  const parts: string[] = [];
  const taken = new Set<string>();
  for (const { key, found, worth } of ranked) {
    if (parts.length === MOST_PARTS || worth <= WEAKEST_PART * (ranked[0]?.worth ?? 0)) break;
    // "Michael" adds nothing to "Flynn".
    if (taken.has(key) || found.filter((use) => adjoins(use, taken)).length > found.length / 2) continue;
    const phrase = widened(found, Math.max(2, BELONGS * found.length), taken).map(({ tokens, start, end }) =>
      tokens.slice(start, end),
    );
    for (const { word } of phrase[0] ?? []) taken.add(word.key);
    parts.push(spellingOf(phrase));
  }
  return parts;
}

function isName({ tokens, start }: Use): boolean {
  return tokens[start]?.caseTells === true && tokens[start].word.letterCase !== "lower";
}

function adjoins({ tokens, start, end }: Use, taken: Set<string>): boolean {
  return [tokens[start - 1], tokens[end]].some((token) => token && taken.has(token.word.key));
}

function widened(uses: Use[], least: number, taken: Set<string>): Use[] {
  const wider = new Map<string, Use[]>();
  for (const { tokens, start, end } of uses.filter(({ start, end }) => end - start < LONGEST_PHRASE)) {
    const sides = [
      { beside: tokens[start - 1], gap: tokens[start]?.gap, use: { tokens, start: start - 1, end } },
      { beside: tokens[end], gap: tokens[end]?.gap, use: { tokens, start, end: end + 1 } },
    ];
    sides.forEach(({ beside, gap, use }, side) => {
      if (!beside?.isTerm || taken.has(beside.word.key) || gap === "pause" || gap === "sentence") return;
      const name = `${side} ${beside.word.key}`;
      wider.set(name, [...(wider.get(name) ?? []), use]);
    });
  }
  const [best = []] = [...wider.values()].sort((a, b) => b.length - a.length);
  return best.length >= least ? widened(best, least, taken) : uses;
}

/** The commonest, among the headlines whose capitals mean something if there are any. */
function spellingOf(uses: Token[][]): string {
  const telling = uses.filter((tokens) => tokens.every(({ caseTells }) => caseTells));
  const spellings = (telling.length > 0 ? telling : uses).map((tokens) =>
    tokens.map(({ word, gap }, at) => (at > 0 ? gap : "") + word.written).join(""),
  );
  const usesOf = (spelling: string): number => spellings.filter((other) => other === spelling).length;
  return spellings.reduce((best, spelling) => (usesOf(spelling) > usesOf(best) ? spelling : best));
}
