import { TimeZone } from "../../core/days.js";
import { atOnce, type Steps } from "../../core/steps.js";
import { plural } from "../../core/text.js";
import { isoTime, MINUTE, optionalIsoTime } from "../../core/time.js";
import { offlineSince } from "../../crawl/connectivity.js";
import { isDegraded } from "../../crawl/sources/entry-health.js";
import type { Tally } from "../../crawl/sources/entry-ledger.js";
import { remedyFor } from "../../crawl/sources/remedies.js";
import type { Source, SourceKind } from "../../crawl/sources/source.js";
import { sourceId } from "../../crawl/sources/source-table.js";
import type { Database } from "../../store/database.js";
import { diskStatus } from "../../store/disk.js";
import type { Reads } from "./views.js";

/** The worst first. */
export const SOURCE_STATES = [
  "failing",
  "degraded",
  "overdue",
  "retrying",
  "empty",
  "waiting",
  "new",
  "ok",
  "retired",
] as const;

/** A poll may wait this long for its host, or for a slot, without anything being wrong. */
const GRACE = 15 * MINUTE;

export type SourceTables = Reads<"sources" | "ledger">;

export interface SourceStatus {
  id: string;
  url: string;
  kind?: SourceKind;
  title?: string;
  /** The site, index or list that led to it. Unset if the user named it. */
  foundThrough?: string;
  state: (typeof SOURCE_STATES)[number];
  intervalSeconds: number;
  lastSuccess?: string;
  lastChange?: string;
  nextPoll?: string;
  lastError?: string;
  entries: Tally;
  /** How often entries may have come and gone between two polls. */
  gaps: number;
  /** What is wrong with it or with its entries, as a clause, and what to do about that. */
  trouble?: { cause: string; remedy: string };
}

/** A listed page that has not been read. */
export interface UnreadStatus {
  url: string;
  title?: string;
  state: "retrying" | "lost";
  reason: string;
  cause: string;
  remedy: string;
  since: string;
  nextTry?: string;
  /** What the feed said of it is stored, and topics were matched on that. */
  hasSummary: boolean;
}

/** The sources that are polled, those in trouble first. */
export function sourcesOf(tables: SourceTables): SourceStatus[] {
  return atOnce(readSources(tables));
}

/** The same for a server, since there may be tens of thousands. */
export function* readSources(tables: SourceTables): Steps<SourceStatus[]> {
  const isHalted = isHaltedIn(tables.corpus.database);
  const polled: SourceStatus[] = [];
  for (const source of tables.sources.scan()) {
    if (source.dueAt !== undefined && !source.isGuess) polled.push(sourceStatus(tables, source, isHalted));
    yield;
  }
  return polled.sort((a, b) => troubleRank(a) - troubleRank(b) || (a.url < b.url ? -1 : 1));
}

/** The lower, the worse. */
function troubleRank({ state, trouble }: SourceStatus): number {
  return 2 * SOURCE_STATES.indexOf(state) + Number(!trouble);
}

export function sourceStatus(
  tables: SourceTables,
  source: Source,
  isHalted = isHaltedIn(tables.corpus.database),
): SourceStatus {
  const { url, kind, title, parent, interval, lastSuccess, lastChange, dueAt, lastError, gaps } = source;
  const state = stateOf(tables, source, isHalted);
  const entries = tables.ledger.tallyOf(url);
  return {
    id: sourceId(url),
    url,
    kind,
    title,
    foundThrough: parent,
    state,
    intervalSeconds: interval / 1000,
    lastSuccess: optionalIsoTime(lastSuccess),
    lastChange: optionalIsoTime(lastChange),
    nextPoll: optionalIsoTime(dueAt),
    lastError,
    entries,
    gaps: gaps?.count ?? 0,
    trouble: troubleOf(tables, source, state, entries),
  };
}

/** The newest first, from the place `from` on. */
export function unreadOf(
  { ledger }: SourceTables,
  source: string,
  limit: number,
  from?: number,
): { items: UnreadStatus[]; next?: number } {
  const unread = ledger.unreadOf(source, limit + 1, from);
  const items = unread.slice(0, limit).map(
    ({ url, title, reason, message, since, retryAt, hasSummary }): UnreadStatus => ({
      url,
      title,
      state: retryAt === undefined ? "lost" : "retrying",
      reason,
      cause: message,
      remedy: remedyFor(reason, "page"),
      since: isoTime(since),
      nextTry: optionalIsoTime(retryAt),
      hasSummary,
    }),
  );
  return { items, next: unread[limit]?.order };
}

/** Nothing can be polled without a network, or with a full disk. */
function isHaltedIn(database: Database): boolean {
  return offlineSince(database) !== undefined || diskStatus(database)?.state === "full";
}

function stateOf({ sources, ledger }: SourceTables, source: Source, isHalted: boolean): SourceStatus["state"] {
  const { url, dueAt, isFailing, failures, lastSuccess, degraded, isEmpty, kind } = source;
  if (dueAt === undefined) return "retired";
  if (isFailing) return "failing";
  if (isHalted) return "waiting";
  if (dueAt < Date.now() - GRACE) return "overdue";
  if (degraded?.isOpen || isDegraded(ledger.recentOf(url))) return "degraded";
  if (failures > 0) return "retrying";
  if (lastSuccess === undefined) return "new";
  // A front page without links does no harm if the site has a feed.
  const isCovered = (): boolean =>
    kind === "site" && sources.childrenOf(url).some((child) => child.dueAt !== undefined);
  return isEmpty && !isCovered() ? "empty" : "ok";
}

function troubleOf(
  { ledger }: SourceTables,
  source: Source,
  state: SourceStatus["state"],
  { lost, retrying }: Tally,
): SourceStatus["trouble"] {
  const { url, kind, lastError, lastReason = "", gaps, warning } = source;
  if (state === "overdue")
    return {
      cause: "its poll is overdue",
      remedy: "Check that watch is running. If it is, raise fetch.concurrency or lower fetch.delay.",
    };
  if (state === "waiting" || state === "retired") return undefined;
  if (lastError) return { cause: lastError, remedy: remedyFor(lastReason, "source") };
  if (state === "empty") {
    return kind === "site"
      ? {
          cause: "its page has no links, and no feed or sitemap was found",
          remedy: "It may need JavaScript. Name its feed, or watch it as a page with render: true.",
        }
      : { cause: "it lists nothing", remedy: "If the site has news all the same, look for its present feed." };
  }
  const [latest] = lost + retrying > 0 ? ledger.unreadOf(url, 1) : [];
  if (latest) {
    const cause = `${plural(lost + retrying, "page")} not read${lost + retrying > 1 ? "; the latest" : ""}: ${latest.message}`;
    return { cause, remedy: remedyFor(latest.reason, "page") };
  }
  if (gaps) {
    const cause = `entries may have come and gone between two polls, last on ${new TimeZone().dayOf(gaps.last)}`;
    return { cause, remedy: "It is polled sooner now. If that is not enough, lower revisit.min." };
  }
  return warning ? { cause: warning, remedy: "The rest of it is read. Tell the site if this lasts." } : undefined;
}
