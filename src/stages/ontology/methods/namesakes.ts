import { areSynonyms } from "../../../text/terms/nouns.js";
import { isPhrase } from "../../../text/terms/term.js";
import type { Pair, Term } from "../counts/sample.js";
import { overlaps } from "../counts/usage.js";

/** The share of the items that namesakes have in common. */
const SHARED = 0.4;
/** Shorter words begin or end alike by chance. */
const SHORTEST_ROOT = 5;

/** Whether two terms are forms of one name, by their wording and by the items that they share. */
export function areNamesakes(own: Term, { term, both }: Pair, strictness = 1): boolean {
  const isShared = (weight: number): boolean => both >= strictness * SHARED * weight;
  if (!isShared(Math.min(own.weight, term.weight))) return false;
  const [short, long] = (own.key.length < term.key.length ? [own, term] : [term, own]) as [Term, Term];
  // "Police reform" is a subject beside "police", unless it is much of that. "Police reform bill" is none beside it.
  if (overlaps(short.key, long.key)) return isPhrase(short.key) || isShared(short.weight);
  return !isPhrase(short.key) && !isPhrase(long.key) && haveOneRoot(short.key, long.key);
}

/** As "virus" and "coronavirus" have, or "racist" and "racism". */
function haveOneRoot(short: string, long: string): boolean {
  return (
    short.length >= SHORTEST_ROOT &&
    (long.endsWith(short) || long.startsWith(short.slice(0, Math.max(SHORTEST_ROOT, short.length - 1))))
  );
}

/** Whether two names are synonyms, or one is the other's acronym. A text keeps to one of them, so few need have both. */
export function meanTheSame(a: string, b: string): boolean {
  return isAcronym(a, b) || isAcronym(b, a) || areSynonyms(a, b);
}

function isAcronym(short: string, long: string): boolean {
  return isPhrase(long) && short.replaceAll(".", "") === long.replace(/\P{Lu}/gu, "");
}
