import { optionalIsoTime } from "../../core/time.js";
import { offlineSince } from "../../crawl/connectivity.js";
import { WATCH_CRAWL } from "../../crawl/frontier.js";
import { type SubscriptionStatus, subscriptionStatus } from "../../delivery/subscription-status.js";
import { diskStatus } from "../../store/disk.js";
import type { Settings } from "../config/settings.js";
import { type SourceStatus, sourcesOf } from "./sources.js";
import type { Reads } from "./views.js";

export interface Status {
  data: string;
  sizeInBytes: number;
  /** The part of the file that holds data, which is what `retention.maxSize` limits. */
  usedBytes: number;
  /** Unset while there is no store. */
  diskFreeBytes?: number;
  /** While it is full, `watch` is paused. */
  disk?: ReturnType<typeof diskStatus>;
  /** The store's clock. */
  clock?: string;
  documents: number;
  /** The id of the newest event, as a number. */
  events: number;
  /** Pages that `watch` has yet to visit. */
  frontier: number;
  /** Revisions that each stage has yet to see. */
  stageLag: Record<string, number>;
  /** Documents that matched, by topic. */
  matches: Record<string, number>;
  /** Stories that matched in a backlog, of which no subscriber was told. */
  backlog: number;
  /** Stories that the inbox leaves out because they or their affairs are muted. */
  muted: number;
  /** Documents, pages, rows and decisions that wait for a replay after an error. */
  setAside: number;
  /** Set while `watch` cannot reach the network. */
  offlineSince?: string;
  /** Those in trouble first. */
  sources: SourceStatus[];
  subscriptions: SubscriptionStatus[];
  /** Totals since the store was made, by outcome or reason. */
  totals: Record<"documents" | "polls" | "links" | "skipped" | "failed" | "removed", Record<string, number>>;
}

export function statusOf(views: Reads<"sources" | "ledger">, settings: Settings): Status {
  return { ...statusButSources(views, settings), sources: sourcesOf(views) };
}

/** It costs the same however many sources there are. */
export function statusButSources(views: Reads, settings: Settings): Omit<Status, "sources"> {
  const { database, counters, events, journal } = views.corpus;
  const { usedBytes } = database;

  return {
    data: database.folder,
    sizeInBytes: database.sizeInBytes,
    usedBytes,
    diskFreeBytes: database.diskFreeBytes,
    disk: diskStatus(database, usedBytes),
    clock: optionalIsoTime(views.corpus.clock.now),
    documents: views.corpus.documents.size,
    events: events.head,
    frontier: counters.get("frontier", WATCH_CRAWL),
    stageLag: Object.fromEntries(journal.positions().map(([stage, position]) => [stage, journal.head - position])),
    matches: counters.group("matches"),
    backlog: views.corpus.inbox.tally({ state: "backlog" }).all,
    muted: views.corpus.inbox.tally({ state: "muted" }).all,
    setAside: views.corpus.setAside.size,
    offlineSince: optionalIsoTime(offlineSince(database)),
    subscriptions: subscriptionStatus(database, events, settings.subscriptions),
    totals: {
      documents: counters.group("documents"),
      polls: counters.group("polls"),
      links: counters.group("links"),
      skipped: counters.group("skipped"),
      failed: counters.group("failed"),
      removed: counters.group("removed"),
    },
  };
}
