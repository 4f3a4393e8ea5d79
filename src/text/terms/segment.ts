import { LRUCache } from "lru-cache";
import { detached } from "../../core/text.js";

/** Longer runs seldom come again. */
const LONGEST_KEPT = 32;

/** Menus, and the words around links, come many times. */
const known = new LRUCache<string, number[]>({ max: 10_000 });
let segmenter: Intl.Segmenter | undefined;

/** Where each word begins and ends, in a run of a script that has no spaces. */
export function wordBoundsIn(run: string): number[] {
  let bounds = known.get(run);
  if (!bounds) {
    bounds = segment(run);
    if (run.length <= LONGEST_KEPT) known.set(detached(run), bounds);
  }
  return bounds;
}

/** An iterator would make a second copy of ICU's state, which only a full collection frees. */
function segment(run: string): number[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  const segments = segmenter.segment(run);
  const bounds: number[] = [];
  for (let start = 0; start < run.length; ) {
    const { segment: part, isWordLike } = segments.containing(start) as Intl.SegmentData;
    if (isWordLike) bounds.push(start, start + part.length);
    start += part.length;
  }
  return bounds;
}
