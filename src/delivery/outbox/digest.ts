import type { Brief } from "../../briefs/brief.js";
import { TimeZone } from "../../core/days.js";
import { messageOf } from "../../core/errors.js";
import type { CloudEvent, EventData, MonitorEvent } from "../../core/event.js";
import { plural } from "../../core/text.js";
import { pause } from "../../corpus/waiting.js";
import { type Entry, entryOf } from "../entry.js";
import { type EventTest, isMonitorWide } from "../filter.js";
import { briefOfEvents } from "./digest-brief.js";
import type { BriefTables, Subscriber } from "./parcel.js";
import type { Span } from "./span.js";

const PAGE_SIZE = 1000;
/** The events of any further stories are only counted. */
const MAX_RANKED_STORIES = 10_000;
/** And so are any further events in the brief. */
const MAX_BRIEFED_EVENTS = 10_000;
const MAX_SHOWN_STORIES = 50;
const MAX_ENTRIES_A_STORY = 5;

interface DigestStory {
  /** How many events the story has. */
  count: number;
  /** Its first few events, and its last. */
  entries: Entry[];
}

interface DigestData extends EventData {
  /** How many events the digest stands for, shown or not. */
  count: number;
  /** The events, for programs: the monitor's own trouble first, then the groups with the most, then the best scored. */
  stories: DigestStory[];
  /** What people are shown. */
  brief: Brief;
}

interface Tally {
  isMonitorWide: boolean;
  count: number;
  score: number;
  positions: number[];
}

export type Digest = CloudEvent<"digest", DigestData>;

export function isDigest(message: CloudEvent<string, EventData>): message is Digest {
  return message.type === "digest";
}

/** One brief of the wanted events in a span. Nothing, if there are none but of muted stories, or `signal` aborts. */
export async function makeDigest(
  { name, settings, log, tables }: Subscriber,
  { after, through }: Span,
  wanted: EventTest,
  signal: AbortSignal,
): Promise<Digest | undefined> {
  const tallies = new Map<string, Tally>();
  const events: MonitorEvent[] = [];
  const muted = new Set<number>();
  let count = 0;
  let last: MonitorEvent | undefined;
  for (let position = Math.max(after, log.tail); position < through; position += PAGE_SIZE) {
    for (const event of log.between(position, Math.min(through, position + PAGE_SIZE))) {
      if (!wanted(withTopics(tables, event))) continue;
      const story = mutedStoryOf(tables, event);
      if (story !== undefined) {
        muted.add(story);
        continue;
      }
      count++;
      last = event;
      tally(tallies, event);
      if (events.length < MAX_BRIEFED_EVENTS || isMonitorWide(event.type)) events.push(event);
    }
    await pause(0, signal);
    if (signal.aborted) return undefined;
  }
  if (!last) return undefined;

  const stories = [...tallies.values()]
    .sort((a, b) => Number(b.isMonitorWide) - Number(a.isMonitorWide) || b.count - a.count || b.score - a.score)
    .slice(0, MAX_SHOWN_STORIES)
    .map(({ count, positions }) => ({ count, entries: log.at(positions).map(entryOf) }));
  const heading = `Digest for ${name}`;
  // A digest may be made long after its period, as in a replay.
  const [next] = log.at([through + 1]);
  const until = next ? Math.max(Date.parse(last.time), Date.parse(next.time) - 1) : Infinity;
  let brief: Brief;
  try {
    brief = briefOfEvents(heading, events, tables, { zone: new TimeZone(settings.timeZone), until });
    if (count > events.length) brief.leftOut.push(plural(count - events.length, "later update"));
  } catch (error) {
    // It would fail again at each start, and hold back every later digest.
    brief = headlinesOnly(heading, stories, count, messageOf(error));
  }
  if (muted.size > 0) brief.leftOut.unshift(plural(muted.size, "muted story", "muted stories"));
  const updates = plural(count, "update");
  const [title, reason] = [`${heading}: ${updates}`, `${updates} since the last digest.`];
  const data = { title, reason, count, stories, brief };
  return { ...last, id: `digest-${name}-${after}-${through}`, type: "digest", subject: name, data };
}

function headlinesOnly(title: string, stories: DigestStory[], count: number, cause: string): Brief {
  const items = stories
    .flatMap(({ entries }) => entries.slice(0, 1))
    .map(({ title, url, text }) => ({ title, url, text }));
  return {
    title,
    warnings: [`The summaries could not be made (${cause}), so these are only the headlines.`],
    stories: [],
    sections: [{ heading: "Updates", items }],
    leftOut: count > items.length ? [plural(count - items.length, "more update")] : [],
  };
}

/** The user may have muted a story since its alert. */
function mutedStoryOf({ corpus, stories }: BriefTables, event: MonitorEvent): number | undefined {
  if (!/^(?:topic|story|affair)\./.test(event.type) || !event.data.story) return undefined;
  // Its report may have been split off since.
  const document = corpus.documents.find(corpus.events.addressOf(event) ?? "");
  const story = (document && stories.timelines.memberOf(document.id)?.story) ?? Number(event.data.story);
  return corpus.inbox.isMuted(story) ? story : undefined;
}

/** A rising subject has no topics of its own. As in any brief, it has those of the report that it rose in. */
function withTopics({ corpus, matches }: BriefTables, event: MonitorEvent): MonitorEvent {
  const url = event.type === "term.trending" ? corpus.events.addressOf(event) : undefined;
  const document = url === undefined ? undefined : corpus.documents.find(url);
  if (!document) return event;
  return { ...event, data: { ...event.data, topics: matches.of(document.id).map(({ topic }) => topic) } };
}

function tally(tallies: Map<string, Tally>, { id, type, subject, data }: MonitorEvent): void {
  const key = data.list ? `list ${data.list}` : data.story ? `story ${data.story}` : (subject ?? type);
  const story = tallies.get(key) ?? { isMonitorWide: isMonitorWide(type), count: 0, score: 0, positions: [] };
  if (tallies.size < MAX_RANKED_STORIES || story.isMonitorWide) tallies.set(key, story);
  story.positions[Math.min(story.count, MAX_ENTRIES_A_STORY - 1)] = Number(id);
  story.score = Math.max(story.score, data.score ?? 0);
  story.count++;
}
