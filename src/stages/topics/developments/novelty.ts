import { type Account, opensWith, type Sentence } from "./account.js";

/** A word that a told report used only in passing is half new. */
const IN_PASSING = { uses: 2, novelty: 0.5 };

/** How new a word is after these reports, from 0 to 1. */
export function noveltyOf(key: string, told: Account[]): number {
  return Math.min(
    ...told.map((account) => {
      const term = account.terms.get(key);
      if (!term) return 1;
      return term.inTitle || term.count > IN_PASSING.uses || opensWith(account, key) ? 0 : IN_PASSING.novelty;
    }),
  );
}

/** The share of a report's sentence that is new, by the weight of its terms. */
export function newShareOf({ keys }: Sentence, report: Account, told: Account[]): number {
  let [fresh, whole] = [0, 0];
  for (const key of keys) {
    const weight = report.terms.get(key)?.weight ?? 0;
    fresh += weight * noveltyOf(key, told);
    whole += weight;
  }
  return whole > 0 ? fresh / whole : 0;
}
