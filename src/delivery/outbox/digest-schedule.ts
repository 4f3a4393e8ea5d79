import { TimeZone } from "../../core/days.js";
import { DAY, MINUTE } from "../../core/time.js";

export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"] as const;

interface DigestSchedule {
  digest?: "daily" | "weekly";
  at?: string;
  day?: (typeof WEEKDAYS)[number];
  timeZone?: string;
}

/** Minutes since midnight, from "08:00", "8" or "5:30 pm". */
export function minuteOfDay(text: string): number | undefined {
  const [, hours, minutes = 0, half] = /^(\d\d?)(?:[:.]([0-5]\d)(?::00)?)? ?(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  const hour = Number(hours);
  if (!(half ? hour >= 1 && hour <= 12 : hour < 24)) return undefined;
  return (half ? (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour) * 60 + Number(minutes);
}

/**
 * When the first digest after the time `after` is due. Where the clocks change, a time of day that comes twice counts
 * the first time, and one that is skipped moves forward with the clocks.
 */
export function nextDigest(after: number, { digest, at = "08:00", day = "monday", timeZone }: DigestSchedule): number {
  const zone = new TimeZone(timeZone);
  // Dates and wall times are local ones, counted as if they were UTC.
  const yesterday = (Math.floor((after + zone.offsetAt(after)) / DAY) - 1) * DAY;
  for (let date = yesterday; ; date += DAY) {
    if (digest === "weekly" && WEEKDAYS[new Date(date).getUTCDay()] !== day) continue;
    const wallTime = date + (minuteOfDay(at) ?? 0) * MINUTE;
    const [byOldOffset, byNewOffset] = [
      wallTime - zone.offsetAt(wallTime - DAY),
      wallTime - zone.offsetAt(wallTime + DAY),
    ];
    const due = [byOldOffset, byNewOffset].find((time) => time + zone.offsetAt(time) === wallTime) ?? byOldOffset;
    if (due > after) return due;
  }
}
