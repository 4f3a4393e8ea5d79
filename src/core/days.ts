import { DAY, isoTime, MINUTE } from "./time.js";

/** A date that came without a time of day is stored as midnight UTC. It is on that day in every time zone. */
export function isBareDate(time: number): boolean {
  return time % DAY === 0;
}

export function isTimeZone(name: string): boolean {
  try {
    new TimeZone(name);
    return true;
  } catch {
    return false;
  }
}

/** A zone's clocks and calendar. A wall time is what its clocks show, counted as if it were UTC. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat;

  /** By UTC day. Asking `Intl` takes longer than all else that is done to count a document. */
  readonly #offsetsAtMidnight = new Map<number, number>();

  /** Without a name, the zone of this machine or browser. */
  constructor(name?: string) {
    this.#format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  }

  get name(): string {
    return this.#format.resolvedOptions().timeZone;
  }

  /** How far its clocks are ahead of UTC. */
  offsetAt(time: number): number {
    const day = Math.floor(time / DAY);
    const offset = this.#offsetAtStartOf(day);
    return offset === this.#offsetAtStartOf(day + 1) ? offset : this.#lookUpOffset(time);
  }

  /** A bare date stands at the start of its day. */
  wallTimeOf(date: number): number {
    return isBareDate(date) ? date : date + this.offsetAt(date);
  }

  /** As 2026-03-31. */
  dayOf(date: number): string {
    return dayAt(this.wallTimeOf(date));
  }

  #offsetAtStartOf(day: number): number {
    const offset = this.#offsetsAtMidnight.get(day) ?? this.#lookUpOffset(day * DAY);
    this.#offsetsAtMidnight.set(day, offset);
    return offset;
  }

  #lookUpOffset(time: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(this.#format.format(time)) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  }
}

export function dayAt(wallTime: number): string {
  return isoTime(wallTime).slice(0, 10);
}
