import { termId } from "../text/terms/term-id.js";
import { lengthOf } from "../text/terms/weights.js";

/** A sparse vector over term ids, in order of id, so that two are compared in one pass. */
export interface Vector {
  ids: Uint32Array;
  weights: Float32Array;
}

/** More than a vector has terms. */
const PLACES = 2 ** 20;

export function idOf(key: string): number {
  return termId(key) >>> 0;
}

/** The places of the `size` highest weights above 0, in order of place. Of equal weights, the first are taken. */
export function heaviest(weights: number[], size: number): number[] {
  const lightest = weights.length > size ? nthHighest([...weights], size) : 0;
  let ties = lightest > 0 ? size : 0;
  for (const weight of weights) if (weight > lightest) ties--;
  const places: number[] = [];
  weights.forEach((weight, at) => {
    if (weight > lightest || (weight === lightest && ties-- > 0)) places.push(at);
  });
  return places;
}

/** Hoare's selection, from 1. It reorders `values`, and takes a fraction of the time of a sort. */
export function nthHighest(values: number[], nth: number): number {
  const target = nth - 1;
  for (let low = 0, high = values.length - 1; low < high; ) {
    const pivot = values[target] as number;
    let [i, j] = [low, high];
    while (i <= j) {
      while ((values[i] as number) > pivot) i++;
      while ((values[j] as number) < pivot) j--;
      if (i > j) break;
      const value = values[i] as number;
      values[i++] = values[j] as number;
      values[j--] = value;
    }
    if (j < target) low = i;
    if (target < i) high = j;
  }
  return values[target] as number;
}

/** The places of the ids, from the lowest id to the highest. */
export function orderOf(ids: number[]): Float64Array {
  // An id and its place share one number, which sorts natively.
  const order = new Float64Array(ids.length);
  for (let at = 0; at < ids.length; at++) order[at] = (ids[at] as number) * PLACES + at;
  order.sort();
  for (let at = 0; at < ids.length; at++) (order[at] as number) -= Math.floor((order[at] as number) / PLACES) * PLACES;
  return order;
}

export function vectorOf(ids: number[], weights: number[], divisor = 1): Vector {
  const vector = { ids: new Uint32Array(ids.length), weights: new Float32Array(ids.length) };
  orderOf(ids).forEach((from, at) => {
    vector.ids[at] = ids[from] as number;
    vector.weights[at] = (weights[from] as number) / divisor;
  });
  return vector;
}

/** The vector of length 1 that has these weights' proportions. */
export function unitVector(ids: number[], weights: number[]): Vector {
  return vectorOf(ids, weights, lengthOf(weights));
}

export function weightIn({ ids, weights }: Vector, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ids[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? (weights[low] as number) : 0;
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < a.ids.length && j < b.ids.length; ) {
    const difference = (a.ids[i] as number) - (b.ids[j] as number);
    if (difference === 0) sum += (a.weights[i] as number) * (b.weights[j] as number);
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return sum;
}

/** The `size` heaviest entries of a + b. */
export function sumOf(a: Vector, b: Vector, size: number): Vector {
  const ids: number[] = [];
  const sums: number[] = [];
  for (let i = 0, j = 0; i < a.ids.length || j < b.ids.length; ) {
    const id = Math.min(a.ids[i] ?? Number.POSITIVE_INFINITY, b.ids[j] ?? Number.POSITIVE_INFINITY);
    ids.push(id);
    sums.push((a.ids[i] === id ? (a.weights[i++] as number) : 0) + (b.ids[j] === id ? (b.weights[j++] as number) : 0));
  }
  const kept = heaviest(sums, size);
  return {
    ids: new Uint32Array(kept.map((at) => ids[at] as number)),
    weights: new Float32Array(kept.map((at) => sums[at] as number)),
  };
}
