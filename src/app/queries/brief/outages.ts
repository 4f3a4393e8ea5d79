import { describeDays } from "../../../briefs/days.js";
import type { TimeZone } from "../../../core/days.js";
import type { EventType, MonitorEvent } from "../../../core/event.js";
import { plural } from "../../../core/text.js";
import type { SourceStatus } from "../sources.js";
import type { Period } from "./period.js";

const SOURCES_NAMED = 5;

/** The event that begins each kind of outage, and the one that ends it. */
const ENDED_BY: Partial<Record<EventType, EventType>> = {
  "source.failing": "source.recovered",
  "source.degraded": "source.recovered",
  "monitor.offline": "monitor.online",
  "disk.full": "disk.recovered",
};
export const OUTAGE_TYPES = new Set<string>([...Object.entries(ENDED_BY).flat(), "source.gap"]);

/** Why a period's news may be incomplete. `events` are those of `OUTAGE_TYPES`, from the start of the log. */
export function outageWarnings(
  events: MonitorEvent[],
  sources: SourceStatus[],
  period: Period,
  zone: TimeZone,
): string[] {
  const outages = outagesIn(events, period, zone);
  const had = (type: EventType): boolean => outages.some((event) => event.type === type);
  // Retention may have removed the event of a failure that still lasts.
  const failing = sources.filter(
    ({ state, lastSuccess }) => state === "failing" && dayOf(lastSuccess, zone) < period.to,
  );
  const troubled = outages.flatMap(({ type, subject }) => (type.startsWith("source.") && subject) || []);
  const causes = [
    ...unread([...troubled, ...failing.map(({ url }) => url)]),
    ...(had("monitor.offline") ? ["the monitor was without a network for a time"] : []),
    ...(had("disk.full") ? ["the monitor was paused by a full disk for a time"] : []),
    ...stopped(sources, period, zone),
  ];
  return causes.length > 0 ? [`News may be missing: ${causes.join("; ")}.`] : [];
}

/** The events that began an outage in the period, or one that lasted into it. */
function outagesIn(events: MonitorEvent[], { from, to }: Period, zone: TimeZone): MonitorEvent[] {
  const earlier = new Map<string, MonitorEvent>();
  const within: MonitorEvent[] = [];
  for (const event of events) {
    const { type, subject, time } = event;
    const [day, end] = [dayOf(time, zone), ENDED_BY[type]];
    if (day < from && end) earlier.set(`${end} ${subject}`, event);
    else if (day < from) earlier.delete(`${type} ${subject}`);
    else if (day <= to && (end || type === "source.gap")) within.push(event);
  }
  return [...earlier.values(), ...within];
}

/** By host alone: the rest of a feed's address may be private. */
function unread(urls: string[]): string[] {
  const hosts = [...new Set(urls.map((url) => URL.parse(url)?.hostname || "a local folder"))];
  const others = hosts.length > SOURCES_NAMED ? [plural(hosts.length - SOURCES_NAMED, "other source")] : [];
  const names = new Intl.ListFormat("en-GB").format([...hosts.slice(0, SOURCES_NAMED), ...others]);
  return hosts.length > 0 ? [`${names} could not be read in full`] : [];
}

/** A monitor that is not running logs nothing, but its polls fall overdue. */
function stopped(sources: SourceStatus[], { to }: Period, zone: TimeZone): string[] {
  const last = dayOf(
    sources
      .flatMap(({ lastSuccess }) => lastSuccess ?? [])
      .sort()
      .at(-1),
    zone,
  );
  const isStopped = last !== "" && last < to && sources.some(({ state }) => state === "overdue");
  return isStopped ? [`no source has been read since ${describeDays(last)}`] : [];
}

function dayOf(time: string | undefined, zone: TimeZone): string {
  return time === undefined ? "" : zone.dayOf(Date.parse(time));
}
