import { nthHighest, type Vector, vectorOf } from "../vector.js";
import { logistic } from "./relevance.js";

const ROUNDS = 5;
const FREE = -1;

export interface Example {
  /** Of about length 1. */
  gist: Vector;
  isWanted: boolean;
  /** How many examples it counts for. */
  weight: number;
  /** The log odds that are known beforehand, so that the regression learns only what they get wrong. */
  offset: number;
  /** How far it may move the weights of its words, and the bias: the variances of their priors. */
  pull: { words: number; bias: number };
}

export interface Regression {
  bias: number;
  weights: Vector;
}

/** Logistic regression with a Gaussian prior, by coordinate ascent on its dual: there is no learning rate to tune. */
export function fit(examples: Example[], wordsKept = Number.POSITIVE_INFINITY): Regression {
  // Words are numbered once, since to look one up costs far more than the arithmetic.
  const { ids, places } = numbered(examples.map(({ gist }) => gist));
  const rows = examples.map((example, at) => ({ example, share: 0, words: places[at] as Int32Array }));
  const weights = new Float64Array(ids.length);
  let bias = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of rows) {
      const { words, example } = row;
      const values = example.gist.weights;
      const { weight, pull } = example;
      let odds = example.offset + bias;
      for (let at = 0; at < words.length; at++)
        odds += (weights[words[at] as number] as number) * (values[at] as number);
      const error = Number(example.isWanted) - logistic(odds);
      // The logistic function's slope is at most a quarter, so this step never overshoots.
      const step = (weight * error - row.share) / (1 + (weight * (pull.words + pull.bias)) / 4);
      row.share += step;
      bias += step * pull.bias;
      for (let at = 0; at < words.length; at++)
        (weights[words[at] as number] as number) += step * pull.words * (values[at] as number);
    }
  }
  return { bias, weights: heaviest(ids, weights, wordsKept) };
}

/** All the vectors' ids, and where each vector's stand among them. Ids are hashes already, so a plain array beats a map. */
function numbered(vectors: Vector[]): { ids: number[]; places: Int32Array[] } {
  const all = new Int32Array(vectors.reduce((sum, vector) => sum + vector.ids.length, 0));
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(all.length + 1))).fill(FREE);
  const mask = slots.length - 1;
  const ids: number[] = [];
  let end = 0;
  const places = vectors.map((vector) => {
    for (const id of vector.ids) {
      let slot = id & mask;
      while (slots[slot] !== FREE && ids[slots[slot] as number] !== id) slot = (slot + 1) & mask;
      if (slots[slot] === FREE) slots[slot] = ids.push(id) - 1;
      all[end++] = slots[slot] as number;
    }
    return all.subarray(end - vector.ids.length, end);
  });
  return { ids, places };
}

/** For or against. */
function heaviest(ids: number[], weights: Float64Array, count: number): Vector {
  const sizes = ids.map((_, at) => Math.abs(weights[at] as number));
  const least = ids.length > count ? nthHighest(sizes, count) : 0;
  const kept = [...ids.keys()].filter((at) => Math.abs(weights[at] as number) >= least);
  return vectorOf(
    kept.map((at) => ids[at] as number),
    kept.map((at) => weights[at] as number),
  );
}
