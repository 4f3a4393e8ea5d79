import { isoTime, optionalIsoTime } from "../core/time.js";
import type { EventDraft, EventLog } from "../corpus/event-log.js";
import type { Database } from "../store/database.js";
import { entryOf } from "./entry.js";
import { wantedBy } from "./filter.js";
import { stillAmong } from "./mail-address.js";
import { type Cursor, Cursors } from "./outbox/cursors.js";
import { nextDigest } from "./outbox/digest-schedule.js";
import { SetAside } from "./outbox/set-aside.js";
import { isWithin, type Span } from "./outbox/span.js";
import { type ChannelName, channelOf, type SubscriptionSettings } from "./settings.js";

const MAX_EVENTS_COUNTED = 1000;
const MAX_SET_ASIDE_SHOWN = 20;

interface SetAsideMessage {
  /** The event's id, or for a digest the last id that it covers. */
  id: string;
  /** The id to replay behind, to have it and all that follows sent again. */
  after: string;
  title: string;
  time: string;
  error: string;
  /** It will not be tried again unless the user asks. */
  final: boolean;
}

export interface SubscriptionStatus {
  name: string;
  channel: ChannelName;
  /** `new` until something has been sent. Then it follows the last attempt or test. */
  state: "new" | "ok" | "degraded" | "failing" | "paused";
  /** The recipients that the last mail did not reach and never will. With any, it is `degraded`. */
  refused: string[];
  /** The id up to which all is done. */
  cursor: string;
  /** How many events wait for it, with those that a receiver refuses which has yet to accept any. */
  lag: number;
  /** The cursor is so far behind that `lag` is a lower bound. */
  lagIsPartial: boolean;
  delivered: number;
  lastDeliveredAt?: string;
  lastError?: { time: string; message: string };
  lastTest?: { time: string; delivered: boolean };
  pausedAt?: string;
  nextDigestAt?: string;
  setAsideCount: number;
  /** The newest first. */
  setAside: SetAsideMessage[];
  /** How many events waited for an earlier receiver, and go to this one only if the user asks. */
  withheld: number;
  /** There are so many that `withheld` is a lower bound. */
  withheldIsPartial: boolean;
}

/** Only reads, so it works beside a running monitor. */
export function subscriptionStatus(
  database: Database,
  log: EventLog,
  subscriptions: Record<string, SubscriptionSettings>,
): SubscriptionStatus[] {
  return Object.entries(subscriptions).map(([name, settings]) => statusOf(database, log, name, settings));
}

/** The newest first. */
export function setAsideMessages(database: Database, log: EventLog, name: string, limit = Infinity): SetAsideMessage[] {
  return new SetAside(database, name).newest(limit).map(({ after, through, digest, time, error, standing }) => ({
    id: String(through),
    after: String(after),
    title: digest ? "A digest" : (log.at([through]).map(entryOf)[0]?.title ?? ""),
    time: isoTime(time),
    error,
    final: standing === "final",
  }));
}

function statusOf(database: Database, log: EventLog, name: string, settings: SubscriptionSettings): SubscriptionStatus {
  const channel = channelOf(settings);
  const cursor = channel === "atom" ? undefined : new Cursors(database).get(name);
  const { position = log.head, delivered = 0, lastDeliveredAt, lastError, lastTest, digest, pause } = cursor ?? {};
  const setAside = new SetAside(database, name);
  const open = setAside.count("open");
  const wanted = wantedBy(name, settings);
  const isOwed = (event: EventDraft, at: number): boolean => wanted(event) && !isWithin(at, cursor?.ahead);
  const waiting = countIn(log, [{ after: position, through: log.head }], isOwed);
  const withheld = countIn(log, [...setAside.withheld(MAX_EVENTS_COUNTED + 1), ...(cursor?.withheld ?? [])], wanted);
  const refused = stillAmong(settings.email?.to ?? [], cursor?.refused ?? []);
  return {
    name,
    channel,
    state: channel === "atom" ? "ok" : stateOf(cursor, refused),
    refused,
    cursor: String(position),
    lag: waiting.count + open,
    lagIsPartial: waiting.isPartial,
    delivered,
    lastDeliveredAt: optionalIsoTime(lastDeliveredAt),
    lastError: lastError && { time: isoTime(lastError.time), message: lastError.message },
    lastTest: lastTest && { time: isoTime(lastTest.time), delivered: lastTest.delivered },
    pausedAt: optionalIsoTime(pause?.time),
    nextDigestAt: settings.digest && digest && isoTime(nextDigest(digest.time, settings)),
    setAsideCount: open + setAside.count("deferred") + setAside.count("final"),
    setAside: setAsideMessages(database, log, name, MAX_SET_ASIDE_SHOWN),
    withheld: withheld.count,
    withheldIsPartial: withheld.isPartial,
  };
}

function stateOf(cursor: Cursor | undefined, refused: string[]): SubscriptionStatus["state"] {
  if (cursor?.pause) return "paused";
  if (cursor?.failing) return "failing";
  if (refused.length > 0) return "degraded";
  return cursor?.delivered || cursor?.lastTest?.delivered ? "ok" : "new";
}

/** Reads only the first events of the spans, since a status is asked for often. */
function countIn(
  log: EventLog,
  spans: Span[],
  counts: (event: EventDraft, position: number) => boolean,
): { count: number; isPartial: boolean } {
  let [count, read] = [0, 0];
  for (const { after, through } of spans) {
    for (const { key, value } of log.drafts(after, through)) {
      if (++read > MAX_EVENTS_COUNTED) return { count, isPartial: true };
      if (counts(value, key)) count++;
    }
  }
  return { count, isPartial: false };
}
