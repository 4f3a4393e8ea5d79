import type { ReactNode } from "react";
import { isBareDate, TimeZone } from "../../../core/days.js";
import { duration } from "./format.js";
import { Signal, useSignal } from "./signal.js";

const WEEK_SECONDS = 7 * 86_400;
const TICK_MS = 15_000;

const tick = new Signal(0);
setInterval(() => tick.set(tick.value + 1), TICK_MS);

/** The reader's. The API is told of it wherever it counts or picks by day. */
export const ZONE = new TimeZone();

export function dayText(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, {
    dateStyle: "medium",
    timeZone: isBareDate(Date.parse(iso)) ? "UTC" : undefined,
  });
}

export function momentText(iso: string): string {
  return isBareDate(Date.parse(iso))
    ? dayText(iso)
    : new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** "5 min ago" or "in 2 h" within a week of now, and else the date. */
export function Time({ at }: { at: string }): ReactNode {
  useSignal(tick);
  return (
    <time dateTime={at} title={momentText(at)}>
      {relativeText(at)}
    </time>
  );
}

/** One of a row's facts, if it has a time. */
export function When({ what, at }: { what: string; at: string | undefined }): ReactNode {
  return (
    at && (
      <span>
        {what} <Time at={at} />
      </span>
    )
  );
}

function relativeText(iso: string): string {
  const seconds = (Date.now() - Date.parse(iso)) / 1000;
  if (Math.abs(seconds) >= WEEK_SECONDS || isBareDate(Date.parse(iso))) return dayText(iso);
  if (seconds <= -1) return `in ${duration(-seconds)}`;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}
