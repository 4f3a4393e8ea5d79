import type { ReadReport } from "./candidates.js";

/** How much a term's use in the headline or the first sentence stresses it, from 0 to 1. */
const STRESS = 0.6;
/** This many sentences further down, a use counts half. */
const HALF_AFTER = 3;

/** How much a story's sources make of each term, from 0 to 1. A source counts once, however much it writes. */
export class Consensus {
  readonly #weights = new Map<string, number>();

  constructor(reports: ReadReport[]) {
    const bySource = new Map<string, Map<string, number>>();
    for (const report of reports) {
      const [stress, earlier = []] = [stressIn(report), bySource.get(report.source)];
      for (const [key, weight] of earlier) stress.set(key, Math.max(weight, stress.get(key) ?? 0));
      bySource.set(report.source, stress);
    }
    for (const stress of bySource.values()) {
      for (const [key, weight] of stress)
        this.#weights.set(key, (this.#weights.get(key) ?? 0) + weight / bySource.size);
    }
    // Squared, so that a term that all sources have outweighs two that half of them have.
    for (const [key, weight] of this.#weights) this.#weights.set(key, weight ** 2);
  }

  /** The weight of these keys, without those that have been said. */
  of(keys: Iterable<string>, said?: Set<string>): number {
    let sum = 0;
    for (const key of keys) if (!said?.has(key)) sum += this.#weights.get(key) ?? 0;
    return sum;
  }
}

/** A report stresses what it says early, often, or in its headline. */
function stressIn({ points, candidates }: ReadReport): Map<string, number> {
  const stress = new Map<string, number>();
  const raise = (keys: Set<string>, by: number): void => {
    for (const key of keys) stress.set(key, 1 - (1 - (stress.get(key) ?? 0)) * (1 - by));
  };
  raise(points, STRESS);
  for (const { terms, position } of candidates) raise(terms, (STRESS * HALF_AFTER) / (HALF_AFTER + position));
  return stress;
}
