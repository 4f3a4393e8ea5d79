import { DAY } from "../../core/time.js";
import { isFrontPage, siteOf } from "../../core/url.js";
import type { Transaction } from "../../store/transaction.js";
import { addressWithin } from "../../text/listings/draft.js";
import type { ListingEntry } from "../../text/listings/listing.js";
import type { Crawl } from "../crawl.js";
import { NOT_A_DOCUMENT } from "../queue-links.js";
import {
  BACKLOG_LANE,
  FRESH_LANE,
  type FrontierEntry,
  isListed,
  isNamed,
  type Origin,
  type Target,
} from "../target.js";
import type { Fate } from "./entry-ledger.js";
import type { Source } from "./source.js";

/** Of a site's links or a sitemap that nobody asked for, this many of the backlog are read whatever they look like. */
const BACKLOG_SAMPLE = 200;
/** Journals and courts list their news weeks after its date. */
const LISTED_LATE = 30 * DAY;

/** A run of one poll's entries, the newest first. */
export interface EntryBatch {
  /** As it was before the poll, but for its kind. */
  source: Pick<Source, "url" | "kind" | "isWanted" | "firstSuccess" | "lastSuccess" | "areEntriesRemembered" | "reach">;
  time: number;
  /** The place of its first entry among all those of the poll. */
  rank: number;
  entries: ListingEntry[];
}

/** Queues the entries that are new, and says how many those were. */
export function queueEntries(tx: Transaction, crawl: Crawl, batch: EntryBatch): number {
  const { frontier, guide, ledger } = crawl;
  const { documents } = crawl.corpus;
  const { source, time } = batch;
  const promiseOf = guide.promises();
  const counts = { listed: 0, read: 0, skipped: 0 };
  const newest: Fate[] = [];

  for (const [place, listed] of batch.entries.entries()) {
    const entry = source.kind === "feed" ? entryToRead(tx, crawl, source.url, listed) : listed;
    if (!entry || entry.url === source.url) continue;
    const known = frontier.get(entry.url);
    const isInHand = known && !("isReworded" in entry) && isReadOrDue(crawl, known);
    // A feed's entry says more than a sitemap's line, so it may take its place. Nothing else is listed twice.
    if (known && source.kind !== "feed" && (isListed(known.origin) || isInHand)) continue;
    if (documents.wasRemoved(entry.url) || (known && isNamed(known.origin))) continue;
    counts.listed++;
    if (isInHand) {
      counts.read++;
      newest.push([known.order, "read"]);
      continue;
    }

    const isBacklog = !("isReworded" in entry) && (isOld(source, entry) || wasListedBefore(source, entry, known));
    const promise = promiseOf(entry);
    const target: Target = {
      url: entry.url,
      origin: originOf(source, entry),
      // A feed's entries go before the many addresses that a sitemap of the same host may bring.
      priority: (promise + Number(source.kind === "feed")) / 2,
      depth: 0,
      misses: 0,
      ...(isBacklog ? { lane: BACKLOG_LANE, backlog: "listed", backlogUntil: time } : { lane: FRESH_LANE }),
    };
    const wantsAll = !isBacklog || source.kind === "feed" || (source.isWanted && source.kind === "sitemap");
    if (wantsAll || known || promise > 0 || batch.rank + place < BACKLOG_SAMPLE) {
      if (known && isListed(known.origin) && known.result?.state !== "fetched")
        ledger.withdraw(tx, { source: known.origin.source, order: known.order });
      // News stays news, though another source has it in its backlog.
      const isNews = known?.lane === FRESH_LANE && known.status !== "done" && !known.backlog;
      const order = frontier.requeue(tx, isNews ? { ...target, lane: FRESH_LANE, backlog: undefined } : target);
      newest.push([order, "waiting"]);
    } else {
      // Remembered, or the next poll would take it for news.
      crawl.skip(tx, target, "old-and-unpromising", "it was in the backlog, and nothing in its address suits a topic");
      counts.skipped++;
    }
  }
  if (counts.listed > 0) ledger.add(tx, source.url, counts, batch.rank === 0 ? newest : []);
  return counts.listed - counts.skipped;
}

/** A feed's entry under the address that is to be read for it, unless it brings nothing new. */
function entryToRead(
  tx: Transaction,
  crawl: Crawl,
  feed: string,
  entry: ListingEntry,
): (ListingEntry & { isReworded?: true }) | undefined {
  const admission = crawl.entryMemory.admit(tx, feed, entry);
  if (!admission) return undefined;
  const { url, isReworded, isShared } = admission;
  if (isReworded) {
    // The edits of an article are found on its page. A notice's are in the feed alone.
    const isNotice = isShared || url.includes("#") || crawl.frontier.get(url)?.result?.reason === "summary";
    return isNotice ? { ...entry, url: crawl.holdsPage(url) ? addressWithin(url, entry) : url, isReworded } : undefined;
  }
  const { article } = entry;
  if (url !== entry.url) return { ...entry, url };
  const isReadable = article && crawl.inScope(article) && !NOT_A_DOCUMENT.test(article);
  if (isReadable && !crawl.frontier.get(url)) return { ...entry, url: article };
  // The site's front page is stored for its own sake, and says nothing of this entry.
  const isOwnFront = isFrontPage(url) && siteOf(url) === siteOf(feed);
  const isTaken = isOwnFront && crawl.holdsPage(url) && crawl.frontier.get(url)?.origin.kind !== "feed";
  return isTaken ? { ...entry, url: addressWithin(url, entry) } : entry;
}

/** Whether the page has been read, or is about to be for another feed. */
function isReadOrDue(crawl: Crawl, { url, status, origin, lane, result }: FrontierEntry): boolean {
  if (status !== "done") return status === "queued" && origin.kind === "feed" && lane === FRESH_LANE && !result;
  return url.includes("#") || crawl.holdsPage(url);
}

/** Age counts against the first poll and against the feed's own entries, since a feed's dates may all lag. */
function isOld({ kind, firstSuccess, reach }: EntryBatch["source"], { published }: ListingEntry): boolean {
  if (firstSuccess === undefined) return true;
  if (kind !== "feed" || published === undefined || published >= firstSuccess - LISTED_LATE) return false;
  return !reach || published < Math.max(reach[0], reach[1] - LISTED_LATE);
}

/** At the first poll with a memory of entries, every entry is new to that. Only the frontier knows better. */
function wasListedBefore(
  { url, areEntriesRemembered, lastSuccess = 0 }: EntryBatch["source"],
  { sharedLink, published = 0 }: ListingEntry,
  known: FrontierEntry | undefined,
): boolean {
  if (known?.origin.kind === "feed" && known.origin.source === url) return known.backlog !== undefined;
  return !areEntriesRemembered && sharedLink !== undefined && published <= lastSuccess;
}

function originOf({ kind, url }: EntryBatch["source"], entry: ListingEntry): Origin {
  return kind === "feed" ? { kind, source: url, entry } : { kind: "listed", source: url, published: entry.published };
}
