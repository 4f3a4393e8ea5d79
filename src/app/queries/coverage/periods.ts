import { UsageError } from "../../../core/errors.js";
import { DAY } from "../../../core/time.js";

export const UNITS = ["day", "week", "month"] as const;
export type Unit = (typeof UNITS)[number];

const MAX_PERIODS = 1000;
/** How far back a count goes if it is given no start. */
const USUAL_PERIODS: Record<Unit, number> = { day: 90, week: 104, month: 60 };
/** Day 0 was a Thursday. */
const FIRST_MONDAY = 4;

/** Days are counted from 1970-01-01, on the calendar of the user's zone. Both ends are included. */
export interface Days {
  first: number;
  last: number;
}

/** The day, the week from Monday, or the month that a day is in. */
export function periodAround(day: number, unit: Unit): Days {
  if (unit === "day") return { first: day, last: day };
  if (unit === "week") {
    const first = Math.floor((day - FIRST_MONDAY) / 7) * 7 + FIRST_MONDAY;
    return { first, last: first + 6 };
  }
  const date = new Date(day * DAY);
  const first = date.setUTCDate(1) / DAY;
  return { first, last: date.setUTCMonth(date.getUTCMonth() + 1) / DAY - 1 };
}

/** The periods that cover these days, the outer two cut to fit. */
export function periodsOver({ first, last }: Days, unit: Unit): Days[] {
  const periods: Days[] = [];
  for (let day = first; day <= last; day = periodAround(day, unit).last + 1) {
    if (periods.push({ first: day, last: Math.min(last, periodAround(day, unit).last) }) <= MAX_PERIODS) continue;
    throw new UsageError(
      "too-many-periods",
      `that is over ${MAX_PERIODS} ${unit}s: choose fewer dates, or longer periods`,
    );
  }
  return periods;
}

export function usualStart(last: number, unit: Unit): number {
  let first = last + 1;
  for (let count = 0; count < USUAL_PERIODS[unit]; count++) first = periodAround(first - 1, unit).first;
  return first;
}
