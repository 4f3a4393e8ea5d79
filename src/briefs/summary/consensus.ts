import { tokenize } from "../../text/terms/tokenize.js";
import { type Candidate, type ReportText, termsAmong } from "./candidates.js";

export const T = { half: 4, title: 0.5, power: 1.5, pair: 0.5, repeat: 0.15 };

/** How much a story's sources make of each term and pair of words, from 0 to 1. A source counts once, however much it writes. */
export class Consensus {
  readonly #weights = new Map<string, number>();

  constructor(reports: Map<ReportText, Candidate[]>) {
    const bySource = new Map<string, Map<string, number>>();
    for (const [report, candidates] of reports) {
      const stress = bySource.get(report.source) ?? new Map<string, number>();
      for (const [key, weight] of stressIn(report, candidates)) stress.set(key, Math.max(weight, stress.get(key) ?? 0));
      bySource.set(report.source, stress);
    }
    for (const stress of bySource.values()) {
      for (const [key, weight] of stress)
        this.#weights.set(key, (this.#weights.get(key) ?? 0) + weight / bySource.size);
    }
    for (const [key, weight] of this.#weights) this.#weights.set(key, weight ** T.power);
  }

  /** The weight of these keys, without those that have been said. */
  of(keys: Iterable<string>, said?: Set<string>): number {
    let sum = 0;
    for (const key of keys) if (!said?.has(key)) sum += this.#weights.get(key) ?? 0;
    return sum;
  }
}

/** A report stresses what it says early, often, or in its headline. */
function stressIn({ title, language }: ReportText, candidates: Candidate[]): Map<string, number> {
  const stress = new Map<string, number>();
  const raise = (key: string, by: number): void => void stress.set(key, 1 - (1 - (stress.get(key) ?? 0)) * (1 - by));
  for (const key of termsAmong(tokenize(title, language))) raise(key, T.title);
  for (const { terms, pairs, position } of candidates) {
    const by = (0.7 * T.half) / (T.half + position);
    for (const key of terms) raise(key, by);
    for (const key of pairs) raise(key, by);
  }
  return stress;
}
