import type { Brief, BriefItem } from "../../briefs/brief.js";
import { describeDays } from "../../briefs/days.js";
import { listedReports } from "../../briefs/formats/outline.js";
import { sectionsOf } from "../../briefs/sections.js";
import { tellStories } from "../../briefs/stories.js";
import type { TimeZone } from "../../core/days.js";
import type { EventType, MonitorEvent } from "../../core/event.js";
import { plural } from "../../core/text.js";
import { DAY } from "../../core/time.js";
import type { StoryPlace } from "../../stages/stories/story.js";
import type { StoryTables } from "../../stages/stories/view.js";
import { entryOf } from "../entry.js";
import { isMonitorWide } from "../filter.js";

const MAX_STORIES = 30;
const MAX_ITEMS = 20;
/** A story with more reports in one period is among the weightiest anyway. */
const MAX_REPORTS = 200;

const ABOUT_A_REPORT: EventType[] = ["topic.matched", "story.developed", "story.corroborated", "document.added"];

/** For the events that other briefs do not have, by how their type starts. What is followed is told however little it weighs. */
const FURTHER_SECTIONS = [
  { start: "affair.", heading: "What you follow", noun: "more followed report" },
  { start: "source.", heading: "Sources", noun: "more source" },
  { start: "", heading: "Other updates", noun: "other update" },
];

type Group = [MonitorEvent, ...MonitorEvent[]];

/** An event that tells of a report which is still stored. */
interface Placed {
  event: MonitorEvent;
  place: StoryPlace;
}

interface Period {
  zone: TimeZone;
  /** Reports of a later date belong to the next digest. */
  until: number;
}

/** The brief of a digest's events, which are in the order of the log. Each of them is told in it, or counted. */
export function briefOfEvents(
  title: string,
  events: MonitorEvent[],
  tables: StoryTables,
  { zone, until }: Period,
): Brief {
  const placed: Placed[] = [];
  const others: MonitorEvent[] = [];
  for (const event of events) {
    const place = placeOf(tables, event);
    if (place) placed.push({ event, place });
    else others.push(event);
  }
  const scores = new Map(placed.map(({ event, place }) => [place.document, event.data.score ?? 0]));
  const scoreOf = (document: number): number => scores.get(document) ?? 0;
  const told = tellStories(tables, reportsBehind(tables, placed, until), { limit: MAX_STORIES, zone, scoreOf });
  const { warnings, sections, leftOut } = tellOthers(others, zone);
  const days = events.map(({ time }) => zone.dayOf(Date.parse(time))).sort();
  return {
    title,
    subtitle: days[0] && describeDays(days[0], days.at(-1)),
    warnings,
    // Every report of every story would make a body that many webhooks refuse.
    stories: told.stories.map((story) => ({ ...story, reports: listedReports(story) })),
    sections,
    leftOut: [...(told.more > 0 ? [plural(told.more, "more story", "more stories")] : []), ...leftOut],
  };
}

function placeOf({ corpus, stories }: StoryTables, event: MonitorEvent): StoryPlace | undefined {
  const url = ABOUT_A_REPORT.includes(event.type) ? corpus.events.addressOf(event) : undefined;
  const document = url === undefined ? undefined : corpus.documents.find(url);
  return document && stories.timelines.memberOf(document.id);
}

/**
 * Only one report of a story is announced, but all of them give it its weight and its summary. Of a story that is known
 * already and has developed, only those count that came with the development.
 */
function reportsBehind({ stories }: StoryTables, placed: Placed[], until: number): number[] {
  const starts = new Map<number, number>();
  for (const { event, place } of placed) {
    const start = place.time - (event.type === "story.developed" ? 0 : DAY);
    starts.set(place.story, Math.min(start, starts.get(place.story) ?? start));
  }
  const reports = [...starts]
    .flatMap(([story, start]) => stories.timelines.reportsOf(story, MAX_REPORTS, [start, 0]))
    .filter(({ time }) => time <= until);
  return [...placed.map(({ place }) => place), ...reports].map(({ document }) => document);
}

/** Of several events about one thing, the latest says how it stands. */
function tellOthers(events: MonitorEvent[], zone: TimeZone): Pick<Brief, "warnings" | "sections" | "leftOut"> {
  const warnings: string[] = [];
  const inSections = new Set<MonitorEvent>();
  const rest: Group[] = [];
  for (const group of groupsOf(events)) {
    const latest = group.at(-1) as MonitorEvent;
    const hasSection = sectionsOf([latest]).sections.length > 0;
    // A page's edits stay news, whatever became of the page.
    for (const event of group) if (hasSection || event.type === "document.changed") inSections.add(event);
    if (hasSection) continue;
    if (isMonitorWide(latest.type)) warnings.push(`${itemOf(group).title}. ${itemOf(group).text}`);
    else rest.unshift(group);
  }
  const { sections, leftOut } = sectionsOf(
    events.filter((event) => inSections.has(event)),
    { zone },
  );
  for (const kind of FURTHER_SECTIONS) {
    const groups = rest.filter(([{ type }]) => FURTHER_SECTIONS.find(({ start }) => type.startsWith(start)) === kind);
    if (groups.length > 0) sections.push({ heading: kind.heading, items: groups.slice(0, MAX_ITEMS).map(itemOf) });
    if (groups.length > MAX_ITEMS) leftOut.push(plural(groups.length - MAX_ITEMS, kind.noun));
  }
  return { warnings, sections, leftOut };
}

/** In the order of their latest events. */
function groupsOf(events: MonitorEvent[]): Group[] {
  const groups = new Map<string, Group>();
  for (const event of events) {
    const { id, type, subject, data } = event;
    // An outage and its end are both worth telling, and so is each alert whose report is no longer stored.
    const kind = isMonitorWide(type) ? type : ABOUT_A_REPORT.includes(type) ? id : type.split(".")[0];
    const key = JSON.stringify([kind, subject, data.list && [data.topics, data.list]]);
    const group = groups.get(key);
    group?.push(event);
    groups.delete(key);
    groups.set(key, group ?? [event]);
  }
  return [...groups.values()];
}

function itemOf(group: Group): BriefItem {
  const { title, url, text } = entryOf(group.at(-1) as MonitorEvent);
  return { title, url, text: group.length > 1 ? `${text} (The latest of ${group.length} updates.)` : text };
}
