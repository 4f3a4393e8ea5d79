import { nthHighest, type Vector, vectorOf } from "../vector.js";
import { logistic } from "./relevance.js";

const ROUNDS = 5;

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
  const places = new Map<number, number>();
  const rows = examples.map((example) => ({ example, share: 0, words: numbered(example.gist, places) }));
  const weights = new Float64Array(places.size);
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
  return { bias, weights: heaviest(places, weights, wordsKept) };
}

function numbered({ ids }: Vector, places: Map<number, number>): number[] {
  const words = new Array<number>(ids.length);
  for (let at = 0; at < ids.length; at++) {
    // A map finds a signed 32-bit number soonest.
    const id = (ids[at] as number) | 0;
    words[at] = places.get(id) ?? places.set(id, places.size).size - 1;
  }
  return words;
}

/** For or against. */
function heaviest(places: Map<number, number>, weights: Float64Array, count: number): Vector {
  const least = weights.length > count ? nthHighest(Array.from(weights, Math.abs), count) : 0;
  const [ids, kept]: [number[], number[]] = [[], []];
  places.forEach((place, id) => {
    if (Math.abs(weights[place] as number) < least) return;
    ids.push(id >>> 0);
    kept.push(weights[place] as number);
  });
  return vectorOf(ids, kept);
}
