import { isoTime } from "../../core/time.js";
import type { Affair } from "../../stages/stories/affairs/affairs.js";
import { type Citation, cite, placedRevision } from "../../stages/stories/citation.js";
import type { Stance } from "../../stages/stories/stances.js";
import { type Account, accountOf } from "../../stages/topics/developments/account.js";
import { newsIn } from "../../stages/topics/developments/news.js";
import {
  type AffairRef,
  affairRef,
  cursorOf,
  DEFAULT_STORY_LIMIT,
  type PageOptions,
  positionOf,
  storyWith,
} from "./stories.js";
import type { Reads } from "./views.js";

/** A story's developments are looked for among this many of its reports, spread over its time. */
const REPORTS = { searched: 500, read: 16 };
/** So that a rare filter cannot hold up the monitor that serves the page. */
const MOST_SKIPPED = 1000;
const HEADLINES_SEARCHED = 4;
/** An affair is about a topic if this share of its stories match it, going by a few reports of a few stories. */
const ON_TOPIC = { share: 0.25, stories: 24, reports: 4 };

export interface AffairSummary extends AffairRef {
  /** The dates of its first and its latest report. */
  began: string;
  updated: string;
  /** The story that began last. */
  latest?: { story: string; title: string };
  stance?: Stance;
  /** The name is the user's own. */
  isNamed: boolean;
}

export interface AffairOptions extends PageOptions {
  /** Only affairs with at least this many stories. */
  minStories?: number;
  /** Only affairs whose name, or one of a few headlines, has these words. A page may then be short, or empty, and still have a `next`. */
  name?: string;
  /** Only affairs of which a quarter of the stories match this topic. */
  topic?: string;
  /** By default the one with the latest activity. */
  first?: "latest" | "largest";
}

export interface TimelineOptions extends PageOptions {
  /** By default the earliest story comes first. */
  latestFirst?: boolean;
  /** Only stories with at least this many independent sources. */
  minSources?: number;
}

/** A story as its first report tells it, and the later reports that had news. */
export interface AffairStory extends Citation {
  story: string;
  sources: number;
  reports: number;
  developments: (Citation & { what: string; passage: string })[];
}

export function listAffairs(
  views: Reads<"stories" | "matches">,
  { limit = DEFAULT_STORY_LIMIT, cursor, minStories = 1, name = "", topic, first }: AffairOptions = {},
): { affairs: AffairSummary[]; next?: string } {
  const words = name.toLowerCase().split(/\s+/).filter(Boolean);
  const affairs: AffairSummary[] = [];
  let skipped = 0;
  const [from, isBySize] = [positionOf(cursor), first === "largest"];
  for (const affair of isBySize ? views.stories.affairs.largest(from) : views.stories.affairs.newest(from)) {
    if (affairs.length >= limit || skipped >= MOST_SKIPPED)
      return { affairs, next: cursorOf([isBySize ? affair.stories : affair.updated, affair.id]) };
    const isWanted =
      affair.stories >= minStories &&
      (topic === undefined || isAbout(views, affair, topic)) &&
      (words.length === 0 || hasWords(views, affair, words));
    if (isWanted) affairs.push(summarise(views, affair));
    else skipped++;
  }
  return { affairs };
}

export function affairSummary(views: Reads<"stories">, id: string): AffairSummary | undefined {
  const affair = affairWith(views, id);
  return affair && summarise(views, affair);
}

/** An affair's stories in order of time. An unknown affair has none. */
export function affairTimeline(
  views: Reads<"stories">,
  id: string,
  { limit = DEFAULT_STORY_LIMIT, cursor, latestFirst = false, minSources = 1 }: TimelineOptions = {},
): { stories: AffairStory[]; next?: string } {
  const affair = affairWith(views, id);
  const places = affair
    ? views.stories.affairs.timeline(affair.id, { from: positionOf(cursor), reverse: latestFirst })
    : [];
  const stories: AffairStory[] = [];
  for (const place of places) {
    if ((views.stories.get(place[1])?.sources ?? 0) < minSources) continue;
    if (stories.length === limit) return { stories, next: cursorOf(place) };
    const story = affairStory(views, String(place[1]));
    if (story) stories.push(story);
  }
  return { stories };
}

/** The number of an affair that was merged into another gives that one. */
export function affairWith({ stories: { affairs } }: Reads<"stories">, id: string): Affair | undefined {
  return /^\d{1,15}$/.test(id) ? affairs.get(affairs.successors.resolve(Number(id))) : undefined;
}

export function titleOf(views: Reads<"stories">, story: number): string {
  const [first] = views.stories.timelines.reportsOf(views.stories.resolve(story), 1);
  return (first && cite(views, first)?.title) ?? "";
}

function hasWords(views: Reads<"stories">, affair: Affair, words: string[]): boolean {
  const headlines = views.stories.affairs
    .someStoriesOf(affair.id, HEADLINES_SEARCHED)
    .map((story) => titleOf(views, story));
  return [affairRef(views, affair).name, ...headlines].some((text) =>
    words.every((word) => text.toLowerCase().includes(word)),
  );
}

function isAbout({ stories, matches }: Reads<"stories" | "matches">, { id }: Affair, topic: string): boolean {
  const some = stories.affairs.someStoriesOf(id, ON_TOPIC.stories);
  const matching = some.filter((story) =>
    stories.timelines.reportsOf(story, ON_TOPIC.reports).some(({ document }) => matches.get(document, topic)),
  );
  return matching.length > 0 && matching.length >= ON_TOPIC.share * some.length;
}

function summarise(views: Reads<"stories">, affair: Affair): AffairSummary {
  const { affairs, stances } = views.stories;
  const [[began] = [affair.updated]] = affairs.timeline(affair.id, { limit: 1 });
  const [last] = affairs.timeline(affair.id, { limit: 1, reverse: true });
  return {
    ...affairRef(views, affair),
    began: isoTime(began),
    updated: isoTime(affair.updated),
    latest: last && { story: String(last[1]), title: titleOf(views, last[1]) },
    stance: stances.get({ kind: "affair", id: affair.id })?.stance,
    isNamed: affair.name !== undefined,
  };
}

/** Developments are found as alerts are, but for any story: whether or not a topic matches it. */
function affairStory(views: Reads<"stories">, id: string): AffairStory | undefined {
  const story = storyWith(views, id);
  const all = story ? views.stories.timelines.reportsOf(story.id, REPORTS.searched) : [];
  const first = all[0] && cite(views, all[0]);
  if (!story || !first) return undefined;
  const told: Account[] = [];
  const developments: AffairStory["developments"] = [];
  for (const member of all.length > 1 ? all.filter((_, at) => at % Math.ceil(all.length / REPORTS.read) === 0) : []) {
    const revision = placedRevision(views, member);
    if (!revision) continue;
    const account = accountOf(views.corpus.read(revision));
    const news = told.length > 0 ? newsIn(account, told, []) : undefined;
    const citation = news && cite(views, member);
    if (citation) developments.push({ ...citation, what: news.what, passage: news.passage });
    if (news || told.length === 0) told.unshift(account);
  }
  return { ...first, story: id, sources: story.sources, reports: story.reports, developments };
}
