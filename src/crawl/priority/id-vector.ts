import { termId } from "../../text/terms/term-id.js";
import { lengthOf } from "../../text/terms/weights.js";

/** Weights by term id, in two lists of one length. */
export interface IdVector {
  ids: number[];
  weights: number[];
}

/** A store of format 1 has terms where later ones have their ids. */
export type SavedTerm = number | string;

export function idOfSaved(term: SavedTerm): number {
  return typeof term === "string" ? termId(term) : term;
}

export function unitVector(ids: number[], weights = ids.map(() => 1)): IdVector {
  const length = lengthOf(weights) || 1;
  return { ids, weights: weights.map((weight) => weight / length) };
}
