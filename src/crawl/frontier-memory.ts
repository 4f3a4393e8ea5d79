import { IdTable } from "../core/id-table.js";
import type { Database } from "../store/database.js";
import type { Transaction } from "../store/transaction.js";
import type { FrontierEntry } from "./target.js";

const MAX_DONE = 60_000;
const MAX_QUEUED = 5000;
/** A kill or a rollback loses at most this many votes: those of a few hundred pages, and none that lifted its link. */
const MAX_VOTES_HELD = 20_000;
const IS_DONE = 0;

/**
 * The entries that a frontier has met lately, by `linkId`. Most links of a page lead to one of them: to a page that is
 * done, or to a queued one whose vote can wait here and be written along with later ones.
 */
export class FrontierMemory {
  #done = new IdTable(1);
  readonly #queued = new Map<number, FrontierEntry>();
  /** Those whose evidence is ahead of the store's. */
  readonly #unwritten = new Map<number, FrontierEntry>();
  #votesHeld = 0;
  #rollbacks: number;

  constructor(
    private readonly database: Database,
    private readonly write: (tx: Transaction, entry: FrontierEntry) => void,
  ) {
    this.#rollbacks = database.rollbacks;
  }

  /** False says nothing. */
  isDone(id: number): boolean {
    this.#forgetRolledBack();
    const row = this.#done.find(id);
    return row >= 0 && this.#done.get(row, IS_DONE) === 1;
  }

  queued(id: number): FrontierEntry | undefined {
    this.#forgetRolledBack();
    return this.#unwritten.get(id) ?? this.#queued.get(id);
  }

  /** Notes an entry that has just been read. Only links are voted for, so no other queued entry is kept. */
  remember(id: number, entry: FrontierEntry): void {
    if (this.#done.size >= MAX_DONE) this.#done = new IdTable(1);
    if (this.#queued.size >= MAX_QUEUED) this.#queued.clear();
    if (entry.status === "done") this.#done.set(this.#done.open(id), IS_DONE, 1);
    else if (entry.status === "queued" && entry.evidence) this.#queued.set(id, entry);
  }

  /** The entry has been written or removed. */
  forget(id: number): void {
    const row = this.#done.find(id);
    if (row >= 0) this.#done.set(row, IS_DONE, 0);
    this.#queued.delete(id);
    this.#unwritten.delete(id);
  }

  /** The entry's evidence has a vote more. */
  hold(tx: Transaction, id: number, entry: FrontierEntry): void {
    this.#unwritten.set(id, entry);
    if (++this.#votesHeld >= MAX_VOTES_HELD || this.#unwritten.size >= MAX_QUEUED) this.flush(tx);
  }

  flush(tx: Transaction): void {
    this.#forgetRolledBack();
    for (const entry of this.#unwritten.values()) this.write(tx, entry);
    this.#unwritten.clear();
    this.#votesHeld = 0;
  }

  #forgetRolledBack(): void {
    if (this.#rollbacks === this.database.rollbacks) return;
    this.#rollbacks = this.database.rollbacks;
    this.#done = new IdTable(1);
    this.#queued.clear();
    this.#unwritten.clear();
  }
}
