import { isBareDate } from "../../../core/days.js";
import { DAY, HOUR } from "../../../core/time.js";
import type { Account } from "./account.js";
import { newFigure } from "./new-figure.js";
import { newTurn } from "./new-turn.js";
import { newSubject, newWords } from "./new-words.js";

/** Until this long after an alert, most reports are other outlets catching up. */
const CATCHING_UP = 6 * HOUR;

export interface News {
  kind: "turn" | "figure" | "words";
  /** A few plain words. */
  what: string;
  /** The sentence that tells it. */
  passage: string;
}

/** What a report adds to those that gave an alert. Nothing, if it is more of the same. `topicKeys` are the query's words. */
export function newsIn(report: Account, told: Account[], topicKeys: string[]): News | undefined {
  if (report.isComment) return undefined;
  const since = Math.min(...told.map(({ time }) => timeBetween(time, report.time)));
  // Feeds list their newest entry first. An older report is an earlier state of the matter, unless it is of another.
  if (since < 0) return newWords(report, told, false) ?? newSubject(report, told, topicKeys);
  const isLater = since >= CATCHING_UP;
  return (
    newTurn(report, told, isLater) ??
    newFigure(report, told, isLater) ??
    newWords(report, told, isLater) ??
    newSubject(report, told, topicKeys)
  );
}

/** In whole days, if either has no time of day. */
function timeBetween(from: number, to: number): number {
  return isBareDate(from) || isBareDate(to) ? (Math.floor(to / DAY) - Math.floor(from / DAY)) * DAY : to - from;
}
