import { plainSpelling } from "../../../core/dates/spelling.js";
import { readingsOf } from "../../../core/dates.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../../core/time.js";
import type { ClockTest } from "./compare.js";
import { namesWeekday } from "./time-words.js";
import { shapeOf } from "./words.js";

const LONGEST_LINE = 300;
/** How far a server's clock may be off, with the time that the page took to arrive. */
const SKEW = 3 * MINUTE;
/** How old a cached page may be, where its zone is known. */
const CACHED_FOR = HOUR;
const ZONES = { step: 15 * MINUTE, east: 14 * HOUR, west: 12 * HOUR };
/** Between visits further apart, a date of today may as well be that of a fresh edit. */
const LONGEST_GAP_FOR_A_DATE = 3 * DAY;

const TIME = new RegExp(
  // The digits of a zone, as in 09:00:00-05:00, are no second time.
  String.raw`(?<![\d:+])(?<!:\d\d(?:\.\d{1,9})?-)(\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,9})?))?` +
    String.raw`(?: ?([ap])\.?m\b)?(?: ?(?:z\b|utc|gmt)?([+-])(\d\d):?(\d\d)(?!\d))?`,
  "g",
);
const MONTH = String.raw`[\p{L}\p{M}]{3,12}\.?`;
const DATE = new RegExp(
  [
    String.raw`\d{4} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?`,
    String.raw`\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)`,
    String.raw`\d\d?(?:st|nd|rd|th|er|\.)? (?:de |of )?${MONTH},? (?:de )?\d{4}`,
    String.raw`${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}`,
  ]
    .map((form) => `(?<!\\d)${form}(?!\\d)`)
    .join("|"),
  "gu",
);
const SECONDS_SINCE_1970 = /(?<![\d.])(1\d{9})(\d{3}|\.\d{1,9})?(?!\d)/g;
const DURATION =
  /(?:(\d{1,3}) ?\p{L}{1,8}[,.]? )?(\d\d?)(?::| ?\p{L}{1,8}[,.]? )(\d\d?)(?:(?::| ?\p{L}{1,8}[,.]? )(\d\d?))?/u;

/** What earlier visits have shown of a page's clocks. */
export interface LastLook {
  time: number;
  /** The shapes of the lines that have ticked. */
  clocks: string[];
}

/** A time that a line shows, with the instants that it may stand for if it is in UTC. */
interface Shown {
  /** Midnights: two, where the order of day and month is in doubt. */
  days?: number[];
  ofDay?: number;
  hasSeconds?: boolean;
}

interface TimedLine {
  times: Shown[];
  words: string[];
}

/**
 * A time is a clock only if it follows the time of the visit, in both versions. No word around it decides that.
 * `last` is the latest look at the older version, which may have come long after it was first seen.
 */
export function clockTest(then: number, now: number, last?: LastLook): ClockTest {
  return (before, after) => {
    if (Math.max(before.length, after.length) > LONGEST_LINE || !/\p{Nd}/u.test(after)) return false;
    const [old, current] = [timesIn(before), timesIn(after)];
    if (!hasSameWords(old, current) || old.times.length !== current.times.length)
      return isTimer(before, after, now - then);
    // A date that stood still at the last look has been edited since.
    const hasTicked = last?.clocks.includes(shapeOf(before));
    const dateSeenAt = hasTicked ? then : (last?.time ?? then);
    const mayBeToday = hasTicked || now - dateSeenAt <= LONGEST_GAP_FOR_A_DATE;
    const moved = old.times.flatMap((time, index): [Shown, Shown][] => {
      const other = current.times[index] ?? time;
      return JSON.stringify(time) === JSON.stringify(other) ? [] : [[time, other]];
    });
    const follows = ([a, b]: [Shown, Shown]): boolean =>
      a.ofDay === undefined ? mayBeToday && isOn(a, dateSeenAt) && isOn(b, now) : keepsTime(a, then, b, now);
    return (moved.length > 0 && moved.every(follows)) || isTimer(before, after, now - then);
  };
}

/** But for the names of their days of the week. */
function hasSameWords(old: TimedLine, current: TimedLine): boolean {
  const wordsOf = ({ words, times }: TimedLine, other: TimedLine): string =>
    words
      .filter(
        (word) => other.words.includes(word) || !times.some(({ days }) => days?.some((day) => namesWeekday(word, day))),
      )
      .join(" ");
  return wordsOf(old, current) === wordsOf(current, old);
}

/** Whether it is that day somewhere. */
function isOn({ days }: Shown, visit: number): boolean {
  return days?.some((day) => visit >= day - ZONES.east && visit < day + DAY + ZONES.west) ?? true;
}

function keepsTime(old: Shown, then: number, current: Shown, now: number): boolean {
  if (!isOn(old, then) || !isOn(current, now)) return false;
  const [first, second] = [leadOf(old, then), leadOf(current, now)];
  const isRound = [old, current].every(({ ofDay = 0 }) => ofDay % ZONES.step === 0);
  const isBehind = (lead: number, most: number): boolean => lead <= SKEW && lead >= -most;
  // Opening hours and deadlines are round, so those must be on time in UTC itself.
  if (isRound && !old.days)
    return isBehind(first, SKEW) && isBehind(second, SKEW) && Math.abs(second - first) <= MINUTE;
  const hasAdvanced = second - first + (now - then) > 0;
  if (old.days && hasAdvanced && isBehind(first, CACHED_FOR) && isBehind(second, CACHED_FOR)) return true;
  const isSteady = Math.abs(second - first) <= (current.hasSeconds ? MINUTE / 2 : MINUTE + 10 * SECOND);
  const zone = Math.round(second / ZONES.step) * ZONES.step;
  return (
    isSteady &&
    Math.abs(second - zone) <= SKEW &&
    zone >= -ZONES.west &&
    zone <= ZONES.east &&
    !(isRound && now - then >= DAY / 2)
  );
}

/** How far a shown time is ahead of the visit, at the least. */
function leadOf({ days, ofDay = 0 }: Shown, visit: number): number {
  const today = Math.floor(visit / DAY) * DAY;
  const leads = (days ?? [today - DAY, today, today + DAY]).map((day) => day + ofDay - visit);
  return leads.reduce((least, lead) => (Math.abs(lead) < Math.abs(least) ? lead : least));
}

/** A line's dates and times, and its other words. */
function timesIn(line: string): TimedLine {
  const [instants, clocks, dates]: [Shown[], Shown[], Shown[]] = [[], [], []];
  const rest = plainSpelling(line)
    .replace(SECONDS_SINCE_1970, (_, seconds, fraction = "") => {
      const time = Number(`${seconds}.${fraction.replace(".", "")}`) * SECOND;
      instants.push({ days: [time - (time % DAY)], ofDay: time % DAY, hasSeconds: true });
      return "@";
    })
    .replace(TIME, (_, hours, minutes, seconds, half, sign = "+", zoneHours = 0, zoneMinutes = 0) => {
      const hour = half ? (hours % 12) + (half === "p" ? 12 : 0) : Number(hours);
      const zone = Number(`${sign}1`) * (zoneHours * HOUR + zoneMinutes * MINUTE);
      clocks.push({
        ofDay: hour * HOUR + minutes * MINUTE + (seconds ?? 0) * SECOND - zone,
        hasSeconds: seconds !== undefined,
      });
      return "@";
    })
    .replace(DATE, (written) => {
      const days = readingsOf(written).map(({ time }) => time);
      if (days.length > 0) dates.push({ days });
      return days.length > 0 ? "@" : written;
    });
  const isOneInstant = dates.length === 1 && clocks.length === 1;
  return {
    times: [...instants, ...(isOneInstant ? [{ ...dates[0], ...clocks[0] }] : [...dates, ...clocks])],
    words: rest.match(/[\p{L}\p{M}]+|[^\s,.-]/gu) ?? [],
  };
}

/** A countdown or an uptime, such as "02:13:45" or "3d 4h 10m", moves by just the time between the visits. */
function isTimer(before: string, after: string, elapsed: number): boolean {
  const [old, current] = [DURATION.exec(before), DURATION.exec(after)];
  if (!old || !current || before.replace(DURATION, "") !== after.replace(DURATION, "")) return false;
  const partsOf = (found: RegExpExecArray): number[] =>
    found.slice(1).flatMap((part) => (part === undefined ? [] : Number(part)));
  const [from, to] = [partsOf(old), partsOf(current)];
  // Two numbers with a colon are an hour of the day, and with words between them may be anything.
  if (from.length !== to.length || (from.length < 3 && !/\d ?h/i.test(old[0])) || /\d[-/.]\d|\dT\d/.test(before))
    return false;
  return [[DAY, HOUR, MINUTE, SECOND].slice(-from.length), [DAY, HOUR, MINUTE].slice(-from.length), [DAY, HOUR]].some(
    (units) => {
      const moved = Math.abs(
        units.reduce((sum, unit, index) => sum + unit * ((to[index] ?? 0) - (from[index] ?? 0)), 0),
      );
      const isRound = moved % ZONES.step === 0 && units.at(-1) === SECOND && to.at(-1) === 0;
      return (
        units.length === from.length &&
        moved > 0 &&
        !isRound &&
        Math.abs(moved - elapsed) <= Math.max(units.at(-1) ?? 0, 5 * SECOND)
      );
    },
  );
}
