import { setImmediate as nextTurn } from "node:timers/promises";
import type { Brief } from "../../../briefs/brief.js";
import { describeDays } from "../../../briefs/days.js";
import { SECTION_TYPES, sectionsOf } from "../../../briefs/sections.js";
import { type ToldStories, tellStories } from "../../../briefs/stories.js";
import { TimeZone } from "../../../core/days.js";
import { UsageError } from "../../../core/errors.js";
import type { MonitorEvent } from "../../../core/event.js";
import { inSlices } from "../../../core/steps.js";
import { plural } from "../../../core/text.js";
import type { EventDraft, EventLog } from "../../../corpus/event-log.js";
import { Query } from "../../../text/query/query.js";
import type { Settings } from "../../config/settings.js";
import { readSources } from "../sources.js";
import type { Reads } from "../views.js";
import { OUTAGE_TYPES, outageWarnings } from "./outages.js";
import { type Period, periodBetween } from "./period.js";
import { documentsIn, isNamedPage, latestReport } from "./reports.js";

const USUAL_STORIES = 10;
/** After this many, a running monitor gets a turn. */
const EVENTS_A_TURN = 5000;

type Views = Reads<"stories" | "matches" | "reviews" | "edits" | "sources" | "ledger">;

export interface BriefOptions {
  /** By default all stories, whether or not they match a topic. */
  topic?: string;
  /** The first day. By default a week before the last. */
  from?: string;
  /** The last day. By default today, or the day of the latest report in a store that watches nothing. */
  to?: string;
  /** In place of `from`: how many days before the last it starts. */
  days?: number;
  /** How many stories to tell. By default 10. */
  limit?: number;
  /** How many of the weightiest to pass over. */
  offset?: number;
  /** Whose days are meant, such as Europe/Berlin. By default this machine's. */
  timeZone?: string;
}

export interface PeriodBrief extends Brief {
  topic?: string;
  /** The first and last day that it covers. */
  from: string;
  to: string;
  total: number;
  /** The day of the topic's latest report, in this period or another. */
  latest?: string;
  /** Stored documents are still being matched against the topic, so a later brief may have more. */
  isPartial?: boolean;
}

export async function briefOf(views: Views, settings: Settings, options: BriefOptions = {}): Promise<PeriodBrief> {
  const { from, limit = USUAL_STORIES, offset, timeZone } = options;
  const zone = new TimeZone(timeZone);
  const topic = options.topic === undefined ? undefined : topicNamed(views, settings, options.topic);
  const sources = await inSlices(readSources(views));
  // Asked first: what is judged while the brief is made may be missing from it.
  const unjudged = topic === undefined ? 0 : views.reviews.backlogOf(topic);
  const latestTime = latestReport(views, topic);
  const latest = latestTime === undefined ? undefined : zone.dayOf(latestTime);
  const today = zone.dayOf(views.corpus.wallClock());
  // An archive has no today. A monitor has, and its quiet week must not be filled with older news.
  const isArchive = sources.length === 0 && from === undefined;
  const period = periodBetween(options, (isArchive && latest) || today, zone);

  const { scores, muted } = await documentsIn(views, period, topic);
  const events = await eventsThat(
    views.corpus.events,
    (event) => OUTAGE_TYPES.has(event.type) || isNews(views, event, period, topic),
  );
  const wording = topic && settings.topics[topic]?.query;
  const told = tellStories(views, scores.keys(), {
    limit,
    offset,
    zone,
    scoreOf: (document) => scores.get(document) ?? 0,
    query: wording ? new Query(wording) : undefined,
  });
  const retouched = new Set(events.filter((event) => isAboutArticle(views, event)));
  const { sections, leftOut } = sectionsOf(
    events.filter((event) => !retouched.has(event)),
    { headlineAt: (url) => headlineAt(views, events, url), zone },
  );
  const articles = new Set(Array.from(retouched, ({ subject }) => subject)).size;
  const total = told.stories.length + told.more;
  const outages = events.filter(({ type }) => OUTAGE_TYPES.has(type));
  return {
    title: topic === undefined ? "News brief" : `${topic.charAt(0).toUpperCase()}${topic.slice(1)}: news brief`,
    subtitle: subtitleOf(period, told),
    warnings: [
      ...(unjudged > 0 ? [describeBacklog(unjudged, views.corpus.journal.head)] : []),
      ...(told.reports + muted.size + unjudged === 0 ? [describeSilence(topic, latest)] : []),
      ...outageWarnings(outages, sources, period, zone),
    ],
    stories: told.stories,
    sections,
    leftOut: [
      ...(muted.size > 0 ? [plural(muted.size, "muted story", "muted stories")] : []),
      ...leftOut,
      ...(articles > 0 ? [`later edits of ${plural(articles, "article")}`] : []),
    ],
    topic,
    from: period.from,
    to: period.to,
    total,
    latest,
    ...(unjudged > 0 && { isPartial: true }),
  };
}

/** A crawl's topic is in no config, and a command may be run without one. */
function topicNamed({ corpus }: Views, settings: Settings, typed: string): string {
  const names = [...new Set([...Object.keys(settings.topics), ...Object.keys(corpus.counters.group("matches"))])];
  const name = names.includes(typed) ? typed : names.find((one) => one.toLowerCase() === typed.trim().toLowerCase());
  if (name !== undefined) return name;
  const choice = names.length > 0 ? `the topics are ${names.join(", ")}` : "leave it out for a brief of all stories";
  throw new UsageError("unknown-topic", `there is no topic "${typed}": ${choice}`);
}

/** The log is in the order of commits, which is not that of time once an archive is ingested. So all of it is read. */
async function eventsThat(log: EventLog, isWanted: (event: EventDraft) => boolean): Promise<MonitorEvent[]> {
  const events: MonitorEvent[] = [];
  for (let after = log.tail, head = log.head; after < head; after += EVENTS_A_TURN) {
    events.push(...log.between(after, after + EVENTS_A_TURN, isWanted));
    await nextTurn();
  }
  return events;
}

function isNews({ corpus, matches }: Views, { type, time, data }: EventDraft, period: Period, topic?: string): boolean {
  if (!SECTION_TYPES.has(type) || !period.includes(time)) return false;
  if (topic === undefined) return true;
  if (data.topics) return data.topics.includes(topic);
  // A rising subject belongs to the topics of the report that it rose in.
  const document = corpus.documents.find(data.url ?? "");
  return document !== undefined && matches.get(document.id, topic) !== undefined;
}

/** Articles are retouched all the time. The edits that matter are those of the pages that the user named. */
function isAboutArticle(views: Views, event: MonitorEvent): boolean {
  if (!event.type.startsWith("document.")) return false;
  const url = views.corpus.events.addressOf(event) ?? "";
  return !isNamedPage(views, views.corpus.documents.find(url) ?? { url, aliases: [] });
}

/** `shown` is the address in one of the events, where its secrets are hidden. */
function headlineAt({ corpus }: Views, events: MonitorEvent[], shown: string): string | undefined {
  const event = events.find(({ data }) => data.url === shown);
  const url = (event && corpus.events.addressOf(event)) ?? shown;
  return corpus.journal.get(corpus.documents.find(url)?.revision ?? 0)?.title;
}

function subtitleOf({ from, to }: Period, { reports, sources }: ToldStories): string {
  const basis = reports > 0 ? [`from ${plural(reports, "report")} by ${plural(sources, "source")}`] : [];
  return [describeDays(from, to), ...basis].join(" · ");
}

function describeBacklog(unjudged: number, stored: number): string {
  const done = Math.floor(100 * (1 - unjudged / stored));
  return `This brief is not whole yet: stored documents are still being matched against its topic (${done}% done).`;
}

function describeSilence(topic: string | undefined, latest: string | undefined): string {
  const reports = topic === undefined ? "reports" : `reports on “${topic}”`;
  if (latest === undefined) return `No ${reports} have been found yet.`;
  return `There are no ${reports} in this period. The latest is from ${describeDays(latest)}.`;
}
