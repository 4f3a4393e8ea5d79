import type { z } from "zod";
import type { EventType } from "../core/event.js";
import type { Logger } from "../core/logger.js";
import type { Clock } from "../core/time.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Revision } from "../corpus/journal.js";
import type { Part } from "../corpus/retention/part.js";
import type { Transaction } from "../store/transaction.js";
import type { TopicSettings } from "./topic-settings.js";

/** A stage that is far behind catches up in transactions of this many revisions. */
export const REVISIONS_A_STEP = 64;

/** What every stage is given, beside its own tables and the views that it reads. */
export interface StageDeps<Sections = unknown> {
  corpus: Corpus;
  settings: Sections & { topics: Record<string, TopicSettings> };
  /** The wall clock. */
  clock: Clock;
  logger: Logger;
}

/** A stage's tables, as later stages and queries see them. */
export interface View<Tables extends object = object> {
  /** That of its stage, whose position and decisions are stored under it. */
  name: string;
  /** `deps` also holds the views that its stage reads. */
  open(deps: never): Tables;
}

/** Work that a stage does beside the dataflow, such as ranking a list. */
export interface Chore {
  /** Whether more than this share of what it rests on has changed since it was last done. */
  isBehind(share?: number): boolean;
  catchUp(): Promise<void>;
}

/**
 * A stage at work. The dataflow hands it each revision once, in order, and commits what it writes together with its
 * new position, so that a kill loses no event and repeats none. What it throws on is rolled back, tried again and
 * then set aside, so memory that it changes needs `tx.onRollback`.
 */
export interface Observer<Decision = unknown> {
  /** Later stages read its model, and nothing that it keeps for one document. So they do not wait for one that it sets aside. */
  learnsOnly?: boolean;
  /** It adds revisions to the journal, so it takes its turn before all others. */
  appends?: boolean;
  /** Slow work for the revisions that come next, before the transaction opens and after the earlier stages have committed. */
  prepare?(revisions: Revision[]): Promise<void>;
  /** Reads what the next revisions and decisions will need, in slices of time. It need not wait for the earlier stages. */
  readAhead?(revisions: Revision[], decisions: Decision[]): Promise<void>;
  /** It has long work to do in memory before the next revision is seen, by any stage. The transaction ends for `warmUp`. */
  isCold?: boolean;
  warmUp?(): Promise<void>;
  observe?(tx: Transaction, revision: Revision): void;
  /** Acts on the decisions queued under the stage's name. */
  decide?(tx: Transaction, decision: Decision): void;
  /** The last step of each transaction. Time decides where one ends, so no result may depend on that. */
  flush?(tx: Transaction): void;
  chores?: Chore[];
}

export interface StartedStage {
  name: string;
  observer: Observer;
  /** The names of all the stages before it. */
  earlier?: string[];
}

/** What a run lends to a stage. */
export interface StageRun {
  /** The same input must give the same events, so nothing may go by the time that its work takes. */
  isReplay: boolean;
  /** Aborts when the run is to stop, which a long chore need not hold up. */
  signal?: AbortSignal;
  /** Runs one of the stage's pure functions on a worker thread. */
  onThread(task: string, ...input: unknown[]): Promise<unknown>;
}

export type TablesOf<Views extends View> = Intersection<Views extends View<infer Tables> ? Tables : never>;

export type Intersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

type DepsOf<Owns extends View, Reads extends View, Sections extends z.ZodRawShape> = StageDeps<
  z.output<z.ZodObject<Sections>>
> &
  TablesOf<Owns | Reads>;

export interface Stage<
  Owns extends View = View,
  Reads extends View = View,
  Sections extends z.ZodRawShape = z.ZodRawShape,
> {
  /** It comes after the stages that own these. */
  reads: Reads[];
  owns: Owns;
  emits: EventType[];
  /** Its sections of the config. */
  settings: Sections;
  start(deps: DepsOf<Owns, Reads, Sections>, run: StageRun): Observer;
  /** What retention and `verify` ask of its tables. */
  upkeep(deps: DepsOf<Owns, Reads, Sections>): Part;
}

/** A stage is given only what it declares, and the compiler holds its code to that. */
export function defineStage<Owns extends View, Sections extends z.ZodRawShape, Reads extends View = never>(
  stage: Stage<Owns, Reads, Sections> & {
    start: (deps: DepsOf<Owns, Reads, Sections>, run: StageRun) => Observer;
    upkeep: (deps: DepsOf<Owns, Reads, Sections>) => Part;
  },
): Stage<Owns, Reads, Sections> {
  return stage;
}
