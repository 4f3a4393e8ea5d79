import { setImmediate as nextTurn } from "node:timers/promises";
import { isTimeZone, TimeZone } from "../../core/days.js";
import { UsageError } from "../../core/errors.js";
import { isoTime } from "../../core/time.js";
import { Query } from "../../text/query/query.js";
import { spellOut } from "../../text/query/spell-out.js";
import { type Snippet, snippet } from "../../text/terms/snippet.js";
import type { Settings } from "../config/settings.js";
import { type Candidate, findByQuery } from "./find-by-query.js";
import { documentsNamed } from "./meant-address.js";
import { type Card, cardOf } from "./search-cards.js";
import { type FacetCounts, Facets, labelsOf, type SearchFilters, topicsOf } from "./search-facets.js";
import type { Reads } from "./views.js";

export const DEFAULT_SEARCH_LIMIT = 10;
export const SEARCH_ORDERS = ["best", "newest"] as const;
/** A running monitor gets a turn after this many milliseconds of searching. */
const TURN = 10;

export interface SearchOptions extends SearchFilters {
  limit?: number;
  /** How many results to skip. */
  offset?: number;
  /** By default the best come first, or without words the newest. */
  sort?: (typeof SEARCH_ORDERS)[number];
  /** Whose days `from` and `to` are, such as Europe/Berlin. By default this machine's. */
  timeZone?: string;
}

interface PageOptions extends SearchOptions {
  /** Whether to go through all results, for `total` and `facets`. */
  counts?: boolean;
  /** Leaves out the documents that came after this revision, which would shift the pages. */
  asOf?: number;
  signal?: AbortSignal;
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

/** How the words were read. */
export interface QueryReading {
  kind: "description" | "query" | "address";
  text: string;
  /** The words that match only with their capitals. */
  asWritten: string[];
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

type Views = Reads<"ontology" | "matches">;
type Candidates = AsyncIterable<Candidate> | Iterable<Candidate>;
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
  const { limit = DEFAULT_SEARCH_LIMIT, offset = 0, asOf = Number.POSITIVE_INFINITY, counts, sort, signal } = options;
  const zone = zoneNamed(options.timeZone);
  const facets = new Facets(views, settings, options, zone);
  const isListing = words.trim() === "" && (facets.hasFilter || sort === "newest");
  const { candidates, reading } = isListing ? { candidates: everything(views) } : candidatesOf(views, settings, words);

  const isWanted = (card: Card): boolean => card.document <= asOf && (counts || facets.admit(card));
  const wanted = withCards(views, paced(candidates, signal), isWanted);
  const ordered = isListing || sort === "newest" ? paced(await newestFirst(wanted, zone), signal) : wanted;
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

function zoneNamed(name: string | undefined): TimeZone {
  if (name === undefined || isTimeZone(name)) return new TimeZone(name);
  throw new UsageError("bad-time-zone", `"${name}" is not a time zone: write it as Europe/Berlin or UTC`);
}

function candidatesOf(
  { corpus }: Views,
  settings: Settings,
  words: string,
): { candidates: Candidates; reading?: QueryReading } {
  // A bare domain is also a name that texts mention, and so is an address in quotes.
  const named =
    words.includes("/") && !/^\s*["“]/.test(words) ? [...documentsNamed(corpus.documents, words).values()] : [];
  if (named.length > 0) {
    const reading: QueryReading = { kind: "address", text: named.map(({ url }) => url).join(" "), asWritten: [] };
    return { candidates: named.map(({ revision }) => unranked(revision)), reading };
  }
  const query = new Query(words, settings.terms);
  const languages = corpus.index.languages();
  const problem = query.problem(languages);
  if (problem) throw new UsageError("empty-query", problem);
  const condition = [...languages, "en"].map((language) => query.conditionIn(language)).find(Boolean);
  const kind = query.isPlain ? "description" : "query";
  return {
    candidates: findByQuery(corpus, query),
    reading: condition && { kind, text: spellOut(condition), asWritten: query.asWritten },
  };
}

function* everything({ corpus: { index } }: Views): Generator<Candidate> {
  for (const language of index.languages())
    for (const revision of index.revisionsIn(language)) yield unranked(revision);
}

function unranked(revision: number): Candidate {
  return { revision, score: 0, isResult: () => true, matched: () => [] };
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

/** With pauses that let a running monitor do its work. It ends early if nobody waits for the answer. */
async function* paced<T>(items: AsyncIterable<T> | Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let turnEnds = performance.now() + TURN;
  for await (const item of items) {
    yield item;
    if (performance.now() < turnEnds) continue;
    await nextTurn();
    if (signal?.aborted) return;
    turnEnds = performance.now() + TURN;
  }
}

async function newestFirst(all: AsyncIterable<Found>, zone: TimeZone): Promise<Found[]> {
  const dated: { found: Found; wallTime: number }[] = [];
  for await (const found of all) dated.push({ found, wallTime: zone.wallTimeOf(found[1].date) });
  dated.sort((a, b) => b.wallTime - a.wallTime || b.found[1].revision - a.found[1].revision);
  return dated.map(({ found }) => found);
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
