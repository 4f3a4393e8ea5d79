import { messageOf } from "../core/errors.js";
import { digest } from "../core/hash.js";
import { shorten } from "../core/text.js";
import type { Clock } from "../core/time.js";
import type { Database } from "../store/database.js";
import { DecisionQueue } from "../store/decision-queue.js";
import type { LongValues } from "../store/long-values.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import type { Revision } from "./journal.js";

/** How often work is tried by itself, after its batch has failed, before it is set aside. */
export const TRIES = 2;
/** The stage that replays files and rows. */
export const ROW_STAGE = "ingest";
const MAX_CAUSE_LENGTH = 500;

type Place = Pick<Revision, "document" | "revision">;

/** A piece of work that threw. */
export interface Failed {
  id: string;
  /** A stored document or a decision that a stage threw on, or a fetched page or a file's row that could not be stored. */
  kind: "document" | "decision" | "page" | "row";
  /** An address, or what stands for one. */
  subject: string;
  /** The stage that replays it. A page has none: it is fetched again. */
  stage?: string;
  place?: Place;
}

export interface SetAsideItem extends Failed {
  cause: string;
  since: number;
  /** How often it has been set aside: once, and again for each replay that failed. */
  failures: number;
}

/** What an intake says of an item, in case it cannot be recorded. A row is kept, since its file may be gone by the replay. */
export type Fallback =
  | { kind: "page"; subject: string; postpone(tx: Transaction, until: number): void }
  | { kind: "row"; subject: string; row: unknown };

/** The decision that has a stage try these items again. */
export interface Replay {
  replay: string[];
}

/** The decision that has a stage see a revision that waited behind an item. */
export interface Release {
  release: number;
}

export function idOf({ kind, subject }: Fallback): string {
  return `${kind}-${digest(subject)}`;
}

/** Work that threw again and again. None of its writes are in the store, and it waits here for the user to replay it. */
export class SetAside {
  readonly #items: Table<string, SetAsideItem>;
  /** The decisions and rows, by id. */
  readonly #contents: LongValues<string, unknown>;
  /** The revisions that a stage has passed over: those that it threw on, and those that wait behind one. */
  readonly #unseen: Table<
    [document: number, revision: number, stage: string],
    { holdsOthers: boolean; hasFailed: boolean }
  >;
  readonly #decisions: DecisionQueue;

  constructor(
    database: Database,
    private readonly clock: Clock,
  ) {
    this.#items = database.table("set-aside");
    this.#contents = database.longValues("set-aside.contents");
    this.#unseen = database.table("set-aside.unseen");
    this.#decisions = new DecisionQueue(database);
  }

  get size(): number {
    return this.#items.size;
  }

  get(id: string): SetAsideItem | undefined {
    return this.#items.get(id);
  }

  /** The oldest first. */
  list(): SetAsideItem[] {
    return this.#items.values().sort((a, b) => a.since - b.since);
  }

  contentOf(id: string): unknown {
    return this.#contents.get(id);
  }

  /** `holdsOthers` has the later stages wait for a document too. */
  add(
    tx: Transaction,
    failed: Failed,
    error: unknown,
    { content, holdsOthers = false }: { content?: unknown; holdsOthers?: boolean } = {},
  ): SetAsideItem {
    const { id, place, stage = "" } = failed;
    const { since = this.clock(), failures = 0 } = this.get(id) ?? {};
    const item = { ...failed, cause: shorten(messageOf(error), MAX_CAUSE_LENGTH), since, failures: failures + 1 };
    this.#items.put(tx, id, item);
    if (content !== undefined) this.#contents.put(tx, id, content);
    if (place) this.#unseen.put(tx, [place.document, place.revision, stage], { holdsOthers, hasFailed: true });
    return item;
  }

  /** The work is done, or the user gives it up. What waited behind it goes on. */
  remove(tx: Transaction, id: string): void {
    const item = this.get(id);
    if (!item) return;
    this.#items.remove(tx, id);
    this.#contents.remove(tx, id);
    if (item.place && item.stage) this.stopWaiting(tx, item.stage, item.place);
  }

  /** Whether a stage has yet to see some revision of the document, which retention must then spare. */
  holds(document: number): boolean {
    return this.#unseen.first({ prefix: [document] }) !== undefined;
  }

  /** Whether any stage has yet to see any revision that it passed over. */
  get hasUnseen(): boolean {
    return this.#unseen.first() !== undefined;
  }

  isWaiting(stage: string, { document, revision }: Place): boolean {
    return this.#unseen.has([document, revision, stage]);
  }

  /** A stage sees a document's revisions in order, and each of them after the `earlier` stages that it depends on. */
  mustWait(stage: string, earlier: string[], { document, revision }: Place): boolean {
    return [...this.#unseen.entries({ prefix: [document] })].some(({ key: [, unseen, by], value }) =>
      by === stage ? unseen < revision : unseen <= revision && value.holdsOthers && earlier.includes(by),
    );
  }

  wait(tx: Transaction, stage: string, { document, revision }: Place, holdsOthers: boolean): void {
    if (!this.isWaiting(stage, { document, revision }))
      this.#unseen.put(tx, [document, revision, stage], { holdsOthers, hasFailed: false });
  }

  stopWaiting(tx: Transaction, stage: string, { document, revision }: Place): void {
    if (!this.#unseen.remove(tx, [document, revision, stage])) return;
    // Each stage's oldest is enough: seeing that one releases the next.
    const stages = new Set<string>();
    for (const {
      key: [, next, waiting],
      value,
    } of [...this.#unseen.entries({ prefix: [document] })]) {
      if (!stages.has(waiting) && !value.hasFailed)
        this.#decisions.post(tx, waiting, { release: next } satisfies Release);
      stages.add(waiting);
    }
  }
}
