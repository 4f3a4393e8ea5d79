import { setImmediate as nextTurn } from "node:timers/promises";
import type { Position, Story, StoryPlace } from "../../../stages/stories/story.js";
import type { Reads } from "../views.js";
import type { Period } from "./period.js";

/** After this many, a running monitor gets a turn. */
const STORIES_A_TURN = 500;
/** A topic's latest report is among the matches that were stored last. */
const MATCHES_COMPARED = 200;

type Views = Reads<"stories" | "matches" | "edits">;

interface Found {
  /** By document. */
  scores: Map<number, number>;
  /** The stories whose documents are left out, because the user has muted them. */
  muted: Set<number>;
}

/** The documents of a period that match a topic, or all of them. */
export async function documentsIn(views: Views, period: Period, topic?: string): Promise<Found> {
  const [scores, muted] = [new Map<number, number>(), new Set<number>()];
  for (let from: Position | undefined; ; await nextTurn()) {
    const stories = storiesSince(views, period.earliest, from);
    for (const { document, story } of stories
      .slice(0, STORIES_A_TURN)
      .flatMap((one) => membersIn(views, one, period))) {
      const score = topic === undefined ? 0 : views.matches.get(document, topic)?.score;
      if (score === undefined || isStandingPage(views, document)) continue;
      if (views.corpus.inbox.isMuted(story)) muted.add(story);
      else scores.set(document, score);
    }
    const next = stories[STORIES_A_TURN];
    if (!next) return { scores, muted };
    from = [next.updated, next.id];
  }
}

/** The time of a topic's latest report, or of the store's. */
export function latestReport({ stories, matches }: Views, topic?: string): number | undefined {
  if (topic === undefined) {
    const [newest] = stories.newest(1);
    return newest?.updated;
  }
  const documents = matches.latestOf(topic, MATCHES_COMPARED).filter((document) => matches.get(document, topic));
  const times = documents.flatMap(
    (document) => stories.timelines.memberOf(stories.originalOf(document) ?? document)?.time ?? [],
  );
  return times.length > 0 ? Math.max(...times) : undefined;
}

function storiesSince({ stories }: Views, earliest: number, from: Position | undefined): Story[] {
  const found: Story[] = [];
  for (const story of stories.newest(1, from)) {
    if (story.updated < earliest || found.length > STORIES_A_TURN) break;
    found.push(story);
  }
  return found;
}

/** A reprint of an earlier report is no news, so copies count only along with their original. */
function membersIn({ stories: { timelines } }: Views, story: Story, period: Period): StoryPlace[] {
  const isWithin = ({ time }: StoryPlace): boolean => period.includes(time);
  const reports = timelines.reportsOf(story.id, story.reports, [period.earliest, 0]).filter(isWithin);
  if (story.documents === story.reports) return reports;
  return reports.flatMap(({ text }) => timelines.withText(text, story.documents).filter(isWithin));
}

/** Whether the user asked for this page's edits, as against an article that is looked at again for a while. */
export function isNamedPage({ edits }: Views, document: { url: string; aliases: string[] }): boolean {
  return edits.namesOf(document).length > 0 || edits.revisits.get(document.url)?.lane === "named";
}

/** A price list or a directory is no news of the day on which it was first read. Its edits are. */
function isStandingPage(views: Views, id: number): boolean {
  const document = views.corpus.documents.get(id);
  return !!document && isNamedPage(views, document) && views.corpus.journal.get(id)?.published === undefined;
}
