import type { Transaction } from "../store/transaction.js";
import type { Frontier } from "./frontier.js";
import type { TopicModel } from "./priority/focus.js";
import { DEMOTED } from "./target.js";

const FRONT = 64;
const LEAST_MOVE = 0.05;

/** Moving an entry in its queue costs several writes, which a slight change is not worth. */
export function hasMoved(before: number, after: number): boolean {
  return before !== DEMOTED && Math.abs(after - before) > LEAST_MOVE * Math.min(before, 1 - before);
}

/**
 * Scores the front of a topic's lane by what is known now. Links further back are scored again when a page votes for
 * them or when they come to the front, so the cost does not grow with the frontier.
 */
export function rerankFront(tx: Transaction, frontier: Frontier, focus: TopicModel): void {
  const front = frontier.front(focus.lane, FRONT);
  focus.endOfFront = Math.min(1, ...front.map(({ priority }) => priority));
  for (const entry of front) {
    const { url, origin, evidence, depth } = entry;
    const priority = evidence ? focus.priorityOf({ url, origin, evidence, depth }) : entry.priority;
    if (hasMoved(entry.priority, priority)) frontier.revise(tx, entry, { priority });
  }
}
