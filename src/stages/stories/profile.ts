import type { Revision } from "../../corpus/journal.js";
import { isPhrase, type WeightedTerm } from "../../text/terms/term.js";
import { termId } from "../../text/terms/term-id.js";
import { heaviest, unitVector, type Vector } from "../vector.js";

const PROFILE_TERMS = 128;
const CLUES = 24;

/** News says what happened first and gives the background later. The first word counts this much more than a late one. */
const LEAD_BONUS = 2;
const LEAD_WORDS = 60;
const TITLE_FACTOR = 1.2;
const NAME_FACTOR = 1.1;
/** Two earthquakes share their words, but not their magnitudes, tolls and dates. */
const NUMBER_FACTOR = 2;
/** A phrase's words have been counted already, and a full name's words are counted as names. */
const PHRASE_FACTOR = 0.6;
const FULL_NAME_FACTOR = 0.4;
/** A word that weighs less than this for each use is in most documents. It fades, as a stop word would if it were listed. */
const COMMON_WEIGHT = 0.5;

/** What a document is compared by. */
export interface Profile {
  revision: number;
  /** Of length 1. */
  vector: Vector;
  /** The ids of its most telling words, best first: what it is filed and looked up under. */
  clues: number[];
  words: number;
  /** When it was published, or else when it was seen. */
  time: number;
  isDated: boolean;
}

/** It rests on the weights stored with the revision, so it is the same whenever it is made. */
export function profileOf({ revision, terms, words, time, published }: Revision & { terms: WeightedTerm[] }): Profile {
  const weights = terms.map(eventWeight);
  const kept = heaviest(weights, PROFILE_TERMS).map((at) => {
    const [{ key, weight: rarity }, weight] = [terms[at] as WeightedTerm, weights[at] as number];
    return { id: termId(key) >>> 0, weight, worth: isPhrase(key) ? 0 : rarity * weight };
  });
  const telling = heaviest(
    kept.map(({ worth }) => worth),
    CLUES,
  ).flatMap((at) => kept[at] ?? []);
  return {
    revision,
    vector: unitVector(
      kept.map(({ id }) => id),
      kept.map(({ weight }) => weight),
    ),
    clues: telling.sort((a, b) => b.worth - a.worth).map(({ id }) => id),
    words,
    // Nothing was published after we saw it, whatever it says.
    time: Math.min(published ?? time, time),
    isDated: published !== undefined,
  };
}

/** Rarity counts for less than in search: the rarest words of a report are its author's, not its event's. */
export function eventWeight({ key, weight, count, inTitle, isName, position }: WeightedTerm): number {
  const kind = isPhrase(key) ? (isName ? FULL_NAME_FACTOR : PHRASE_FACTOR) : isName ? NAME_FACTOR : 1;
  const place = (inTitle ? TITLE_FACTOR : 1) * (1 + (LEAD_BONUS * LEAD_WORDS) / (LEAD_WORDS + position));
  const uses = Math.sqrt(count);
  const fading = weight < COMMON_WEIGHT * uses ? weight / (COMMON_WEIGHT * uses) : 1;
  return Math.sqrt(weight * uses) * fading * kind * place * (/\d/.test(key) ? NUMBER_FACTOR : 1);
}

/** As it is stored. A tuple is read in a fraction of the time of a record. */
export type PackedProfile = [
  revision: number,
  ids: Uint32Array,
  weights: Float32Array,
  clues: number[],
  words: number,
  time: number,
  isDated: boolean,
];

export function packProfile({ revision, vector, clues, words, time, isDated }: Profile): PackedProfile {
  return [revision, vector.ids, vector.weights, clues, words, time, isDated];
}

export function unpackProfile([revision, ids, weights, clues, words, time, isDated]: PackedProfile): Profile {
  return { revision, vector: { ids, weights }, clues, words, time, isDated };
}
