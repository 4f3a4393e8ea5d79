import { shapeOf, tokensOf } from "./words.js";

/** Two lines are versions of one another if they share this much of their words (Dice's coefficient). */
const LEAST_LIKENESS = 0.5;
/** Each line is held against this many others, which keeps the work linear. */
const CANDIDATES = 24;

export interface Line {
  text: string;
  /** Its position in its version. */
  index: number;
}

export type Couple<L> = [before: L, after: L];

/** The lines of two versions that have found no partner yet, each in page order. */
export class Leftovers<L extends Line> {
  constructor(
    public before: L[],
    public after: L[],
  ) {}

  /** Takes out the lines that have the same key, first with first. Those without a key stay. */
  pairBy(keyOf: (line: L, side: "before" | "after") => string | undefined): Couple<L>[] {
    if (this.before.length === 0 || this.after.length === 0) return [];
    const waiting = groupBy(this.before.toReversed(), (line) => keyOf(line, "before"));
    waiting.delete(undefined);
    return this.#pair((line) => waiting.get(keyOf(line, "after"))?.pop());
  }

  /** Takes out the lines that share most of their words. */
  pairAlike(): Couple<L>[] {
    if (this.before.length === 0) return [];
    const waiting = this.before.map((line) => ({ line, words: wordsOf(line), isTaken: false }));
    let last = 0;
    return this.#pair((line) => {
      const words = wordsOf(line);
      const from = Math.max(0, Math.min(last - CANDIDATES / 2, waiting.length - CANDIDATES));
      const scores = waiting
        .slice(from, from + CANDIDATES)
        .map((candidate) => (candidate.isTaken ? 0 : likeness(words, candidate.words)));
      const best = Math.max(...scores);
      if (best < LEAST_LIKENESS) return undefined;
      last = from + scores.indexOf(best);
      const partner = waiting[last];
      if (partner) partner.isTaken = true;
      return partner?.line;
    });
  }

  drop(lines: Set<L>): void {
    this.before = this.before.filter((line) => !lines.has(line));
    this.after = this.after.filter((line) => !lines.has(line));
  }

  #pair(partnerOf: (after: L) => L | undefined): Couple<L>[] {
    const couples: Couple<L>[] = [];
    for (const line of this.after) {
      const partner = partnerOf(line);
      if (partner) couples.push([partner, line]);
    }
    this.drop(new Set(couples.flat()));
    return couples;
  }
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function wordsOf({ text }: Pick<Line, "text">): Set<string> {
  return new Set(tokensOf(shapeOf(text.toLowerCase())).filter((token) => /[\p{L}#]/u.test(token)));
}

export function likeness(a: Set<string>, b: Set<string>): number {
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const word of small) if (large.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}
