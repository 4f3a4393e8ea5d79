import type { WeightedTerm } from "../../text/terms/term.js";

const IN_TITLE = 1;
const IS_NAME = 2;
const SELECTED = 4;
/** Only what the written form adds to the key is stored. */
const EXTENDS_KEY = 8;
const FLAG_RANGE = 16;
const WEIGHT_UNITS = 1000;

/** A revision's terms as format 1 stored them. */
export type FirstTermList = [
  language: string,
  keys: string,
  spellings: string,
  countsAndFlags: number[],
  positionSteps: number[],
  weights: number[],
];

export function termsOfFirstList(list: FirstTermList): WeightedTerm[] {
  const [, joinedKeys, joinedSpellings, countsAndFlags, steps, weights] = list;
  const keys = joinedKeys.split("\n");
  const spellings = joinedSpellings.split("\n");
  let position = 0;
  return countsAndFlags.map((flags, at) => {
    const key = keys[at] ?? "";
    position += steps[at] ?? 0;
    return {
      key,
      written: (flags & EXTENDS_KEY ? key : "") + spellings[at],
      count: Math.floor(flags / FLAG_RANGE),
      inTitle: (flags & IN_TITLE) !== 0,
      isName: (flags & IS_NAME) !== 0,
      position,
      weight: (weights[at] ?? 0) / WEIGHT_UNITS,
      selected: (flags & SELECTED) !== 0,
    };
  });
}
