import type { TermVector } from "../../text/terms/term.js";
import { likeness } from "./gist.js";
import { logistic } from "./relevance.js";

const ROUNDS = 6;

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
export function fit(examples: Example[]): Regression {
  const model: Regression = { bias: 0, weights: new Map() };
  const shares = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, { gist, isWanted, weight, offset, pull }] of examples.entries()) {
      const error = Number(isWanted) - logistic(offset + model.bias + likeness(gist, model.weights));
      const share = shares[at] as number;
      // The logistic function's slope is at most a quarter, so this step never overshoots.
      const step = (weight * error - share) / (1 + (weight * (pull.words + pull.bias)) / 4);
      shares[at] = share + step;
      model.bias += step * pull.bias;
      for (const [key, value] of gist)
        model.weights.set(key, (model.weights.get(key) ?? 0) + step * pull.words * value);
    }
  }
  return model;
}
