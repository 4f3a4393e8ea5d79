import { dot, sumOf, type Vector } from "../vector.js";
import { brevityFactor, type Moment, timeFactor } from "./likeness.js";
import type { Profile } from "./profile.js";

const CENTROID_TERMS = 384;
/** Reports that agree more closely than `from` ask more of a newcomer, which keeps a look-alike event out. */
const COHESION = { from: 0.2, to: 0.6, demand: 0.2 };
/** A new store cannot yet tell its subject's words from an event's, so at first it gives a near date less credit. */
const YOUTH = { revisions: 200, credit: 0.75 };

/** The sum of a story's reports, at a fixed size however many they are. */
export interface Centroid extends Moment {
  sum: Vector;
  /** The squared length that the sum would have with all its terms. */
  square: number;
  reports: number;
  /** How many of them have a date. If any has, `time` is the mean of these alone. */
  dated: number;
  /** The mean of their brevity factors. */
  brevity: number;
}

export function centroidOf({ vector, time, isDated, words }: Profile): Centroid {
  return { sum: vector, square: 1, reports: 1, dated: Number(isDated), brevity: brevityFactor(words), time, isDated };
}

export function withReport(centroid: Centroid, profile: Profile): Centroid {
  const reports = centroid.reports + 1;
  const dated = centroid.dated + Number(profile.isDated);
  const shareOfTime = dated === 0 ? 1 : Number(profile.isDated) / dated;
  return {
    sum: sumOf(centroid.sum, profile.vector, CENTROID_TERMS),
    square: centroid.square + 2 * dot(centroid.sum, profile.vector) + 1,
    reports,
    dated,
    brevity: centroid.brevity + (brevityFactor(profile.words) - centroid.brevity) / reports,
    time: centroid.time + (profile.time - centroid.time) * shareOfTime,
    isDated: dated > 0,
  };
}

/** How well a document suits a story. */
export function fit(profile: Profile, centroid: Centroid): number {
  const { sum, square, reports, brevity } = centroid;
  const cosine = dot(profile.vector, sum) / Math.sqrt(square);
  const meanPairCosine = reports > 1 ? (square - reports) / (reports * (reports - 1)) : 0;
  const demand = COHESION.demand * Math.max(0, Math.min(meanPairCosine, COHESION.to) - COHESION.from);
  const credit = YOUTH.credit + ((1 - YOUTH.credit) * profile.revision) / YOUTH.revisions;
  return cosine * brevity * brevityFactor(profile.words) * Math.min(credit, timeFactor(profile, centroid)) - demand;
}

/** As it is stored. A tuple is read in a fraction of the time of a record. */
export type PackedCentroid = [
  ids: Uint32Array,
  weights: Float32Array,
  square: number,
  reports: number,
  dated: number,
  brevity: number,
  time: number,
];

export function packCentroid({ sum, square, reports, dated, brevity, time }: Centroid): PackedCentroid {
  return [sum.ids, sum.weights, square, reports, dated, brevity, time];
}

export function unpackCentroid([ids, weights, square, reports, dated, brevity, time]: PackedCentroid): Centroid {
  return { sum: { ids, weights }, square, reports, dated, brevity, time, isDated: dated > 0 };
}
