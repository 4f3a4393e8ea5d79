import { siteOf } from "../../../core/url.js";
import type { Revision } from "../../../corpus/journal.js";
import { isPhrase, type WeightedTerm } from "../../../text/terms/term.js";
import { termFrequency } from "../../../text/terms/weights.js";
import { stressIn } from "../facts.js";

/** These bound the pairs that one item adds to the co-occurrence matrix. */
const MAX_TERMS = 100;
const MAX_TAGS = 50;
/** In a document without a title, this many opening words stand in for one. */
const OPENING = 15;

/** An IDF is kept in a byte, in steps of one in this many. */
export const IDF_STEPS = 16;

export const STRESSED = 1;
export const IN_TITLE = 2;
export const IN_TEXT = 4;
export const IS_NAME = 8;
/** It occurs only inside longer names, as "John" or "Inc" does. */
export const IS_FRAGMENT = 16;

/** What is learned from a document. A term is a line of `keys` and `spellings`, and a byte of `marks` and `idfs`. */
export interface Lesson extends Pick<Revision, "document" | "revision" | "age" | "tags"> {
  /** How much of its `age` does not count for fading. */
  paused?: number;
  site: string;
  keys: string;
  spellings: string;
  marks: Uint8Array;
  idfs: Uint8Array;
}

export function itemOf({ document, revision, age, tags, url, title, words }: Revision, terms: WeightedTerm[]): Lesson {
  const isStressed = stressIn(terms);
  const kept = terms.filter((term) => term.selected);
  if (kept.length > MAX_TERMS) {
    kept.sort((a, b) => Number(isStressed(b)) - Number(isStressed(a)) || b.weight - a.weight);
    kept.length = MAX_TERMS;
  }
  const usesInNames = countUsesInNames(terms);
  const marksOf = (term: WeightedTerm): number => {
    const inText = term.count - Number(term.inTitle);
    const inTitle = title ? term.inTitle : term.position < OPENING && isStressed(term);
    const isFragment = (usesInNames.get(term.key) ?? 0) >= Math.max(1, inText);
    const stress = (isStressed(term) ? STRESSED : 0) | (inTitle ? IN_TITLE : 0) | (inText > 0 ? IN_TEXT : 0);
    return stress | (term.isName ? IS_NAME : 0) | (isFragment ? IS_FRAGMENT : 0);
  };
  return {
    document,
    revision,
    age,
    tags: tags.slice(0, MAX_TAGS),
    site: siteOf(url),
    keys: kept.map((term) => term.key).join("\n"),
    spellings: kept.map((term) => term.written).join("\n"),
    marks: new Uint8Array(kept.map(marksOf)),
    idfs: new Uint8Array(kept.map((term) => Math.min(255, (IDF_STEPS * term.weight) / termFrequency(term, words)))),
  };
}

/** How often each term starts a name that is one word longer, or ends one, whichever is more. */
function countUsesInNames(terms: WeightedTerm[]): Map<string, number> {
  const [starts, ends] = [new Map<string, number>(), new Map<string, number>()];
  for (const { key, count, isName } of terms) {
    if (!isName || !isPhrase(key)) continue;
    const [start, end] = [key.slice(0, key.lastIndexOf(" ")), key.slice(key.indexOf(" ") + 1)];
    starts.set(start, (starts.get(start) ?? 0) + count);
    ends.set(end, (ends.get(end) ?? 0) + count);
  }
  for (const [key, count] of ends) starts.set(key, Math.max(count, starts.get(key) ?? 0));
  return starts;
}

/** Tags are counted like terms, under keys that no term has. */
export function keyOfTag(tag: string): string {
  return `\n${tag}`;
}

/** Undefined for the key of a term. */
export function tagOfKey(key: string): string | undefined {
  return key.startsWith("\n") ? key.slice(1) : undefined;
}
