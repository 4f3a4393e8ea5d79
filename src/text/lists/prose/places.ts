import { LRUCache } from "lru-cache";
import { NOUN, type Sense, sensesOf, wholesOf } from "../../terms/wordnet.js";

/** WordNet's file of places. */
const PLACES = 15;

const places = new LRUCache<string, Sense[]>({
  max: 20_000,
  memoMethod: (key): Sense[] => {
    const word = /^(?:\w )+\w$/.test(key) ? key.replaceAll(" ", "") : key.replaceAll(" ", "_");
    return sensesOf(word).filter(({ part, file }) => part === NOUN && file === PLACES);
  },
});
const wholes = new LRUCache<number, number[]>({ max: 5000, memoMethod: wholesOf });

/** A number that all English names of one place share, if a place is what this key usually means. */
export function placeOf(key: string): number | undefined {
  return places.memo(key).find(({ rank }) => rank === 1)?.offset;
}

/** Whether one place lies in the other, as Portland does in Oregon. */
export function liesIn(key: string, whole: string): boolean {
  return places
    .memo(whole)
    .some((outer) => places.memo(key).some(({ offset }) => wholes.memo(offset).includes(outer.offset)));
}
