import { setImmediate as nextTurn } from "node:timers/promises";
import type { Position, Story, StoryPlace } from "../../../stages/stories/story.js";
import type { Reads } from "../views.js";
import type { Period } from "./period.js";

/** After this many, a running monitor gets a turn. */
const STORIES_A_TURN = 500;
/** A topic's latest report is among the matches that were stored last. */
const MATCHES_COMPARED = 200;

type Views = Reads<"stories" | "matches">;

/** The documents of a period that match a topic, or all of them, each with its score. */
export async function documentsIn(views: Views, period: Period, topic?: string): Promise<Map<number, number>> {
  const scores = new Map<number, number>();
  for (let from: Position | undefined; ; await nextTurn()) {
    const stories = storiesSince(views, period.earliest, from);
    for (const { document } of stories.slice(0, STORIES_A_TURN).flatMap((story) => membersIn(views, story, period))) {
      const score = topic === undefined ? 0 : views.matches.get(document, topic)?.score;
      if (score !== undefined) scores.set(document, score);
    }
    const next = stories[STORIES_A_TURN];
    if (!next) return scores;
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
