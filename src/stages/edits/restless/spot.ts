import { DAY, HOUR } from "../../../core/time.js";

/** How many changes in a row make a spot restless, where nothing speaks for more. */
export const FEWEST_CHANGES = 3;
/** A restless spot that holds still for this many looks is watched again. */
const LOOKS_TO_SETTLE = 10;
/** Changes further apart than this are no habit. */
const LONGEST_GAP = { any: 8 * DAY, daily: 36 * HOUR, flapping: 3 * DAY };
const DAYS_IN_A_ROW = 5;

/** A line goes back and forth between two values, a figure moves, or new words keep taking a place. */
export type Habit = "flaps" | "moves" | "rotates";

/** The changes of a spot that nobody has been told of. */
export interface Held {
  count: number;
  since: number;
  /** The version that was told of last, what the line said in it, and what it says now. */
  version: number;
  told: string;
  now: string;
  under: string;
}

/** A part of a page that has changed lately: some words within a line, or a whole line at its place. */
export interface Spot {
  id: string;
  /** A digest of what it said last, and the beginning of that line. */
  value: string;
  sample: string;
  changedAt: number;
  /** Looks in a row at which it had changed, and looks since then. */
  run: number;
  stillFor: number;
  /** When its series of daily changes began. */
  dailySince: number;
  /** Unset in stores of format 1, whose spots all rotate. */
  habit?: Habit;
  /** The run that makes it restless. */
  limit?: number;
  /** Digests of the words that it has shown. */
  recent?: string[];
  /** Of a figure: its bounds so far, its last amount and the last that was told, and which ways it has gone. */
  series?: { low: number; high: number; last: number; told: number; hasRisen: boolean; hasFallen: boolean };
  held?: Held;
}

export function isRestless({ run, limit = FEWEST_CHANGES, habit, dailySince, changedAt }: Spot): boolean {
  const days = habit === "moves" ? Math.max(DAYS_IN_A_ROW, limit) : DAYS_IN_A_ROW;
  return run >= limit || changedAt - dailySince >= (days - 1) * DAY - 2 * HOUR;
}

/** Two servers that disagree are each met several times in a row, so a flap need not come at every look. */
export function continuesRun({ run, limit = FEWEST_CHANGES, stillFor, habit }: Spot): boolean {
  return stillFor < (run >= limit || habit === "flaps" ? LOOKS_TO_SETTLE : 1);
}

export function continuesDaily({ changedAt }: Spot, time: number): boolean {
  return time - changedAt <= LONGEST_GAP.daily;
}

export function isAlive(spot: Spot, time: number): boolean {
  if (spot.habit === "flaps") return continuesRun(spot) && time - spot.changedAt <= LONGEST_GAP.flapping;
  return continuesRun(spot) ? time - spot.changedAt <= LONGEST_GAP.any : continuesDaily(spot, time);
}
