import type { TermVector } from "../../text/terms/term.js";
import { logistic } from "./relevance.js";

const ROUNDS = 5;

export interface Example {
  /** Of about length 1. */
  gist: TermVector;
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
  weights: TermVector;
}

/** Logistic regression with a Gaussian prior, by coordinate ascent on its dual: there is no learning rate to tune. */
export function fit(examples: Example[], wordsKept = Number.POSITIVE_INFINITY): Regression {
  // Words are looked up once, since that costs far more than the arithmetic.
  const places = new Map<string, number>();
  const rows = examples.map((example) => ({ example, share: 0, ...numbered(example.gist, places) }));
  const weights = new Float64Array(places.size);
  let bias = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of rows) {
      const { words, values, example } = row;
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

function numbered(gist: TermVector, places: Map<string, number>): { words: Int32Array; values: Float64Array } {
  const [words, values] = [new Int32Array(gist.size), new Float64Array(gist.size)];
  let at = 0;
  gist.forEach((value, key) => {
    words[at] = places.get(key) ?? places.set(key, places.size).size - 1;
    values[at++] = value;
  });
  return { words, values };
}

/** For or against, the heaviest first. */
function heaviest(places: Map<string, number>, weights: Float64Array, count: number): TermVector {
  const least = weights.map(Math.abs).sort().at(-count) ?? 0;
  const kept: [string, number][] = [];
  places.forEach((place, key) => {
    const weight = weights[place] as number;
    if (Math.abs(weight) >= least) kept.push([key, weight]);
  });
  return new Map(kept.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])));
}
