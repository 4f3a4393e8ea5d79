import { UsageError } from "../../core/errors.js";
import { excerptOf } from "../../core/text.js";
import { isoTime, optionalIsoTime } from "../../core/time.js";
import type { Affair } from "../../stages/stories/affairs/affairs.js";
import { nameOf } from "../../stages/stories/affairs/name.js";
import { type Citation, cite, placedRevision } from "../../stages/stories/citation.js";
import { firstAmong, WIDEST_TIE } from "../../stages/stories/first.js";
import type { Matter, Stance } from "../../stages/stories/stances.js";
import type { Position, Story, StoryPlace } from "../../stages/stories/story.js";
import type { Reads } from "./views.js";

export const DEFAULT_STORY_LIMIT = 20;
/** A summary's sources and topics come from this many of the earliest reports. */
const REPORTS_SUMMARISED = 20;
const COPIES_LISTED = 20;
const MOST_TIED = 50;
/** So that a rare topic cannot hold up the monitor that serves the page. */
const MOST_SKIPPED = 1000;

export interface PageOptions {
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
}

interface StoryOptions extends PageOptions {
  /** Only stories with at least this many independent sources. */
  minSources?: number;
  /** Only stories that match this topic. A page may then be short, or empty, and still have a `next`. */
  topic?: string;
}

export interface StorySummary {
  story: string;
  title: string;
  /** The earliest report. */
  first: Citation;
  /** Other sources' reports that may be as early as `first`, since the dates do not tell. */
  tied: Citation[];
  /** The date of the latest report. A copy is no news, so it does not move this. */
  updated: string;
  /** How many independent sources report it. */
  sources: number;
  /** The earliest of them, in order. */
  sourceNames: string[];
  /** Documents that are not copies. */
  reports: number;
  copies: number;
  /** When `story.corroborated` fired. */
  corroborated?: string;
  topics: string[];
  affair?: AffairRef;
  /** Whether the user follows it or has muted it, and whether by itself or through its affair. */
  stance?: { is: Stance; through: Matter["kind"] };
}

export interface AffairRef {
  affair: string;
  name: string;
  stories: number;
}

export interface TimelineEntry extends Citation {
  excerpt: string;
  /** Set for the first report of the story, or for each of those that are tied for first. */
  standing?: "first" | "tied";
  /** The earliest documents that repeat this one. */
  copies: Citation[];
}

/** Latest activity first. A story that grows between two pages moves to the top, and is never given twice. */
export function listStories(
  views: Reads<"stories" | "matches">,
  { limit = DEFAULT_STORY_LIMIT, cursor, minSources = 1, topic }: StoryOptions = {},
): { stories: StorySummary[]; next?: string } {
  const stories: StorySummary[] = [];
  let skipped = 0;
  for (const story of views.stories.newest(Math.max(1, minSources), positionOf(cursor))) {
    if (stories.length >= limit || skipped >= MOST_SKIPPED)
      return { stories, next: cursorOf([story.updated, story.id]) };
    const summary = summarise(views, story);
    if (summary && (topic === undefined || summary.topics.includes(topic))) stories.push(summary);
    else skipped++;
  }
  return { stories };
}

export function storySummary(views: Reads<"stories" | "matches">, id: string): StorySummary | undefined {
  const story = storyWith(views, id);
  return story && summarise(views, story);
}

/** A story's reports, earliest first, each with its copies. An unknown story has none. */
export function storyTimeline(
  views: Reads<"stories">,
  id: string,
  { limit = DEFAULT_STORY_LIMIT, cursor }: PageOptions = {},
): { reports: TimelineEntry[]; next?: string } {
  const story = storyWith(views, id);
  const members = story ? views.stories.timelines.reportsOf(story.id, limit + 1, positionOf(cursor)) : [];
  const next = members[limit];
  const earliest = story ? earliestOf(views, story) : [];
  return {
    reports: members.slice(0, limit).flatMap((member) => timelineEntry(views, member, earliest) ?? []),
    next: next && cursorOf([next.time, next.document]),
  };
}

/** The number of a story that was joined to another gives that one. */
export function storyWith({ stories }: Reads<"stories">, id: string): Story | undefined {
  return /^\d{1,15}$/.test(id) ? stories.get(stories.resolve(Number(id))) : undefined;
}

export function affairRef(views: Reads<"stories">, affair: Affair): AffairRef {
  return { affair: String(affair.id), name: nameOf(views, affair), stories: affair.stories };
}

function summarise(views: Reads<"stories" | "matches">, story: Story): StorySummary | undefined {
  const members = views.stories.timelines.reportsOf(story.id, REPORTS_SUMMARISED);
  const [first, ...tied] = earliestOf(views, story);
  if (!first) return undefined;
  const matches = members.flatMap(({ document }) => views.matches.of(document));
  const affair = views.stories.affairs.get(views.stories.affairs.affairOf(story.id) ?? 0);
  const taken = views.stories.stances.of(story.id);
  return {
    story: String(story.id),
    title: first.title,
    first,
    tied,
    updated: isoTime(story.updated),
    sources: story.sources,
    sourceNames: [...new Set(members.map(({ source }) => source))],
    reports: story.reports,
    copies: story.documents - story.reports,
    corroborated: optionalIsoTime(story.corroborated),
    topics: [...new Set(matches.map(({ topic }) => topic))],
    affair: affair && affairRef(views, affair),
    stance: taken && { is: taken.stance, through: taken.kind },
  };
}

function earliestOf(views: Reads<"stories">, { id }: Story): Citation[] {
  const members = views.stories.timelines.reportsOf(id, MOST_TIED);
  const early = members.filter(({ time }) => time <= (members[0]?.time ?? time) + WIDEST_TIE);
  return firstAmong(early.flatMap((member) => cite(views, member) ?? []));
}

function timelineEntry(views: Reads<"stories">, member: StoryPlace, earliest: Citation[]): TimelineEntry | undefined {
  const [citation, revision] = [cite(views, member), placedRevision(views, member)];
  if (!citation || !revision) return undefined;
  const [, ...copies] = views.stories.timelines.withText(member.text, COPIES_LISTED + 1);
  const standing = earliest.length > 1 ? "tied" : "first";
  return {
    ...citation,
    standing: earliest.some(({ url }) => url === citation.url) ? standing : undefined,
    excerpt: excerptOf(views.corpus.documents.textOf(revision.revision)),
    copies: copies.flatMap((copy) => cite(views, copy) ?? []),
  };
}

export function cursorOf(position: Position): string {
  return position.join("_");
}

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, time, id] = /^(-?[\d.]{1,20})_(\d{1,15})$/.exec(cursor) ?? [];
  if (Number.isNaN(Number(time)))
    throw new UsageError("bad-cursor", "the cursor is not one that a page of stories gave");
  return [Number(time), Number(id)];
}
