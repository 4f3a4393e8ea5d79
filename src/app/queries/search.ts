import { isTimeZone, TimeZone } from "../../core/days.js";
import { UsageError } from "../../core/errors.js";
import { isoTime } from "../../core/time.js";
import { type Snippet, snippet } from "../../text/terms/snippet.js";
import type { Settings } from "../config/settings.js";
import { type DocumentRecord, documentRecord } from "./documents.js";
import type { Candidate } from "./find-by-query.js";
import { paced } from "./paced.js";
import { type Candidates, candidatesOf, everything, oldestFirst, type QueryReading } from "./search-candidates.js";
import { type Card, cardOf } from "./search-cards.js";
import { type FacetCounts, Facets, labelsOf, type SearchFilters, topicsOf } from "./search-facets.js";
import type { Reads } from "./views.js";

export const DEFAULT_SEARCH_LIMIT = 10;
export const SEARCH_ORDERS = ["best", "newest"] as const;

/** Which documents are meant, beside the words. */
export interface SearchScope extends SearchFilters {
  /** Whose days `from` and `to` are, such as Europe/Berlin. By default this machine's. */
  timeZone?: string;
  /** Ends the work early. */
  signal?: AbortSignal;
}

export interface SearchOptions extends SearchScope {
  limit?: number;
  /** How many results to skip. */
  offset?: number;
  /** By default the best come first, or without words the newest. */
  sort?: (typeof SEARCH_ORDERS)[number];
}

interface PageOptions extends SearchOptions {
  /** Whether to go through all results, for `total` and `facets`. */
  counts?: boolean;
  /** Leaves out the documents that came after this revision, which would shift the pages. */
  asOf?: number;
}

export interface SearchHit {
  url: string;
  title: string;
  /** The cosine of query and document; 0 without words. */
  score: number;
  /** When it was published, or else when it was seen. */
  date: string;
  /** That date's day in the search's time zone. */
  day: string;
  source: string;
  topics: string[];
  labels: string[];
  snippet: string;
  /** Where the matching words stand in the snippet. */
  highlights: Snippet["highlights"];
  /** The terms that matched. */
  terms: string[];
}

export interface SearchPage {
  hits: SearchHit[];
  reading?: QueryReading;
  /** How many results there are; at least, unless `isTotalExact`. */
  total: number;
  isTotalExact: boolean;
  /** Empty without `counts`. */
  facets: FacetCounts;
  timeZone: string;
}

type Views = Reads<"ontology" | "matches" | "lists">;
type Found = [candidate: Candidate, card: Card];

/** The paper's item query: stored documents by words, best first. With a filter and no words, the newest come first. */
export async function searchDocuments(
  views: Views,
  settings: Settings,
  words: string,
  options: SearchOptions,
): Promise<SearchHit[]> {
  return (await searchPage(views, settings, words, options)).hits;
}

/** The same, with how the words were read, a total and facets. */
export async function searchPage(
  views: Views,
  settings: Settings,
  words: string,
  options: PageOptions,
): Promise<SearchPage> {
  const { limit = DEFAULT_SEARCH_LIMIT, offset = 0, asOf = Number.POSITIVE_INFINITY, counts } = options;
  const zone = zoneNamed(options.timeZone);
  const facets = new Facets(views, settings, options, zone);
  const isWanted = (card: Card): boolean => card.document <= asOf && (counts || facets.admit(card));
  const { ordered, reading } = inOrder(views, settings, words, { ...options, zone, facets, isWanted });
  const hits: SearchHit[] = [];
  let total = 0;
  for await (const [candidate, card] of ordered) {
    if (!(counts ? facets.count(card, candidate.isResult) : candidate.isResult())) continue;
    if (++total > offset + limit && !counts) break;
    if (total > offset && total <= offset + limit) hits.push(...hitOf(views, [candidate, card], zone));
  }
  const isTotalExact = counts || total <= offset + limit;
  return { hits, reading, total, isTotalExact, facets: facets.counts, timeZone: zone.name };
}

/** Every hit of a search, or those within `offset` and `limit`, as fast as they are read. A bad filter is refused at once. */
export function searchHits(
  views: Views,
  settings: Settings,
  words: string,
  options: SearchOptions,
): AsyncGenerator<SearchHit> {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = options;
  const zone = zoneNamed(options.timeZone);
  const facets = new Facets(views, settings, options, zone);
  const { ordered } = inOrder(views, settings, words, {
    ...options,
    zone,
    facets,
    isWanted: (card) => facets.admit(card),
  });
  async function* hits(): AsyncGenerator<SearchHit> {
    let count = 0;
    for await (const found of ordered) {
      if (found[0].isResult() && ++count > offset) yield* hitOf(views, found, zone);
      if (count >= offset + limit) return;
    }
  }
  return hits();
}

/** The cards of a search's results. Without words, those of all documents that pass the filters, the first stored first. */
export function searchCards(views: Views, settings: Settings, words: string, scope: SearchScope): AsyncGenerator<Card> {
  const facets = new Facets(views, settings, scope, zoneNamed(scope.timeZone));
  const candidates = words.trim() === "" ? oldestFirst(views) : candidatesOf(views, settings, words).candidates;
  async function* cards(): AsyncGenerator<Card> {
    for await (const { revision, isResult } of paced(candidates, scope.signal)) {
      const card = cardOf(views, revision);
      if (card && facets.admit(card) && isResult()) yield card;
    }
  }
  return cards();
}

/** The same documents, whole. */
export function documentRecords(
  views: Views & Reads<"misses" | "stories">,
  settings: Settings,
  words: string,
  scope: SearchScope,
): AsyncGenerator<DocumentRecord> {
  const cards = searchCards(views, settings, words, scope);
  async function* records(): AsyncGenerator<DocumentRecord> {
    for await (const card of cards) {
      const document = views.corpus.documents.get(card.document);
      const record = document && documentRecord(views, document);
      if (record) yield record;
    }
  }
  return records();
}

function inOrder(
  views: Views,
  settings: Settings,
  words: string,
  {
    sort,
    signal,
    zone,
    facets,
    isWanted,
  }: SearchOptions & { zone: TimeZone; facets: Facets; isWanted(card: Card): boolean },
): { ordered: AsyncIterable<Found>; reading?: QueryReading } {
  const isListing = words.trim() === "" && (facets.hasFilter || sort === "newest");
  const { candidates, reading } = isListing ? { candidates: everything(views) } : candidatesOf(views, settings, words);
  const wanted = withCards(views, paced(candidates, signal), isWanted);
  return { ordered: isListing || sort === "newest" ? newestFirst(wanted, zone, signal) : wanted, reading };
}

export function zoneNamed(name: string | undefined): TimeZone {
  if (name === undefined || isTimeZone(name)) return new TimeZone(name);
  throw new UsageError("bad-time-zone", `"${name}" is not a time zone: write it as Europe/Berlin or UTC`);
}

async function* withCards(
  views: Views,
  candidates: Candidates,
  isWanted: (card: Card) => boolean,
): AsyncGenerator<Found> {
  for await (const candidate of candidates) {
    const card = cardOf(views, candidate.revision);
    if (card && isWanted(card)) yield [candidate, card];
  }
}

async function* newestFirst(all: AsyncIterable<Found>, zone: TimeZone, signal?: AbortSignal): AsyncGenerator<Found> {
  const dated: { found: Found; wallTime: number }[] = [];
  for await (const found of all) dated.push({ found, wallTime: zone.wallTimeOf(found[1].date) });
  dated.sort((a, b) => b.wallTime - a.wallTime || b.found[1].revision - a.found[1].revision);
  for await (const { found } of paced(dated, signal)) yield found;
}

/** Nothing if retention has removed it meanwhile. */
function hitOf(views: Views, [{ revision, score, matched }, card]: Found, zone: TimeZone): SearchHit[] {
  const stored = views.corpus.journal.get(revision);
  if (!stored) return [];
  const { url, title, language } = stored;
  const uses = matched();
  const keys = uses.flatMap((use) => use.keys);
  const { text, highlights } = snippet(views.corpus.documents.textOf(revision), language, keys);
  const [date, day, topics, labels] = [
    isoTime(card.date),
    zone.dayOf(card.date),
    topicsOf(views, card),
    labelsOf(views, card),
  ];
  const terms = [...new Set(uses.map(({ written }) => written))];
  return [{ url, title, score, date, day, source: card.source, topics, labels, snippet: text, highlights, terms }];
}
