import { nextInterval } from "../../core/intervals.js";
import { HOUR } from "../../core/time.js";
import { siteOf } from "../../core/url.js";
import { type Outcome, recordProblem } from "../../corpus/outcome.js";
import { recordDocument } from "../../corpus/record-document.js";
import type { Fetched, NotModified } from "../../net/outcome.js";
import type { Transaction } from "../../store/transaction.js";
import type { AnalysedDocument, Analysis } from "../../text/analyse.js";
import type { Listing, ListingEntry } from "../../text/listings/listing.js";
import { obstacleIn } from "../../text/obstacles.js";
import { unpackLinks } from "../../text/packed-links.js";
import { addressesOf } from "../addresses.js";
import type { Crawl } from "../crawl.js";
import type { Answer } from "../job.js";
import { leadsOfListing, leadsOfSite, type SourceCandidate } from "./discovery.js";
import { followLeads } from "./follow-leads.js";
import { followGap, gapBefore } from "./gaps.js";
import { ENTRIES_A_STEP, type LongListings } from "./long-listings.js";
import { intervalAfterGap, waitBeforePoll } from "./revisit.js";
import type { CatchUp, Source } from "./source.js";
import { afterFailure, afterSuccess, type PollFailure } from "./source-health.js";

/** Servers give one long lifetime to every file, feeds included, so Cache-Control counts only up to this. */
const LONGEST_FRESHNESS = HOUR;
/** A guess that keeps failing is dropped too, but not for a bad minute. */
const FAILURES_OF_A_GUESS = 6;
/** Of a longer feed, only the first entries are compared with the next poll's. */
const LINKS_REMEMBERED = 5000;

/**
 * Commits one poll: the new entries, the sources that it leads to, its validators and when it is due again.
 * Validators are kept only with what they stand for, so a response that could not be read is asked for in full again.
 */
export class PollRecord {
  constructor(
    private readonly tx: Transaction,
    private readonly crawl: Crawl,
    private readonly listings: LongListings,
    private readonly source: Source,
  ) {}

  commit(response: Answer, analysis: Analysis | undefined): Outcome[] {
    if (response.kind === "not-modified") return [this.#recordUnchanged(response)];
    if (response.kind !== "fetched") return this.#fail({ ...response, isLasting: response.kind === "refused" });
    if (analysis?.kind === "listing") return this.#recordListing(response, analysis.listing);
    if (analysis?.kind === "unreadable") return this.#fail({ ...analysis, isLasting: false });

    const isLocal = this.source.url.startsWith("file:");
    const obstacle = analysis && !isLocal && obstacleIn(analysis);
    if (obstacle && obstacle.cause !== "empty" && !this.source.isGuess)
      return this.#fail({ reason: obstacle.cause, message: obstacle.message, isLasting: false });
    if (analysis && !isLocal && this.#mayBeSite) return this.#recordSite(response, analysis);
    const message = isLocal
      ? "it is not a feed, an OPML file or a list of addresses"
      : `it gives a page, not a ${this.source.kind ?? "feed or sitemap"}`;
    return this.#fail({ reason: "not-a-listing", message, isLasting: isLocal });
  }

  /** The user named it, or a list that holds it. */
  get #mayBeSite(): boolean {
    const { parent, isWanted, kind = "site" } = this.source;
    const isOnList = this.crawl.sources.get(parent ?? "")?.kind === "opml";
    return kind === "site" && isWanted && (parent === undefined || isOnList);
  }

  #recordUnchanged({ validators }: NotModified): Outcome {
    const { source } = this;
    if (source.firstEntry) this.crawl.adoption?.retireReplacedBy(this.tx, source.url, source.firstEntry);
    return this.#succeed(
      validators ? { ...source, validators: { ...validators, from: source.validators?.from } } : source,
      0,
    );
  }

  #recordSite(response: Fetched, page: AnalysedDocument): Outcome[] {
    const { fetcher } = this.crawl;
    const { url, firstSuccess } = this.source;
    const entries = (response.nofollow ? [] : unpackLinks(page.links))
      .filter((link) => siteOf(link.url) === siteOf(response.url) && !page.feeds.includes(link.url))
      .map((link) => ({ url: link.url, title: link.anchor }));
    const site: Source = { ...this.source, kind: "site", title: page.title, isEmpty: entries.length === 0 };
    this.crawl.adoption?.meet(site);
    const leads = leadsOfSite(response.url, page.feeds, fetcher.sitemapsOf(response.url));
    const outcomes = [this.#recordContents(site, response, entries, leads)];
    if (firstSuccess !== undefined || this.crawl.corpus.documents.find(url)) return outcomes;

    // A front page changes at every poll and says little of its own, so it is stored once.
    const sighting = {
      addresses: addressesOf(url, response),
      time: this.crawl.clock(),
      reason: "You named it as a source.",
    };
    return [...outcomes, recordDocument(this.tx, this.crawl, page, { ...sighting, backlog: "listed" })];
  }

  #recordListing(response: Fetched, listing: Listing): Outcome[] {
    const { source } = this;
    const { kind, title, entries, warnings, ttl } = listing;
    const { logger, sources } = this.crawl;
    const gap = kind === "feed" ? gapBefore(source, sources.feedLinksOf(source.url), listing) : undefined;
    if (kind === "feed")
      sources.putFeedLinks(
        this.tx,
        source.url,
        entries.slice(0, LINKS_REMEMBERED).map(({ url }) => url),
      );
    if (source.isGuess && this.#isAnotherName()) {
      sources.retire(this.tx, source);
      return [];
    }
    for (const warning of warnings)
      logger[source.kind ? "debug" : "warn"]({ url: source.url }, `${source.url}: ${warning}`);
    const firstEntry = kind === "feed" ? entries[0]?.url : undefined;
    if (firstEntry) this.crawl.adoption?.retireReplacedBy(this.tx, source.url, firstEntry);

    const isEmpty = entries.length + listing.sources.length === 0;
    const reach = kind === "feed" ? (reachOf(entries) ?? source.reach) : undefined;
    const known: Source = { ...source, kind, title, isGuess: false, isEmpty, warning: warnings[0], reach, firstEntry };
    return [this.#recordContents(known, response, entries, leadsOfListing(source, listing), { ttl, gap })];
  }

  /** Sites often serve one feed at several of the usual places. */
  #isAnotherName(): boolean {
    const { sources } = this.crawl;
    const { url, parent = "" } = this.source;
    return sources
      .childrenOf(parent)
      .some((other) => other.url !== url && !other.isGuess && sources.covers(other.url, url));
  }

  #recordContents(
    source: Source,
    { validators, freshFor = 0 }: Fetched,
    entries: ListingEntry[],
    leads: SourceCandidate[],
    { ttl = 0, gap }: { ttl?: number; gap?: CatchUp } = {},
  ): Outcome {
    const newEntries = this.listings.queue(this.tx, { ...source, reach: this.source.reach }, entries);
    // An entry that is known under another link closes a gap too.
    const isOpen = gap && newEntries + gap.pinned.length >= Math.min(entries.length, ENTRIES_A_STEP);
    followLeads(this.tx, this.crawl, source, leads);
    const restFor = Math.max(ttl, Math.min(freshFor, LONGEST_FRESHNESS));
    return this.#succeed(
      { ...source, validators, restFor, areEntriesRemembered: true },
      newEntries,
      isOpen ? gap : undefined,
    );
  }

  #succeed(source: Source, newEntries: number, gap?: CatchUp): Outcome {
    const { revisit } = this.crawl.settings;
    const now = this.crawl.clock();
    const isFirst = source.lastSuccess === undefined;
    const interval = isFirst ? source.interval : nextInterval(source.interval, newEntries > 0, revisit);
    const lastChange = newEntries > 0 ? now : source.lastChange;
    const polled = { ...afterSuccess(this.tx, this.crawl, source), interval, lastChange };
    this.crawl.sources.put(
      this.tx,
      gap
        ? followGap(this.tx, this.crawl, { ...polled, interval: intervalAfterGap(interval, revisit) }, gap)
        : { ...polled, dueAt: now + waitBeforePoll(polled, now, revisit) },
    );
    this.crawl.corpus.counters.add(this.tx, "polls", newEntries > 0 ? "changed" : "unchanged");
    return { kind: "listed", url: source.url, newEntries };
  }

  #fail(failure: PollFailure): Outcome[] {
    const { source } = this;
    const { sources } = this.crawl;
    const { counters } = this.crawl.corpus;
    const { reason, message, isLasting } = failure;
    if (source.isGuess && (isLasting || reason === "not-a-listing" || source.failures + 1 >= FAILURES_OF_A_GUESS)) {
      sources.retire(this.tx, { ...source, lastError: message });
      return [];
    }
    sources.put(this.tx, afterFailure(this.tx, this.crawl, source, failure));
    if (source.isGuess) return [];
    counters.add(this.tx, "polls", "failed");
    return [recordProblem(this.tx, this.crawl, { kind: "failed", where: source.url, reason, message })];
  }
}

function reachOf(entries: ListingEntry[]): Source["reach"] {
  const dates = entries.flatMap(({ published }) => published ?? []).sort((a, b) => a - b);
  const [oldest, newest] = [dates[0], dates.at(-1)];
  return oldest === undefined || newest === undefined ? undefined : [oldest, newest];
}
