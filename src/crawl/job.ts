import type { Outcome } from "../corpus/outcome.js";
import type { Deferred, Fetched, FetchOutcome } from "../net/outcome.js";
import type { Transaction } from "../store/transaction.js";
import type { Analysis, AnalysisTask, Readable } from "../text/analyse.js";

export type Answer = Exclude<FetchOutcome, Deferred>;

/** One request, and what is to be made of its answer. */
export interface Job {
  readonly kind: "poll" | "visit";
  /** No two jobs with the same key run at once. */
  readonly key: string;
  readonly url: string;
  /** How long "not modified" may wait for others to share its commit. Unset if that too must be committed promptly. */
  readonly patience?: number;
  fetch(signal: AbortSignal): Promise<FetchOutcome>;
  taskOf(answer: Answer): AnalysisTask | undefined;
  /** Until this commits, the job stays on its queue, so a kill loses nothing. A body that was analysed is gone. */
  record(tx: Transaction, answer: Answer, analysis: Analysis | undefined): Outcome[];
  /** Takes the place of `record` while our own network is down: the job waits, and nothing counts against it. */
  postpone?(tx: Transaction, until: number): void;
}

/** What a queue must respect when it is asked for a job. */
export interface Turn {
  readonly now: number;
  /** Set if only a job on this host is wanted. No other is open then. */
  readonly host?: string;
  isOpen(host: string): boolean;
  isTaken(key: string): boolean;
  /** Says when there will be something to do, if there is nothing now. */
  wakeAt(time: number): void;
}

/** Work of one sort that is kept on disk, such as the sources that are due. */
export interface JobQueue {
  next(turn: Turn): Job | undefined;
}

/** Nothing has changed, and nobody waits to hear so. */
export function isQuiet({ patience }: Job, { kind }: FetchOutcome): boolean {
  return kind === "not-modified" && patience !== undefined;
}

export function contentOf({ url, type, body }: Fetched): Readable {
  return { raw: { url, type, body } };
}
