import { DAY } from "../../core/time.js";
import type { FullRevision } from "../../corpus/corpus.js";
import { dot } from "../vector.js";
import { type Profile, profileOf } from "./profile.js";

/** The standard deviation of the time between reports of one event. */
const SPREAD = 1.5 * DAY;
/** What is left of a likeness across any gap. */
const DISTANT = 0.15;
/** A missing date speaks neither for nor against, so the words must do more. */
const UNDATED = 0.63;
/** For an item without a date that turned up just when the other was published. */
const SEEN_TOGETHER = 0.8;
/** For two without dates that turned up far apart. Either may have been old by then, so this is above `DISTANT`. */
const SEEN_APART = 0.4;
const FULL_LENGTH = 300;
const SHORTEST_LENGTH = 30;

export type Moment = Pick<Profile, "time" | "isDated">;

/** How far their times allow two reports to be of one event, up to 1. */
export function timeFactor(a: Moment, b: Moment): number {
  const nearness = Math.exp(-(((a.time - b.time) / SPREAD) ** 2) / 2);
  if (a.isDated && b.isDated) return DISTANT + (1 - DISTANT) * nearness;
  if (a.isDated || b.isDated) return Math.max(UNDATED, SEEN_TOGETHER * nearness);
  return SEEN_APART + (UNDATED - SEEN_APART) * nearness;
}

/** A summary has fewer chances to share a word. This lifts its cosines to where one threshold suits every length. */
export function brevityFactor(words: number): number {
  return (FULL_LENGTH / Math.min(FULL_LENGTH, Math.max(SHORTEST_LENGTH, words))) ** 0.1;
}

/** The cosine of two revisions' profiles, whatever their times. */
export function wordLikeness(a: FullRevision, b: FullRevision): number {
  return dot(profileOf(a).vector, profileOf(b).vector);
}

/** How much two documents look like reports of one event, on the scale of `stories.threshold`. */
export function likeness(a: Profile, b: Profile): number {
  return dot(a.vector, b.vector) * brevityFactor(a.words) * brevityFactor(b.words) * timeFactor(a, b);
}
