import { isPhrase, type TermVector, type WeightedTerm } from "../../text/terms/term.js";
import { lengthOf } from "../../text/terms/weights.js";
import { heaviest, idOf, orderOf, unitVector, type Vector, weightIn } from "../vector.js";

const TERMS_OF_A_DOCUMENT = 100;
const TERMS_OF_A_GROUP = 200;
const TERMS_SHOWN = 5;
const LETTER = /\p{L}/u;

/** A document's weightiest words, as a vector of length 1. */
export interface Gist extends Vector {
  /** In the order of `ids`. */
  terms: WeightedTerm[];
}

/** A vector by its words, as a mark keeps it. */
export type WordWeights = [key: string, weight: number][];

const gists = new WeakMap<WeightedTerm[], Gist>();

export function gistOf(terms: WeightedTerm[]): Gist {
  const gist = gists.get(terms) ?? newGist(terms);
  gists.set(terms, gist);
  return gist;
}

/** Phrases and figures seldom recur in another text. */
function newGist(terms: WeightedTerm[]): Gist {
  const weights = terms.map(({ key, weight }) => (!isPhrase(key) && LETTER.test(key) ? weight : 0));
  const kept = heaviest(weights, TERMS_OF_A_DOCUMENT).map((at) => terms[at] as WeightedTerm);
  const length = lengthOf(kept.map(({ weight }) => weight));
  const ids = kept.map(({ key }) => idOf(key));
  const gist: Gist = { ids: new Uint32Array(ids.length), weights: new Float32Array(ids.length), terms: [] };
  orderOf(ids).forEach((from, at) => {
    const term = kept[from] as WeightedTerm;
    gist.ids[at] = ids[from] as number;
    gist.weights[at] = term.weight / length;
    gist.terms.push(term);
  });
  return gist;
}

export function wordWeightsOf({ terms, weights }: Gist): WordWeights {
  return terms.map(({ key }, at) => [key, weights[at] as number]);
}

export function vectorOfWords(words: WordWeights): Vector {
  return unitVector(
    words.map(([key]) => idOf(key)),
    words.map(([, weight]) => weight),
  );
}

/** What several documents have in common, at length 1. */
export function centroidOf(documents: WordWeights[]): TermVector {
  const sum: TermVector = new Map();
  for (const words of documents) for (const [key, weight] of words) sum.set(key, (sum.get(key) ?? 0) + weight);
  const kept = [...sum].sort((a, b) => b[1] - a[1]).slice(0, TERMS_OF_A_GROUP);
  const length = lengthOf(kept.map(([, weight]) => weight));
  return new Map(kept.map(([key, weight]) => [key, weight / length]));
}

/** The words that add most to a document's likeness to a vector, as it writes them. */
export function tellingWords(terms: WeightedTerm[], vector: Vector): string[] {
  const { ids, weights, terms: words } = gistOf(terms);
  return words
    .map((term, at) => ({ term, share: (weights[at] as number) * weightIn(vector, ids[at] as number) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share || a.term.position - b.term.position)
    .slice(0, TERMS_SHOWN)
    .map(({ term }) => term.written);
}
