import type { TermCount } from "./term.js";

// The store keeps what weights follow from. So a change here weighs stored revisions anew, though not their postings.

/** Documents assumed to exist beside the stored ones, so that the first already has useful weights. */
const UNSEEN_DOCUMENTS = 20;
const TITLE_BONUS = 2;
/** In a text longer than this many words, each occurrence says less. */
const BRIEF = 64;
/** Gamma sees no difference in rarity past about one document in fifty, so it means the same in a store of any size. */
const RARE_IDF = 4;
/** What a document has in both title and text is its subject even in a store that is full of it. */
const HEADLINE_IDF = 2;
/** Weights are whole thousandths. */
const WEIGHT_UNITS = 1000;

/** Numbers and single letters can be searched for, but are no subject. */
const SUBJECT = /\p{L}\S*[\p{L}\p{M}\d+#]|\p{sc=Han}|\p{L} \d/u;

export function inverseFrequency(documentsWithTerm: number, documents: number): number {
  return Math.log((documents + UNSEEN_DOCUMENTS) / (documentsWithTerm + 0.5));
}

export function termFrequency({ count, inTitle }: Pick<TermCount, "count" | "inTitle">, words: number): number {
  return Math.log2(1 + (count + (inTitle ? TITLE_BONUS : 0)) * Math.sqrt(BRIEF / Math.max(BRIEF, words)));
}

export function weightOf(frequency: number, idf: number): number {
  return Math.ceil(frequency * idf * WEIGHT_UNITS) / WEIGHT_UNITS;
}

export function mayBeSubject(key: string): boolean {
  return SUBJECT.test(key);
}

export function passesGamma(
  { count, inTitle }: Pick<TermCount, "count" | "inTitle">,
  frequency: number,
  idf: number,
  gamma: number,
): boolean {
  return frequency * Math.min(RARE_IDF, Math.max(idf, inTitle && count > 1 ? HEADLINE_IDF : 0)) > gamma;
}

export function lengthOf(weights: Iterable<number>): number {
  let sum = 0;
  for (const weight of weights) sum += weight * weight;
  return Math.sqrt(sum);
}
