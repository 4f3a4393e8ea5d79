import { dayAt, type TimeZone } from "../../../core/days.js";
import { UsageError } from "../../../core/errors.js";
import { fileUnder } from "../../../core/multimap.js";
import { DAY } from "../../../core/time.js";
import { RemovedDays } from "../../../corpus/retention/removed-days.js";
import { compareText } from "../../../stages/ontology/label.js";
import type { Settings } from "../../config/settings.js";
import { type ListMember, membersOf } from "../list-members.js";
import { paced } from "../paced.js";
import { type SearchScope, searchCards, zoneNamed } from "../search.js";
import type { Card } from "../search-cards.js";
import { topicsOf } from "../search-facets.js";
import { boundsOf } from "../search-period.js";
import type { Reads } from "../views.js";
import { type Days, periodAround, periodsOver, UNITS, type Unit, usualStart } from "./periods.js";

export const DIMENSIONS = ["topic", "source", "member"] as const;
export type Dimension = (typeof DIMENSIONS)[number];
export const DEFAULT_SERIES = 8;

export interface CoverageOptions extends SearchScope {
  /** By default by topic. */
  by?: Dimension;
  /** By default a week, which begins on Monday. */
  per?: Unit;
  /** How many of the largest series to give. */
  limit?: number;
}

export interface CoveragePeriod {
  /** Its first and last day. A search from one to the other finds what was counted. */
  from: string;
  to: string;
  /** All that pass the filters, in a series or not. */
  documents: number;
  /** False if the store has no document of these days, whatever the filters. Nothing is then known of their coverage. */
  hasData: boolean;
  /** It is cut short by the dates that were asked for, or is not over, or the store ends within it. */
  isPartial: boolean;
  /** Set if retention has removed documents of these days. Its counts are then too low, or say nothing. */
  retention?: "thinned" | "emptied";
}

export interface CoverageSeries {
  name: string;
  total: number;
  /** Of all periods together. */
  share: number;
  /** One for each period. A count is null where the period has no data, and a share where the whole is 0. */
  counts: (number | null)[];
  shares: (number | null)[];
}

/** A topic's or source's share is of the period's documents. A member's is its share of voice: of all the members' counts. */
export interface Coverage {
  by: Dimension;
  per: Unit;
  timeZone: string;
  periods: CoveragePeriod[];
  /** The largest first. */
  series: CoverageSeries[];
  /** How many series are past the limit. */
  more: number;
  /** How many documents are dated before or after the periods, where no date was given to leave them out. */
  outside: number;
}

type Views = Reads<"ontology" | "matches" | "lists">;
/** Documents by day. */
type Tally = Map<number, number>;

/** Counts what a search with the same words and filters finds, so the two always agree. Nothing is stored for it. */
export async function coverageOf(
  views: Views,
  settings: Settings,
  words: string,
  options: CoverageOptions,
): Promise<Coverage> {
  const { by = "topic", per = "week", limit = DEFAULT_SERIES } = options;
  if (!DIMENSIONS.includes(by) || !UNITS.includes(per))
    throw new UsageError("bad-coverage", `count by ${DIMENSIONS.join(", ")}, and per ${UNITS.join(", ")}`);
  // A point's search has the series as its filter of that kind, in the place of this one.
  if (options[by] !== undefined)
    throw new UsageError("bad-coverage", `a count by ${by} cannot be narrowed to one ${by}: count by something else`);
  const zone = zoneNamed(options.timeZone);
  const asked = askedDays(options, zone);
  const [from, to] = [asked.first, asked.last].map((day) => (Number.isFinite(day) ? dayAt(day * DAY) : undefined));
  const cards = searchCards(views, settings, words, {
    ...options,
    from,
    to,
    ...(by === "member" && { list: undefined, names: undefined }),
  });
  const { all, named } = await tally(views, settings, cards, { ...options, by, zone });

  const removed = new RemovedDays(views.corpus);
  const lostDays = new Set(removed.dates().map((date) => dayOf(date, zone)));
  const { undatedUntil } = removed;
  const lostUntil =
    undatedUntil === undefined ? Number.NEGATIVE_INFINITY : dayOf(Math.min(undatedUntil, Date.now()), zone);
  const today = dayOf(Date.now(), zone);
  const latest = dayOf(views.corpus.clock.now ?? Date.now(), zone);
  const spans = periodsOver(rangeOf(asked, [...all.keys(), ...lostDays], { latest, today, per }), per);
  const isFiltered = Boolean(words.trim() || options.topic || options.label || options.source || options.member);
  const stored = isFiltered
    ? await storedDays(
        views,
        settings,
        spans.filter((span) => sumOver(span, all) === 0),
        { ...options, zone },
      )
    : all;
  const periods = spans.map((span): CoveragePeriod => {
    const [documents, whole] = [sumOver(span, all), periodAround(span.first, per)];
    const hasData = documents > 0 || sumOver(span, stored) > 0;
    const hasLost = span.first <= lostUntil || daysOf(span).some((day) => lostDays.has(day));
    return {
      from: dayAt(span.first * DAY),
      to: dayAt(span.last * DAY),
      documents,
      hasData,
      isPartial:
        span.first > whole.first ||
        span.last < whole.last ||
        span.last >= today ||
        (span.first <= latest && latest < span.last),
      retention: hasLost ? (hasData ? "thinned" : "emptied") : undefined,
    };
  });
  const series = await seriesOf(named, spans, periods, { by, limit });
  const outside = sum([...all.values()]) - sum(periods.map(({ documents }) => documents));
  return { by, per, timeZone: zone.name, periods, series, more: named.size - series.length, outside };
}

/** A row for each period and series. */
export function* coverageRows({ by, periods, series }: Coverage): Generator<object> {
  for (const [at, { from, to, documents, ...state }] of periods.entries()) {
    for (const { name, counts, shares } of series)
      yield {
        from,
        to,
        [by]: name,
        count: counts[at],
        share: shares[at],
        documents: state.hasData ? documents : null,
        ...state,
      };
  }
}

async function tally(
  views: Views,
  settings: Settings,
  cards: AsyncIterable<Card>,
  { by, list, names, zone, signal }: CoverageOptions & { zone: TimeZone },
): Promise<{ all: Tally; named: Map<string, Tally> }> {
  const members = by === "member" ? membersOf(views, settings, { list, names }) : [];
  const known = by === "topic" ? Object.keys(settings.topics) : members.map(({ name }) => name);
  const named = new Map(known.map((name): [string, Tally] => [name, new Map()]));
  const all: Tally = new Map();
  const count = (name: string, day: number): void => void named.set(name, increased(named.get(name), day));
  const days = new Map<number, number>();
  for await (const card of cards) {
    const day = dayOf(card.date, zone);
    increased(all, day);
    if (by === "member") days.set(card.revision, day);
    else for (const name of by === "topic" ? topicsOf(views, card) : [card.source]) count(name, day);
  }
  // By document rather than by member, so that a text which names several is unpacked once.
  const suspects = new Map<number, ListMember[]>();
  for await (const member of paced(members, signal)) {
    for (const revision of member.candidates) if (days.has(revision)) fileUnder(suspects, revision, member);
  }
  for await (const [revision, some] of paced(suspects, signal)) {
    for (const member of some) if (member.isNamedIn(revision)) count(member.name, days.get(revision) as number);
  }
  return { all, named };
}

/** Tells a quiet period from one without data. It reads no further once each of these has a document. */
async function storedDays(
  views: Views,
  settings: Settings,
  spans: Days[],
  { zone, signal }: CoverageOptions & { zone: TimeZone },
): Promise<Tally> {
  const open = new Map(spans.flatMap((span) => daysOf(span).map((day): [number, Days] => [day, span])));
  const stored: Tally = new Map();
  for await (const { date } of searchCards(views, settings, "", { signal })) {
    if (open.size === 0) break;
    const span = open.get(dayOf(date, zone));
    if (!span) continue;
    increased(stored, span.first);
    for (const day of daysOf(span)) open.delete(day);
  }
  return stored;
}

/** An end that is not given is infinite. One with a time of day is included whole. */
function askedDays({ from, to }: SearchScope, zone: TimeZone): Days {
  const first = from === undefined ? Number.NEGATIVE_INFINITY : boundsOf(from, zone)[0].wallTime;
  const last = to === undefined ? Number.POSITIVE_INFINITY : boundsOf(to, zone)[1].wallTime;
  return { first: Math.floor(first / DAY), last: Math.floor(last / DAY) };
}

/** An end that was not given follows the documents, but not a stray date in the future or the far past. */
function rangeOf(
  asked: Days,
  days: number[],
  { latest, today, per }: { latest: number; today: number; per: Unit },
): Days {
  const newest = days.reduce((last, day) => (day > last && day <= today ? day : last), Math.max(latest, asked.first));
  const last = Number.isFinite(asked.last) ? asked.last : periodAround(newest, per).last;
  if (Number.isFinite(asked.first)) return { first: asked.first, last };
  const earliest = usualStart(last, per);
  const oldest = days.reduce((first, day) => (day < first && day >= earliest ? day : first), last);
  return { first: periodAround(oldest, per).first, last };
}

async function seriesOf(
  named: Map<string, Tally>,
  spans: Days[],
  periods: CoveragePeriod[],
  { by, limit }: { by: Dimension; limit: number },
): Promise<CoverageSeries[]> {
  const [first = 0, last = 0] = [spans[0]?.first, spans.at(-1)?.last];
  const ranked = Array.from(named, ([name, days]) => {
    return { name, days, total: sum(Array.from(days, ([day, count]) => (day >= first && day <= last ? count : 0))) };
  }).sort((a, b) => b.total - a.total || compareText(a.name, b.name));
  const wholes = spans.map((span, at) =>
    by === "member" ? sum(ranked.map(({ days }) => sumOver(span, days))) : (periods[at]?.documents ?? 0),
  );
  const series: CoverageSeries[] = [];
  for await (const { name, days, total } of paced(ranked.slice(0, limit))) {
    const counts = spans.map((span, at) => (periods[at]?.hasData ? sumOver(span, days) : null));
    const shares = counts.map((count, at) => shareOf(count ?? 0, wholes[at] ?? 0));
    series.push({ name, total, share: shareOf(total, sum(wholes)) ?? 0, counts, shares });
  }
  return series;
}

function dayOf(date: number, zone: TimeZone): number {
  return Math.floor(zone.wallTimeOf(date) / DAY);
}

function daysOf({ first, last }: Days): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function increased(tally: Tally = new Map(), day: number): Tally {
  return tally.set(day, (tally.get(day) ?? 0) + 1);
}

function sumOver({ first, last }: Days, tally: Tally): number {
  let total = 0;
  for (let day = first; day <= last; day++) total += tally.get(day) ?? 0;
  return total;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function shareOf(count: number, whole: number): number | null {
  return whole > 0 ? Number((count / whole).toFixed(6)) : null;
}
