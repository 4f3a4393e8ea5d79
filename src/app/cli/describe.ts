import { isBareDate, TimeZone } from "../../core/days.js";
import type { MonitorEvent } from "../../core/event.js";
import { plural } from "../../core/text.js";
import type { Summary } from "../library/summary.js";
import { oneLine } from "./output.js";

/** In the reader's own time zone, to the second. A date without a time of day stays one. */
export function localTime(iso: string): string {
  // Swedish is the locale that writes dates as ISO 8601 does.
  return isBareDate(Date.parse(iso)) ? localDay(iso) : new Date(iso).toLocaleString("sv");
}

export function localDay(iso: string): string {
  return new TimeZone().dayOf(Date.parse(iso));
}

export function describeEvent({ id, time, type, subject, data }: MonitorEvent): string {
  const heading = data.title || subject || "";
  const edits = type === "document.changed" ? (data.excerpt?.split("\n") ?? []) : [];
  const details = [data.url ?? (heading === subject ? undefined : subject), data.reason, ...edits];
  const lines = details.flatMap((line) => (line && line !== heading ? `    ${oneLine(line)}` : []));
  return [`#${id}  ${localTime(time)}  ${type}  ${oneLine(heading)}`, ...lines].join("\n");
}

export function describeCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${count.toLocaleString("en")} ${name}`)
    .join(", ");
}

export function describeSummary({ added, revised, unchanged, matching, skipped, failed, reasons }: Summary): string {
  const counts = Object.entries({ revised, unchanged, "on topic": matching, skipped, failed }).filter(
    ([, count]) => count > 0,
  );
  const parts = [
    `${plural(added, "document")} added`,
    ...counts.map(([name, count]) => `${count.toLocaleString("en")} ${name}`),
  ];
  return parts.join(", ") + (skipped + failed > 0 ? ` (${describeCounts(reasons)})` : "");
}
