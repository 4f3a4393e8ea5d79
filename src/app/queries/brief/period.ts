import { dayAt, type TimeZone } from "../../../core/days.js";
import { UsageError } from "../../../core/errors.js";
import { DAY } from "../../../core/time.js";
import { boundsOf, periodOf } from "../search-period.js";

/** A brief starts a whole week before its last day, so that one made each Monday leaves no hours out. */
const USUAL_DAYS = 7;
const MOST_DAYS = 100_000;

export interface Period {
  /** Its first and last day, as 2026-03-31. */
  from: string;
  to: string;
  /** In any time zone, all of it lies between these two times. */
  earliest: number;
  latest: number;
  includes(time: number): boolean;
}

/** Without an end it runs until `today`, and without a start it is the week before its end. */
export function periodBetween(
  { from: start, to: end, days }: { from?: string; to?: string; days?: number },
  today: string,
  zone: TimeZone,
): Period {
  if (start !== undefined && days !== undefined)
    throw new UsageError("bad-date", "give either the first day or the number of days");
  const to = end === undefined ? today : dayAt(boundsOf(end, zone)[1].wallTime);
  const from = dayAt(
    start === undefined
      ? Date.parse(to) - Math.min(days ?? USUAL_DAYS, MOST_DAYS) * DAY
      : boundsOf(start, zone)[0].wallTime,
  );
  const isWithin = periodOf(start ?? from, end ?? to, zone);
  const [earliest, latest] = [Date.parse(from) - DAY, Date.parse(to) + 2 * DAY];
  return { from, to, earliest, latest, includes: (time) => time >= earliest && time <= latest && isWithin(time) };
}
