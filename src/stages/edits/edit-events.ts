import type { EventData } from "../../core/event.js";
import { plural, shorten } from "../../core/text.js";
import { DAY, HOUR, isoTime, MINUTE } from "../../core/time.js";
import type { MetCondition } from "../../text/conditions/evaluate.js";
import type { Obstacle } from "../../text/obstacles.js";
import { MAX_PASSAGES, markedUp, type Passage, passagesOf } from "./compare/passages.js";
import { diffWords } from "./compare/words.js";
import type { EditJudgement } from "./judge.js";
import type { Notice } from "./notice.js";
import type { Loss } from "./outage.js";
import type { Habit, Held } from "./restless/spot.js";

const EXCERPT_LENGTH = 800;

const FROM_NOW_ON: Record<Habit, string> = {
  flaps: "A line keeps going back and forth, so its next turns are summed up when it comes to rest.",
  moves: "A figure moves all the time, so it is next reported when it reaches zero, doubles, halves or comes to rest.",
  rotates: "A line changes all the time, so it is next reported when it comes to rest.",
};

/** What all events about a page say of it. */
export type PageFacts = Required<Pick<EventData, "url" | "topics">> & Pick<EventData, "title" | "language">;

export interface DocumentChanged extends EventData {
  /** The versions that were compared, as `diff --from --to` takes them, and when the older was seen. */
  from: number;
  to: number;
  since: string;
  /** How many lines were edited. `diff` may hold fewer. */
  changes: number;
  diff: Passage[];
  /** The page is back at a version that it had before. */
  isReturn: boolean;
  /** Set where the event sums up a restless line: how often that changed without an event. */
  heldBack?: number;
  /** Set for a page with conditions: those that the edit met. */
  conditions?: MetCondition[];
}

export interface DocumentBlocked extends EventData {
  cause: Obstacle["cause"];
  /** When the page was first missed. */
  since: string;
}

export interface DocumentGone extends EventData {
  status: number;
}

export interface DocumentRecovered extends EventData {
  /** When the page was first missed. */
  since: string;
}

export interface Telling {
  isTold: boolean;
  /** Sentences that go before the event's own. */
  reasons: string[];
  /** Those that were met. Set only for a page that has conditions. */
  conditions?: MetCondition[];
}

interface Span {
  from: number;
  to: number;
  since: number;
}

export function changedData(
  facts: PageFacts,
  { kind, changes, after, begun }: EditJudgement,
  span: Span,
  { reasons, conditions }: Telling,
): DocumentChanged {
  const counts = {
    changed: changes.filter((line) => line.before && line.after).length,
    added: changes.filter((line) => !line.before).length,
    removed: changes.filter((line) => !line.after).length,
  };
  const summary = Object.entries(counts).flatMap(([what, count]) => (count ? `${plural(count, "line")} ${what}` : []));
  const isReturn = kind === "return";
  const edit = `${isReturn ? "It is back at an earlier version" : "It was edited"}: ${summary.join(", ")}.`;
  const outlook = conditions ? [] : [...new Set(begun)].map((habit) => FROM_NOW_ON[habit]);
  const reason = [...reasons, edit, ...outlook].join(" ");
  return {
    reason,
    ...facts,
    ...spanned(passagesOf(changes, after), span),
    changes: changes.length,
    isReturn,
    ...(conditions && { conditions }),
  };
}

/** Sums up the lines that have come to rest: what each said when it was last told of, and what it says now. */
export function settledData(facts: PageFacts, settled: Held[], to: number): DocumentChanged {
  const diff = settled
    .slice(0, MAX_PASSAGES)
    .map(({ under, told, now }) => ({ ...(under && { under }), parts: diffWords(told, now) }));
  const heldBack = Math.max(...settled.map(({ count }) => count));
  const span = {
    from: Math.min(...settled.map(({ version }) => version)),
    to,
    since: Math.min(...settled.map(({ since }) => since)),
  };
  const isReturn = settled.every(({ told, now }) => told === now);
  const reason = `It has come to rest${isReturn ? " as it was last reported" : ""}, after ${plural(heldBack, "more change")}.`;
  return { reason, ...facts, ...spanned(diff, span), changes: settled.length, isReturn, heldBack };
}

function spanned(
  diff: Passage[],
  { from, to, since }: Span,
): Pick<DocumentChanged, "excerpt" | "from" | "to" | "since" | "diff"> {
  const excerpt = diff.map(({ under, parts }) => (under ? `${under}: ` : "") + markedUp(parts)).join("\n");
  return { excerpt: shorten(excerpt, EXCERPT_LENGTH), from, to, since: isoTime(since), diff };
}

export function blockedData(facts: PageFacts, obstacle: Obstacle & Partial<Notice>, since: number): DocumentBlocked {
  const { cause, excerpt, isUpdated } = obstacle;
  const reason = isUpdated ? "The notice in place of the page has been updated." : blockedReason(obstacle);
  return { reason, ...facts, ...(excerpt && { excerpt }), cause, since: isoTime(since) };
}

export function blockedReason({ message }: Obstacle): string {
  return `The page cannot be checked: ${message}.`;
}

export function goneData(facts: PageFacts, status: number): DocumentGone {
  return { reason: `The page is gone: the server answered ${status} twice in a row.`, ...facts, status };
}

export function recoveredData(facts: PageFacts, since: number, now: number, loss?: Loss): DocumentRecovered {
  const span = roughly(now - since);
  const reason =
    loss === "failed" || loss === "unexplained"
      ? `The notice has stayed for ${span}, and is now watched as the page.`
      : `The page is back after ${span}.`;
  return { reason, ...facts, since: isoTime(since) };
}

function roughly(span: number): string {
  if (span >= 2 * DAY) return plural(Math.round(span / DAY), "day");
  return span >= 2 * HOUR
    ? plural(Math.round(span / HOUR), "hour")
    : plural(Math.max(1, Math.round(span / MINUTE)), "minute");
}
