import { DAY } from "../core/time.js";
import type { DocumentOutcome, Outcome } from "../corpus/outcome.js";
import { recordDocument, type Sighting } from "../corpus/record-document.js";
import type { Fetched } from "../net/outcome.js";
import type { Transaction } from "../store/transaction.js";
import type { AnalysedDocument, Analysis } from "../text/analyse.js";
import type { Listing } from "../text/listings/listing.js";
import { NO_LINKS } from "../text/packed-links.js";
import { addressesOf } from "./addresses.js";
import type { Crawl } from "./crawl.js";
import type { Answer } from "./job.js";
import { describeOrigin } from "./origin.js";
import { recordSetback, type VisitFailure } from "./retries.js";
import { newestFirst } from "./sources/discovery.js";
import { closeEntry } from "./sources/entry-health.js";
import { studyPage } from "./study-page.js";
import { BACKLOG_LANE, type FrontierEntry, isFollowed, isListed, type Target } from "./target.js";
import { wallIn } from "./walls.js";

/** Clocks and time zones explain a date this far ahead. One beyond it is a mistake, not news. */
const FURTHEST_AHEAD = 2 * DAY;
const LISTED_FOR_A_CROSSREF = 500;

/** Commits one visit to a page: its document, its links and its frontier entry. */
export function recordVisit(
  tx: Transaction,
  crawl: Crawl,
  taken: FrontierEntry,
  response: Answer,
  analysis: Analysis | undefined,
): Outcome[] {
  const { frontier, traps } = crawl;
  // A feed may have listed the page while it was being fetched.
  const entry = frontier.get(taken.url) ?? taken;
  const miss = (setback: VisitFailure, standIn?: Analysis, replacesWall?: boolean): Outcome[] => {
    const summary =
      standIn?.kind === "document" ? store(tx, crawl, entry, undefined, standIn, replacesWall) : undefined;
    if (summary) crawl.adoption?.noticeMatch(tx, entry, summary.topics.length > 0);
    return [...(summary ? [summary] : []), ...recordSetback(tx, crawl, entry, setback, summary)];
  };
  if (response.kind === "not-modified") return [];
  if (response.kind !== "fetched") return miss({ ...response, isPassing: response.kind === "failed" }, analysis);
  if (!analysis) return [];

  if (crawl.isWatch && isFollowed(entry.origin)) crawl.linkAllowance.spend(tx, entry.lane, crawl.clock());
  if (analysis.kind === "listing" && !crawl.isWatch) return [recordListing(tx, crawl, entry, analysis.listing)];
  const wall = wallIn(tx, crawl, entry, response, analysis);
  if (!wall) return [recordPage(tx, crawl, entry, response, analysis as AnalysedDocument)];
  if (!isListed(entry.origin)) traps.recordPage(tx, entry.url, undefined);
  // Our own thread's crash says nothing of the page.
  return miss({ ...wall.hindrance, isPassing: wall.hindrance.reason === "internal" }, wall.standIn, wall.isStored);
}

function recordPage(
  tx: Transaction,
  crawl: Crawl,
  entry: FrontierEntry,
  response: Fetched,
  analysis: AnalysedDocument,
): Outcome {
  const { frontier, traps } = crawl;
  const time = crawl.clock();
  const outcome = storedFrontPage(crawl, entry, analysis) ?? store(tx, crawl, entry, response, analysis);
  const result = { state: "fetched", reason: outcome.kind, time } as const;
  for (const url of new Set(addressesOf(entry.url, response))) {
    const known = frontier.get(url);
    frontier.finish(tx, { ...(known ?? entry), url }, result, analysis.ifWall !== undefined);
    if (known && known.status !== "done") closeEntry(tx, crawl, known, "read", result, outcome);
  }
  traps.recordPage(tx, entry.url, analysis.text === "" ? undefined : analysis.fingerprints.shape);

  const { documents, journal } = crawl.corpus;
  const document = documents.get(outcome.document);
  if (!document) return outcome;
  const parent: Target = { ...entry, backlog: backlogOf(entry, analysis, time) };
  const verdicts = studyPage(
    tx,
    crawl,
    parent,
    document,
    response.nofollow ? { ...analysis, links: NO_LINKS } : analysis,
  );
  if (outcome.kind === "added")
    crawl.adoption?.notice(tx, entry, analysis.feeds, verdicts, journal.get(document.revision)?.copyOf !== undefined);
  if (crawl.isWatch) return outcome;
  // Whoever runs a crawl asks about its own topic, not about those of the config.
  const topics = verdicts.filter(({ isMatch }) => isMatch).map(({ focus }) => focus.topic.name);
  return { ...outcome, topics, relevance: verdicts[0]?.score ?? 0 };
}

/** A crawl may start from a feed or sitemap. */
function recordListing(tx: Transaction, crawl: Crawl, entry: FrontierEntry, listing: Listing): Outcome {
  const { frontier, guide } = crawl;
  frontier.finish(tx, entry, { state: "fetched", reason: listing.kind, time: crawl.clock() });
  const promiseOf = guide.promises();
  const all = [...listing.sources, ...listing.entries];
  // A cross-reference looks for recent reports, and may run beside a `watch` that must stay prompt.
  const offers = (crawl.skipsStored ? newestFirst(all).slice(0, LISTED_FOR_A_CROSSREF) : all).map((listed) =>
    frontier.offer(tx, {
      url: listed.url,
      origin: { kind: "listed", source: entry.url, published: listed.published },
      lane: BACKLOG_LANE,
      priority: promiseOf(listed),
      depth: entry.depth + 1,
      misses: 0,
    }),
  );
  return { kind: "listed", url: entry.url, newEntries: offers.filter((offer) => offer === "queued").length };
}

/** A known site's front page is read again only for its links: a new version would report its headlines as an edit. */
function storedFrontPage(
  crawl: Crawl,
  { url, origin }: Target,
  { title }: AnalysedDocument,
): DocumentOutcome | undefined {
  const stored = origin.kind === "source" ? crawl.corpus.documents.find(url) : undefined;
  return stored && { kind: "unchanged", url, document: stored.id, title, relevance: 0, topics: [] };
}

function store(
  tx: Transaction,
  crawl: Crawl,
  entry: Target,
  response: Fetched | undefined,
  page: AnalysedDocument,
  replacesWall?: boolean,
): DocumentOutcome {
  const { origin } = entry;
  const sighting: Sighting = {
    addresses: addressesOf(entry.url, response),
    time: crawl.clock(),
    backlog: backlogOf(entry, page, crawl.clock()),
    isWatched: crawl.isWatch && response !== undefined,
    replacesWall,
    reason: describeOrigin(origin),
  };
  if (origin.kind === "listed" || origin.kind === "searched") sighting.published = origin.published;
  if (origin.kind !== "feed") return recordDocument(tx, crawl, page, sighting);

  const { sources } = crawl;
  return recordDocument(
    tx,
    crawl,
    { ...page, title: page.title || (origin.entry.title ?? "") },
    {
      ...sighting,
      published: origin.entry.published,
      feed: {
        url: origin.source,
        // Notices under one link often have the same words, and none replaces another.
        alsoLists: ({ url, aliases }) => entry.url.includes("#") || sources.feedLists(origin.source, [url, ...aliases]),
      },
    },
  );
}

function backlogOf(
  { backlog, backlogUntil = 0, origin }: Target,
  page: AnalysedDocument,
  now: number,
): Target["backlog"] {
  const published = page.published ?? (origin.kind === "searched" ? origin.published : undefined) ?? 0;
  return backlog === "behind" && published > backlogUntil && published < now + FURTHEST_AHEAD ? undefined : backlog;
}
