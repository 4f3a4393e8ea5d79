import { DAY } from "../../core/time.js";
import type { DocumentOutcome } from "../../corpus/outcome.js";
import type { Transaction } from "../../store/transaction.js";
import { DOUBTFUL, type Hindrance } from "../../text/compare-with-entry.js";
import type { Crawl } from "../crawl.js";
import { BACKLOG_LANE, FRESH_LANE, type FrontierEntry, isListed } from "../target.js";
import type { EntryKey, EntryLedger } from "./entry-ledger.js";
import { remedyFor } from "./remedies.js";
import { announce } from "./source-health.js";

/** The share of its latest entries that are unread when a source is degraded, and read when it has recovered. */
const SHARE = { degraded: 0.8, recovered: 0.7 };
const LEAST_ENTRIES_TO_ANNOUNCE = 3;
const MOST_RETRIED_AT_ONCE = 1000;

/** The reason in the result of an entry whose stored page is a wall. */
export const MISREAD = "misread";

/** Whether nearly all of a source's latest entries are unread. */
export function isDegraded({ all, unread }: ReturnType<EntryLedger["recentOf"]>): boolean {
  return unread / all >= SHARE.degraded;
}

/** Enters the end of a listed page in its source's account. Other pages have none. */
export function closeEntry(
  tx: Transaction,
  crawl: Crawl,
  entry: FrontierEntry,
  fate: "read" | "skipped" | "lost",
  cause: Partial<Hindrance> & Pick<Hindrance, "reason">,
  stored?: DocumentOutcome,
): void {
  const key = keyOf(crawl, entry);
  if (!key) return;
  const { ledger } = crawl;
  if (fate === "lost") noteRetry(tx, crawl, entry, { message: "", ...cause, isLasting: true }, stored);
  else if (fate === "skipped") ledger.noteSkipped(tx, key);
  else {
    ledger.noteRead(tx, key, Boolean(stored?.topics.length));
    announceRecovery(tx, crawl, key.source);
  }
}

/** Enters a listed page as unread: until `retryAt`, or for good. `isLasting`: its quick retries are over. */
export function noteRetry(
  tx: Transaction,
  crawl: Crawl,
  entry: FrontierEntry,
  { reason, message, retryAt, isLasting }: Hindrance & { retryAt?: number; isLasting: boolean },
  summary?: DocumentOutcome,
): void {
  const key = keyOf(crawl, entry);
  if (!key) return;
  const { clock } = crawl;
  const { url, origin, backlog } = entry;
  const title = origin.kind === "feed" ? origin.entry.title : undefined;
  const found = { hasSummary: summary !== undefined, isMatch: Boolean(summary?.topics.length) };
  const unread = { url, title, reason, message, since: clock(), retryAt, ...found };
  const isProven = reason !== DOUBTFUL.reason;
  crawl.ledger.noteUnread(tx, key, unread, isProven);
  // Every old sitemap has its runs of dead pages.
  if (isLasting && isProven && (origin.kind === "feed" || !backlog)) announceDegraded(tx, crawl, key.source, unread);
}

/** Queues an entry again whose page was taken for its article, and has turned out to be what the site shows for others too. */
export function reopenEntry(tx: Transaction, crawl: Crawl, url: string, cause: Hindrance): void {
  const { frontier, ledger, corpus } = crawl;
  const [entry, document, now] = [frontier.get(url), corpus.documents.find(url), crawl.clock()];
  const key = entry && keyOf(crawl, entry);
  if (!key || !document || entry.origin.kind !== "feed" || entry.status !== "done" || entry.result?.state !== "fetched")
    return;
  const isMatch = crawl.classify(corpus.current(document)).topics.length > 0;
  const unread = {
    url,
    title: entry.origin.entry.title,
    ...cause,
    since: now,
    retryAt: now,
    hasSummary: false,
    isMatch,
  };
  const misread: FrontierEntry = {
    ...entry,
    result: { state: "failed", reason: MISREAD, message: cause.message, time: now },
  };
  frontier.requeue(tx, misread);
  ledger.noteMisread(tx, key, unread);
}

/** Queues a source's newest unread entries again, the lost ones too. */
export function retryEntries(tx: Transaction, crawl: Crawl, source: string, lane = FRESH_LANE): string[] {
  const { frontier, ledger } = crawl;
  return ledger.unreadOf(source, MOST_RETRIED_AT_ONCE).map(({ order, ...unread }) => {
    const entry = frontier.get(unread.url);
    if (entry) frontier.requeue(tx, { ...entry, lane: entry.backlog ? BACKLOG_LANE : lane });
    ledger.noteUnread(tx, { source, order }, { ...unread, retryAt: crawl.clock() }, false);
    return unread.url;
  });
}

function keyOf({ isWatch }: Crawl, { origin, order }: FrontierEntry): EntryKey | undefined {
  return isWatch && isListed(origin) ? { source: origin.source, order } : undefined;
}

function announceDegraded(tx: Transaction, crawl: Crawl, url: string, { reason, message }: Hindrance): void {
  const { sources, ledger } = crawl;
  const [source, recent, now] = [sources.get(url), ledger.recentOf(url), crawl.clock()];
  if (source?.dueAt === undefined || recent.all < LEAST_ENTRIES_TO_ANNOUNCE || !isDegraded(recent)) return;
  if (source.degraded && (source.degraded.isOpen || now - source.degraded.at < DAY)) return;
  sources.put(tx, { ...source, degraded: { at: now, isOpen: true } });
  const share = `${recent.unread} of its last ${recent.all} pages`;
  announce(tx, crawl, "source.degraded", source, `${share} cannot be read: ${message}. ${remedyFor(reason, "page")}`);
}

function announceRecovery(tx: Transaction, crawl: Crawl, url: string): void {
  const { sources, ledger } = crawl;
  const source = sources.get(url);
  if (!source?.degraded?.isOpen) return;
  const { all, read } = ledger.recentOf(url);
  if (read / all < SHARE.recovered) return;
  sources.put(tx, { ...source, degraded: { ...source.degraded, isOpen: false } });
  announce(tx, crawl, "source.recovered", source, "Its pages can be read again.");
  retryEntries(tx, crawl, url, BACKLOG_LANE);
}
