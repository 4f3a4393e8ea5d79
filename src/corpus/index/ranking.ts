import type { Ranked, TermVector } from "../../text/terms/term.js";
import { termId } from "../../text/terms/term-id.js";
import { lengthOf } from "../../text/terms/weights.js";
import { revisionOf, shareOf } from "./postings/posting.js";
import type { PostingStore } from "./postings/posting-store.js";

/** Cosines of the vector with every revision that shares one of `keys` with it, indexed by revision. */
export function cosines(
  store: PostingStore,
  vector: TermVector,
  keys: Iterable<string>,
  revisions: number,
): Float32Array {
  const scores = new Float32Array(revisions + 1);
  const length = lengthOf(vector.values());
  for (const key of keys) {
    const weight = (vector.get(key) ?? 0) / length;
    for (const stretch of store.stretches(termId(key))) {
      for (const posting of stretch) {
        const revision = revisionOf(posting);
        scores[revision] = (scores[revision] ?? 0) + weight * shareOf(posting);
      }
    }
  }
  return scores;
}

/** The highest scores above zero, the newest first among equals. */
export function best(scores: Float32Array, limit: number, accept: (revision: number) => boolean): Ranked[] {
  let found: Ranked[] = [];
  let floor = 0;
  for (let revision = scores.length - 1; revision >= 0 && limit > 0; revision--) {
    const score = scores[revision] as number;
    if (!(score > floor && accept(revision))) continue;
    if (found.push({ revision, score }) < 2 * limit) continue;
    found = top(found, limit);
    floor = found.at(-1)?.score ?? 0;
  }
  return top(found, limit);
}

export function top<T extends Ranked>(found: T[], limit: number): T[] {
  for (const result of found) result.score = Math.min(result.score, 1);
  return found.sort((a, b) => b.score - a.score || b.revision - a.revision).slice(0, limit);
}
