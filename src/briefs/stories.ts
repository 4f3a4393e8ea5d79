import { TimeZone } from "../core/days.js";
import { shorten } from "../core/text.js";
import { isoTime } from "../core/time.js";
import { siteOf, webUrl } from "../core/url.js";
import type { Revision } from "../corpus/journal.js";
import type { StoryPlace } from "../stages/stories/story.js";
import type { StoryTables } from "../stages/stories/view.js";
import type { Query } from "../text/query/query.js";
import type { BriefReport, BriefStory } from "./brief.js";
import { foldRepeats } from "./repeats.js";
import { summarise } from "./summary/summarise.js";

/** More reports than this change a summary little. */
const REPORTS_READ = 12;
const LONGEST_TITLE = 200;

export interface Telling {
  /** How many stories to tell. The rest are counted. */
  limit?: number;
  /** How many of the weightiest to pass over, for a later page. */
  offset?: number;
  /** Whose days the dates are. By default this machine's. */
  zone?: TimeZone;
  /** From 0 to 1. It orders the stories that are reported equally widely. */
  scoreOf?: (document: number) => number;
  /** Why the reader is shown these stories. A summary opens with that, if a report does. */
  query?: Query;
}

export interface ToldStories {
  stories: BriefStory[];
  /** How many stories are not told. */
  more: number;
  /** How many reports and independent sources all of the stories have, told or not. */
  reports: number;
  sources: number;
}

/** A document with its place in its story. */
type Report = StoryPlace & { revision: Revision };

interface Weighed {
  story: number;
  /** In order of time. */
  places: StoryPlace[];
  originals: StoryPlace[];
  weight: number;
  latest: number;
}

/** Sorts documents into their stories and tells the weightiest. Only these documents decide a story's weight and summary. */
export function tellStories(tables: StoryTables, documents: Iterable<number>, telling: Telling = {}): ToldStories {
  const { limit = Number.POSITIVE_INFINITY, offset = 0, zone = new TimeZone(), scoreOf = (): number => 0 } = telling;
  const byStory = new Map<number, StoryPlace[]>();
  for (const document of new Set(documents)) {
    const place = tables.stories.timelines.memberOf(document);
    if (place) byStory.get(place.story)?.push(place) ?? byStory.set(place.story, [place]);
  }
  const rank = (groups: StoryPlace[][]): Weighed[] =>
    groups.map((places) => weigh(tables, places, scoreOf)).sort((a, b) => b.weight - a.weight || b.latest - a.latest);
  const ranked = rank(foldRepeats(tables, rank([...byStory.values()])));
  const told = ranked.slice(offset, offset + limit);
  return {
    stories: told.flatMap((story) => tell(tables, story, zone, telling.query) ?? []),
    more: ranked.length - told.length,
    reports: ranked.reduce((sum, { places }) => sum + places.length, 0),
    sources: sourcesOf(ranked.flatMap(({ originals }) => originals)),
  };
}

/** The first of `unsorted` gives the story its number. */
function weigh(tables: StoryTables, unsorted: StoryPlace[], scoreOf: (document: number) => number): Weighed {
  const places = unsorted.toSorted(byTime);
  const originals = originalsAmong(tables, places);
  const score = places.reduce((best, { document }) => Math.max(best, scoreOf(document)), 0);
  const weight = weightOf(places, originals) + score / 4;
  return { story: unsorted[0]?.story ?? 0, places, originals, weight, latest: places.at(-1)?.time ?? 0 };
}

function byTime(a: StoryPlace, b: StoryPlace): number {
  return a.time - b.time || a.document - b.document;
}

/** One document for each wording: its maker's if that is among them, or else the earliest. */
function originalsAmong({ stories }: StoryTables, places: StoryPlace[]): StoryPlace[] {
  const byText = new Map<number, StoryPlace>();
  for (const place of places) {
    if (!byText.has(place.text) || stories.originalOf(place.document) === undefined) byText.set(place.text, place);
  }
  return [...byText.values()].sort(byTime);
}

function sourcesOf(originals: StoryPlace[]): number {
  return new Set(originals.map(({ source }) => source)).size;
}

/** Independent sources decide. Follow-ups and reprints, however many, add less than one more source would. */
function weightOf(places: StoryPlace[], originals: StoryPlace[]): number {
  const sources = sourcesOf(originals);
  const further = originals.length - sources + (places.length - originals.length) / 2;
  return sources + (0.75 * further) / (further + 1);
}

function tell(
  tables: StoryTables,
  { story, places, originals }: Weighed,
  zone: TimeZone,
  query: Query | undefined,
): BriefStory | undefined {
  const { documents, journal } = tables.corpus;
  const reports = places.flatMap((place): Report[] => {
    const revision = journal.get(documents.get(place.document)?.revision ?? 0);
    return revision ? [{ ...place, revision }] : [];
  });
  const [first, last] = [reports[0], reports.at(-1)];
  if (!first || !last) return undefined;
  const isOriginal = new Set(originals.map(({ document }) => document));
  const texts = sample(reports.filter(({ document }) => isOriginal.has(document))).map(({ revision, source, time }) => {
    return { ...revision, source, time, text: documents.textOf(revision.revision) };
  });
  const [from, to] = [zone.dayOf(first.time), zone.dayOf(last.time)];
  const began = zone.dayOf(tables.stories.timelines.reportsOf(story, 1)[0]?.time ?? first.time);
  const { title, language, summary } = summarise(texts, query);
  return {
    story: String(story),
    title,
    language,
    from,
    to,
    ...(began < from && { began }),
    sources: sourcesOf(originals),
    summary,
    reports: reports.map((report) => cite(report, !isOriginal.has(report.document))),
  };
}

/** Each source's latest report before anybody's second: a later one knows more. They stay in order of time. */
function sample(reports: Report[]): Report[] {
  const taken = new Map<string, number>();
  const turns = reports.toReversed().map((report) => {
    const turn = taken.get(report.source) ?? 0;
    taken.set(report.source, turn + 1);
    return { report, turn };
  });
  const chosen = turns.sort((a, b) => a.turn - b.turn).slice(0, REPORTS_READ);
  return chosen.map(({ report }) => report).sort(byTime);
}

function cite({ revision: { url, title }, time }: Report, isCopy: boolean): BriefReport {
  // A file has no site, and its folder is nothing to tell the reader.
  const source = webUrl(url) ? siteOf(url) : (url.split("/").at(-1) ?? url);
  return { url, title: shorten(title, LONGEST_TITLE), source, date: isoTime(time), ...(isCopy && { isCopy }) };
}
