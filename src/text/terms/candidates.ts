import { IdTable } from "../../core/id-table.js";

/** One occurrence of a word or phrase: the place of its first word, and how many more it has. */
export type Use = number;

export const useOf = (first: number, last: number): Use => (first << 2) | (last - first);
export const firstOf = (use: Use): number => use >> 2;
export const lastOf = (use: Use): number => (use >> 2) + (use & 3);

/** A word or phrase that may become one of a document's terms. */
export interface Candidate {
  /** Its place in `Candidates.all`. */
  index: number;
  position: number;
  uses: [Use, ...Use[]];
  /** By a synonym or an acronym. */
  isImplied: boolean;
}

const wordIds = new IdTable(0);

/** A document's candidates, one for each key. Most phrases are dropped again, so they are known by numbers instead. */
export class Candidates {
  /** In the order of their first use. */
  readonly all: Candidate[] = [];
  /** By their rows among the ids. */
  readonly #words: Candidate[] = [];
  /** Those of three words have the numbers below zero. */
  readonly #phrases = new Map<number, Candidate>();
  /** Numbers the first two words of the phrases of three. */
  readonly #openings = new Map<number, number>();

  /** The one before it can no longer be added to. */
  constructor() {
    wordIds.clear();
  }

  addWord(id: number, place: number, position: number): Candidate {
    const row = wordIds.open(id);
    const isNew = row === this.#words.length;
    const candidate = this.#add(isNew ? undefined : this.#words[row], useOf(place, place), position);
    if (isNew) this.#words.push(candidate);
    return candidate;
  }

  /** By the candidates of its words. A stop word in the middle has none. */
  addPhrase(first: Candidate, middle: Candidate | undefined, last: Candidate, use: Use, position: number): Candidate {
    const opening = middle ? this.#openingOf(pair(first.index, middle.index)) : first.index;
    const phrase = middle ? -1 - pair(opening, last.index) : pair(opening, last.index);
    const known = this.#phrases.get(phrase);
    const candidate = this.#add(known, use, position);
    if (!known) this.#phrases.set(phrase, candidate);
    return candidate;
  }

  #openingOf(words: number): number {
    const opening = this.#openings.get(words) ?? this.#openings.size;
    if (opening === this.#openings.size) this.#openings.set(words, opening);
    return opening;
  }

  #add(known: Candidate | undefined, use: Use, position: number): Candidate {
    if (known) {
      known.uses.push(use);
      known.position = Math.min(known.position, position);
      return known;
    }
    const candidate: Candidate = { index: this.all.length, position, uses: [use], isImplied: false };
    this.all.push(candidate);
    return candidate;
  }
}

/** One number for two, which stays small enough to be stored unboxed (Szudzik's pairing). */
function pair(a: number, b: number): number {
  return a < b ? b * b + a : a * a + a + b;
}
