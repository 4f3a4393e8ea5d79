// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { contentsOf, GIVEN, type Layers, type Rows } from "./layers.js";

export interface WalkOptions {
  /** The paper's lambda: the chance of jumping back to a seed at each step. */
  restart: number;
  /** The walk has converged when a sweep moves less probability than this. */
  tolerance: number;
  /** For each mention, a factor on the weight of its edges. Without it, all count alike. */
  fits?: Float64Array;
}

/** The probability of each node: pages first, then wrappers, then mentions. */
export type WalkVector = Float64Array;

const MAX_SWEEPS = 2000;

/** Each node's incoming steps: where from, and with what probability. */
interface Transitions extends Rows {
  chances: Float64Array;
}

/**
 * Random walk with restart (equations 1 to 4), solved by Gauss-Seidel sweeps from `start`, which is overwritten.
 * With all weights equal, a relation's targets are equally likely, as in the paper.
 */
export function walk(layers: Layers, weights: Float64Array, start: WalkVector, options: WalkOptions): WalkVector {
  const { starts, targets, chances } = transitionsOf(layers, weights, start.length, options.fits);
  const firstMention = start.length - layers.verdicts.length;
  const seeds = layers.verdicts.reduce((count, verdict) => count + Number(verdict === GIVEN), 0);
  if (seeds === 0) return start.fill(0);
  const vector = start;
  const previous = new Float64Array(vector.length);
  for (let sweep = 0, moved = Infinity; sweep < MAX_SWEEPS && moved > options.tolerance; sweep++) {
    previous.set(vector);
    let total = 0;
    for (let node = vector.length - 1; node >= 0; node--) {
      let arriving = 0;
      for (let edge = starts[node]!, end = starts[node + 1]!; edge < end; edge++) {
        arriving += chances[edge]! * vector[targets[edge]!]!;
      }
      const isSeed = node >= firstMention && layers.verdicts[node - firstMention] === GIVEN;
      vector[node] = (1 - options.restart) * arriving + (isSeed ? options.restart / seeds : 0);
      total += vector[node]!;
    }
    // The answer sums to 1. Saying so removes the slowest part of the error, which shrinks only by `restart` a sweep.
    moved = 0;
    for (let node = 0; node < vector.length; node++) {
      vector[node]! /= total;
      moved += Math.abs(vector[node]! - previous[node]!);
    }
  }
  return vector;
}

/**
 * A step picks a relation, then a target by weight. A page has one relation, to its wrappers and mentions alike.
 * A wrapper has two (its page, its mentions), and so has a mention (its pages, its wrappers).
 */
function transitionsOf(layers: Layers, weights: Float64Array, order: number, fits?: Float64Array): Transitions {
  const { wrapperStarts, extracts } = layers;
  const contents = contentsOf(layers, weights);
  const pages = wrapperStarts.length - 1;
  const firstMention = pages + weights.length;
  const eachEdge = (visit: (upper: number, lower: number, weight: number) => void): void => {
    const visitMention = (upper: number, mention: number, weight: number): void =>
      visit(upper, firstMention + mention, weight * (fits?.[mention] ?? 1));
    for (let page = 0; page < pages; page++) {
      for (let edge = contents.starts[page]!; edge < contents.starts[page + 1]!; edge++) {
        visitMention(page, contents.targets[edge]!, contents.weights[edge]!);
      }
      for (let wrapper = wrapperStarts[page]!; wrapper < wrapperStarts[page + 1]!; wrapper++) {
        visit(page, pages + wrapper, weights[wrapper]!);
        for (let edge = extracts.starts[wrapper]!; edge < extracts.starts[wrapper + 1]!; edge++) {
          visitMention(pages + wrapper, extracts.targets[edge]!, weights[wrapper]!);
        }
      }
    }
  };

  const starts = new Uint32Array(order + 1);
  const [down, upToPages, upToWrappers] = [new Float64Array(order), new Float64Array(order), new Float64Array(order)];
  eachEdge((upper, lower, weight) => {
    starts[upper + 1]! += 1;
    starts[lower + 1]! += 1;
    down[upper]! += weight;
    (upper < pages ? upToPages : upToWrappers)[lower]! += weight;
  });
  for (let node = 0; node < order; node++) starts[node + 1]! += starts[node]!;

  const free = starts.slice();
  const targets = new Uint32Array(starts[order]!);
  const chances = new Float64Array(targets.length);
  const step = (from: number, to: number, chance: number): void => {
    targets[free[to]!] = from;
    chances[free[to]!++] = chance;
  };
  eachEdge((upper, lower, weight) => {
    step(upper, lower, weight / down[upper]! / (upper < pages ? 1 : 2));
    step(lower, upper, weight / (upper < pages ? upToPages : upToWrappers)[lower]! / 2);
  });
  return { starts, targets, chances };
}
