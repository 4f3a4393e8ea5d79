import { requireDate } from "../../core/dates.js";
import { isBareDate, type TimeZone } from "../../core/days.js";
import { messageOf, UsageError } from "../../core/errors.js";
import { DAY } from "../../core/time.js";

const TIME_WITH_ZONE =
  /\d:\d\d(?:[.,]\d+)? ?(?:[ap]\.?m\.? ?)?(?:[+-]\d|(?![ap]m\b)[a-z]{1,5}\b(?!\.m))|^\d{9}|t\d{6}[z+-]/i;

/** One end of a period. */
interface Bound {
  wallTime: number;
  /** Set if the user named an instant: in the hour that comes twice, a wall time is two. */
  instant?: number;
}

/** Tells whether a date lies within two typed ones, both included. A bare date does if any of its day does. */
export function periodOf(from: string | undefined, to: string | undefined, zone: TimeZone): (date: number) => boolean {
  const start = from === undefined ? { wallTime: Number.NEGATIVE_INFINITY } : boundsOf(from, zone)[0];
  const end = to === undefined ? { wallTime: Number.POSITIVE_INFINITY } : boundsOf(to, zone)[1];
  const areInstants = start.instant !== undefined && end.instant !== undefined;
  if (areInstants ? Number(start.instant) > Number(end.instant) : start.wallTime > end.wallTime) {
    throw new UsageError("bad-date", `the period ends (${to}) before it starts (${from})`);
  }
  return (date): boolean => {
    if (isBareDate(date)) return date + DAY > start.wallTime && date <= end.wallTime;
    const wallTime = zone.wallTimeOf(date);
    const past = (bound: Bound): number =>
      bound.instant === undefined ? wallTime - bound.wallTime : date - bound.instant;
    return past(start) >= 0 && past(end) <= 0;
  };
}

/** The first and last moment of what was typed: a year, a month, a day or a moment. */
export function boundsOf(typed: string, zone: TimeZone): [first: Bound, last: Bound] {
  const text = typed.trim();
  const time = timeOf(text);
  if (TIME_WITH_ZONE.test(text)) {
    const bound = { wallTime: time + zone.offsetAt(time), instant: time };
    return [bound, bound];
  }
  const isMoment = text.includes(":") || !isBareDate(time);
  return [{ wallTime: time }, { wallTime: isMoment ? time : nextAfter(time, text) - 1 }];
}

function nextAfter(start: number, text: string): number {
  const date = new Date(start);
  if (/^\d{4}$/.test(text)) return date.setUTCFullYear(date.getUTCFullYear() + 1);
  const isMonth = /^(?:\D+\d{4}|\d{4}\D+|\d{4}[-年년] ?\d\d?[月월]?)$/.test(text);
  return isMonth ? date.setUTCMonth(date.getUTCMonth() + 1) : start + DAY;
}

function timeOf(text: string): number {
  try {
    return requireDate(text);
  } catch (error) {
    throw new UsageError("bad-date", messageOf(error));
  }
}
