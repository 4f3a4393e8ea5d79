import type { Token } from "./tokenize.js";

/** One occurrence of a word or phrase. */
export type Use = Token[];

/** A word or phrase that may become one of a document's terms. */
export interface Candidate {
  /** Its place in `Candidates.all`. */
  index: number;
  position: number;
  uses: [Use, ...Use[]];
  /** By a synonym or an acronym. */
  isImplied: boolean;
}

/** A document's candidates, one for each key. Most phrases are dropped again, so they are known by numbers instead. */
export class Candidates {
  /** In the order of their first use. */
  readonly all: Candidate[] = [];
  readonly #words = new Map<string, Candidate>();
  /** Those of three words have the numbers below zero. */
  readonly #phrases = new Map<number, Candidate>();
  /** Numbers the first two words of the phrases of three. */
  readonly #openings = new Map<number, number>();

  addWord(token: Token, position: number): Candidate {
    return this.#add(this.#words, token.word.key, [token], position);
  }

  /** `words` has the candidate of each token that is a term. */
  addPhrase(
    tokens: Token[],
    words: (Candidate | undefined)[],
    first: number,
    last: number,
    position = first,
  ): Candidate {
    const { index } = words[first] as Candidate;
    const middle = last - first > 1 ? words[first + 1] : undefined;
    const end = (words[last] as Candidate).index;
    const phrase = middle ? -1 - pair(this.#openingOf(pair(index, middle.index)), end) : pair(index, end);
    return this.#add(this.#phrases, phrase, tokens.slice(first, last + 1), position);
  }

  #openingOf(words: number): number {
    const opening = this.#openings.get(words) ?? this.#openings.size;
    this.#openings.set(words, opening);
    return opening;
  }

  #add<Key>(known: Map<Key, Candidate>, key: Key, use: Use, position: number): Candidate {
    let candidate = known.get(key);
    if (candidate) {
      candidate.uses.push(use);
      candidate.position = Math.min(candidate.position, position);
    } else {
      candidate = { index: this.all.length, position, uses: [use], isImplied: false };
      known.set(key, candidate);
      this.all.push(candidate);
    }
    return candidate;
  }
}

/** One number for two, which stays small enough to be stored unboxed (Szudzik's pairing). */
function pair(a: number, b: number): number {
  return a < b ? b * b + a : a * a + a + b;
}
