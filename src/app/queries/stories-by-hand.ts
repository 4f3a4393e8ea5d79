import { UsageError } from "../../core/errors.js";
import { plural, shorten } from "../../core/text.js";
import { isoTime } from "../../core/time.js";
import type { Change } from "../../stages/stories/by-hand/changes.js";
import type { JoinedAffairs } from "../../stages/stories/by-hand/join-affairs.js";
import type { Matter, Stance } from "../../stages/stories/stances.js";
import { affairRef, storyWith } from "./stories.js";
import { affairWith, titleOf } from "./stories-affairs.js";
import type { Reads } from "./views.js";

const TITLE_SHOWN = 60;

/** A story or an affair that the user follows or has muted. */
export interface Followed {
  stance: Stance;
  kind: Matter["kind"];
  id: string;
  title: string;
  since: string;
  /** How many stories it has. */
  stories: number;
  /** How many reports have come since. If it is muted, none of them gave an alert. */
  reports: number;
}

/** Something that the user did to stories, and can undo by its number. */
export interface StoryChange {
  change: number;
  time: string;
  action: Change["action"];
  /** The story that was split or filed, or that another was joined to. */
  story: string;
  title: string;
  /** The story that was split off, or joined to it. */
  other?: string;
  /** The affair that it was put in. */
  affair?: string;
  /** One sentence. */
  description: string;
}

/** The followed first, and the latest choice first. */
export function listFollowed(views: Reads<"stories">): Followed[] {
  const { stances, affairs } = views.stories;
  return stances
    .all()
    .sort((a, b) => a.stance.localeCompare(b.stance) || b.time - a.time)
    .map(({ stance, kind, id, time, reports }) => {
      const affair = kind === "affair" ? affairs.get(id) : undefined;
      const title = affair ? affairRef(views, affair).name : titleOf(views, id);
      return { stance, kind, id: String(id), title, since: isoTime(time), stories: affair?.stories ?? 1, reports };
    });
}

/** Those that stand, the latest first: all, or one story's. */
export function listChanges(
  views: Reads<"stories">,
  { story, limit, from }: { story?: string; limit: number; from?: number },
): { changes: StoryChange[]; next?: number } {
  const { changes } = views.stories;
  const found =
    story === undefined
      ? changes.newest(limit + 1, from)
      : changes
          .of(storyWith(views, story)?.id ?? 0)
          .filter((number) => number <= (from ?? number))
          .flatMap((number) => changes.get(number) ?? []);
  return { changes: found.slice(0, limit).map((change) => shownChange(views, change)), next: found[limit]?.change };
}

export function shownChange(views: Reads<"stories">, change: Change): StoryChange {
  const {
    action,
    stories: [story, other],
    after,
  } = change;
  const filing = action === "file" ? after[0]?.filing : change.affairs?.into.affair.id;
  return {
    change: change.change,
    time: isoTime(change.time),
    action,
    story: String(story),
    title: titleOf(views, story),
    other: other?.toString(),
    affair: typeof filing === "number" ? String(filing) : undefined,
    description: change.affairs ? describeJoined(views, change.affairs) : describe(views, change),
  };
}

function describeJoined(views: Reads<"stories">, { into, stories }: JoinedAffairs): string {
  const whole = affairWith(views, String(into.affair.id));
  const name = whole ? `“${affairRef(views, whole).name}”` : "another";
  return `Joined an affair of ${plural(stories.length, "story", "stories")} to ${name}.`;
}

/** `typed` is a story's number, or an affair's, or the address of a report in it. */
export function findMatter(views: Reads<"stories">, kind: Matter["kind"], typed: string): number {
  const number = numberIn(typed);
  const document = number === undefined ? views.corpus.documents.find(typed) : undefined;
  const story = storyWith(views, number ?? (document && views.stories.storyOf(document.id)) ?? "")?.id;
  const id =
    kind === "story"
      ? story
      : number === undefined
        ? views.stories.affairs.affairOf(story ?? 0)
        : affairWith(views, number)?.id;
  if (id !== undefined) return id;
  const cause =
    number !== undefined
      ? `there is no ${kind} ${number}`
      : document
        ? `the story of ${typed} is in no affair`
        : `"${typed}" is neither a number nor a stored address`;
  throw new UsageError(`unknown-${kind}`, cause);
}

/** As the commands print it, with or without its "#". */
export function numberIn(typed: string): string | undefined {
  return /^#?(\d+)$/.exec(typed.trim())?.[1];
}

function describe(views: Reads<"stories">, { action, stories: [story, other], texts, before, after }: Change): string {
  const reports = plural(texts.length, "report");
  const named = (id: number): string => {
    const title = titleOf(views, id);
    return title ? `“${shorten(title, TITLE_SHOWN)}”` : `story ${id}`;
  };
  if (action === "split") return `Split ${reports} off ${named(story)}, as ${named(other ?? story)}.`;
  if (action === "join") return `Joined a story of ${reports} to ${named(story)}.`;
  const isOut = after[0]?.filing === "apart";
  const affair = affairWith(views, String((isOut ? before : after)[0]?.filing));
  const name = affair ? `the affair “${affairRef(views, affair).name}”` : "an affair";
  return isOut ? `Took ${named(story)} out of ${name}.` : `Put ${named(story)} in ${name}.`;
}
