import { isBareDate } from "../../core/days.js";
import { DAY, HOUR } from "../../core/time.js";
import type { Citation } from "./citation.js";

/** A day begins this long before midnight UTC in the earliest time zone, and after it in the latest. */
const ZONES = { east: 14 * HOUR, west: 12 * HOUR };
/** A page without a date is taken to have been out for up to this long when it was seen. */
const UNSEEN = DAY;
/** No report is tied with one that is dated more than this before it. */
export const WIDEST_TIE = 2 * DAY + ZONES.west;

type Dated = Pick<Citation, "date" | "isDated" | "source">;

/** Of reports in order of date, those that may have been the first: one for each source. */
export function firstAmong<Report extends Dated>(reports: Report[]): Report[] {
  const [earliest] = reports;
  const open = reports.filter(
    (report) => report === earliest || !reports.some((other) => isSurelyBefore(other, report)),
  );
  return open.filter(({ source }, at) => open.findIndex((other) => other.source === source) === at);
}

function isSurelyBefore(a: Dated, b: Dated): boolean {
  if (hasDayOnly(a) && hasDayOnly(b)) return Date.parse(a.date) < Date.parse(b.date);
  const latest = Date.parse(a.date) + (hasDayOnly(a) ? DAY + ZONES.west : 0);
  const earliest = Date.parse(b.date) - (hasDayOnly(b) ? ZONES.east : b.isDated ? 0 : UNSEEN);
  return latest < earliest;
}

function hasDayOnly({ date, isDated }: Dated): boolean {
  return isDated && isBareDate(Date.parse(date));
}
