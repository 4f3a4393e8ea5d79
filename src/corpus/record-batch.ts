import { backoff, HOUR, MINUTE } from "../core/time.js";
import type { Transaction } from "../store/transaction.js";
import type { Corpus } from "./corpus.js";
import { type Outcome, recordProblem } from "./outcome.js";
import { type Fallback, idOf, ROW_STAGE, TRIES } from "./set-aside.js";

/** Until a page that was set aside is fetched again. The first is longer than a `crawl` waits for a page. */
const WAIT = { first: 5 * MINUTE, longest: 8 * HOUR };

interface Recording<Item> {
  record(tx: Transaction, item: Item): Outcome[];
  /** Unset for an item that brings nothing to lose. A throw on that one ends the run. */
  fallbackOf(item: Item): Fallback | undefined;
  /** Asked after each item. Once it holds, the others are left for another transaction. */
  isOver?(): boolean;
}

/**
 * One transaction for a batch: documents, postings, validators, frontier entries and events, or none of them. If it
 * throws, each item gets a transaction of its own, and one that keeps throwing is set aside.
 */
export function recordBatch<Item>(
  corpus: Corpus,
  batch: Item[],
  { record, fallbackOf, isOver }: Recording<Item>,
): { taken: Item[]; outcomes: Outcome[] } {
  const { database, activity, setAside } = corpus;
  /** Cuts `items` short when the time is over. */
  const recordAll = (tx: Transaction, items: Item[]): Outcome[] => {
    const outcomes: Outcome[] = [];
    for (const [at, item] of items.entries()) {
      outcomes.push(...record(tx, item));
      if (isOver?.()) items.length = at + 1;
    }
    activity.record(tx, outcomes);
    // What has now been stored takes the place of an earlier try at the same address.
    if (setAside.size > 0)
      for (const done of items.flatMap((item) => fallbackOf(item) ?? [])) setAside.remove(tx, idOf(done));
    return outcomes;
  };
  const recordAlone = (item: Item, tries = 1): Outcome[] => {
    const attempt = database.attempt((tx) => recordAll(tx, [item]));
    if ("result" in attempt) return attempt.result;
    if (tries < TRIES) return recordAlone(item, tries + 1);
    const fallback = fallbackOf(item);
    if (!fallback) throw attempt.error;
    return [database.write((tx) => putAside(tx, corpus, fallback, attempt.error))];
  };
  const taken = [...batch];
  const attempt = database.attempt((tx) => recordAll(tx, taken));
  return { taken, outcomes: "result" in attempt ? attempt.result : taken.flatMap((item) => recordAlone(item)) };
}

function putAside(tx: Transaction, corpus: Corpus, fallback: Fallback, error: unknown): Outcome {
  const { kind, subject } = fallback;
  const [stage, content] = kind === "row" ? [ROW_STAGE, fallback.row] : [];
  const { cause, failures } = corpus.setAside.add(tx, { id: idOf(fallback), kind, subject, stage }, error, { content });
  if (kind === "page") fallback.postpone(tx, corpus.wallClock() + backoff(failures, WAIT.first, WAIT.longest));
  const message = `it could not be stored, and is set aside: ${cause}`;
  const problem = recordProblem(tx, { corpus }, { kind: "failed", where: subject, reason: "set-aside", message });
  corpus.activity.record(tx, [problem]);
  return problem;
}
