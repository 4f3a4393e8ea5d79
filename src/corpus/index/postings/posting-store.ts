import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import { type Change, ChangeLog } from "./change-log.js";
import { Checksum } from "./checksum.js";
import { FrequencyCache } from "./frequency-cache.js";
import { Levels } from "./levels.js";
import { LiveRevisions } from "./live-revisions.js";
import { type Commons, Partition, RETIREMENT } from "./partition.js";
import { PARTITIONS, type Posting, postingOf, revisionOf } from "./posting.js";
import { PostingRun } from "./run.js";

const NO_SHARES = new Uint16Array();

/**
 * Postings by term id. Writing each term of a document to its own place is too slow, so a change is written once, to a
 * log, and then flushes just one partition, in turn. Every change thus costs about the same, and what is in memory
 * is always the log's last turn, which is how a restart or a reader in another process catches up.
 */
export class PostingStore {
  readonly live: LiveRevisions;
  readonly #log: ChangeLog;
  readonly #progress: Table<"changes" | "retired" | "purge-until", number>;
  readonly #partitions: Partition[];
  readonly #frequencies = new FrequencyCache();
  #changes = 0;

  constructor(database: Database) {
    this.#log = new ChangeLog(database);
    this.#progress = database.table("postings.progress");
    this.live = new LiveRevisions(database.table("postings.live", "binary"));
    const commons: Commons = {
      levels: new Levels(database),
      isLive: (posting: Posting): boolean => this.live.has(revisionOf(posting)),
      runs: [new PostingRun(), new PostingRun(), new PostingRun()],
    };
    this.#partitions = Array.from({ length: PARTITIONS }, (_, number) => new Partition(number, commons));
  }

  /** Brings memory level with the store. Call it before a series of the other methods. */
  catchUp(): this {
    const stored = this.#progress.get("changes") ?? 0;
    if (stored === this.#changes) return this;
    if (stored - this.#changes > PARTITIONS) {
      this.#forget();
      this.#changes = stored - PARTITIONS;
    }
    this.live.forget();
    while (this.#changes < stored) {
      this.#remember(this.#log.get(this.#changes));
      this.#partitionOf(this.#changes++).forgetPending();
    }
    return this;
  }

  /** `shares` is the revision's vector, scaled to length 1 and packed. */
  add(tx: Transaction, revision: number, language: string, ids: Float64Array, shares: Uint16Array): void {
    tx.onRollback(this.#forget);
    this.live.add(tx, revision, language);
    this.#apply(tx, { added: revision, ids, shares });
  }

  retire(tx: Transaction, revision: number, ids: Float64Array): void {
    tx.onRollback(this.#forget);
    this.live.delete(tx, revision);
    this.#progress.put(tx, "retired", (this.#progress.get("retired") ?? 0) + 1);
    this.#apply(tx, { added: 0, ids, shares: NO_SHARES });
  }

  /** Once more than `tolerated` revisions are retired, a turn of changes merges each partition whole. This takes one. */
  purge(tx: Transaction, tolerated: number): boolean {
    if (!this.#isPurging) {
      if ((this.#progress.get("retired") ?? 0) <= tolerated) return false;
      this.#progress.put(tx, "retired", 0);
      this.#progress.put(tx, "purge-until", this.#changes + PARTITIONS);
    }
    tx.onRollback(this.#forget);
    this.#apply(tx, { added: 0, ids: new Float64Array(), shares: NO_SHARES });
    return true;
  }

  checksum(): Checksum {
    const sum = new Checksum();
    for (const partition of this.#partitions) sum.addRun(partition.merged());
    return sum;
  }

  documentFrequency(id: number): number {
    let frequency = this.#frequencies.get(id);
    if (frequency === undefined) {
      frequency = this.#partitionOf(id).documentFrequency(id);
      this.#frequencies.add(id, frequency);
    }
    return frequency;
  }

  /** The newest stretch first, each one oldest first. Retired revisions stay in them until a merge. */
  stretches(id: number): Iterable<Posting[]> {
    return this.#partitionOf(id).stretches(id);
  }

  /** Leaves memory as at a start, from where `catchUp` reads the log's last turn. */
  readonly #forget = (): void => {
    this.live.forget();
    for (const partition of this.#partitions) partition.forgetAll();
    this.#frequencies.clear();
    this.#changes = 0;
  };

  get #isPurging(): boolean {
    return this.#changes < (this.#progress.get("purge-until") ?? 0);
  }

  #apply(tx: Transaction, change: Change): void {
    this.#log.append(tx, this.#changes, change);
    this.#remember(change);
    const round = Math.floor(this.#changes / PARTITIONS);
    this.#partitionOf(this.#changes).flush(tx, round, this.#isPurging);
    this.#progress.put(tx, "changes", ++this.#changes);
  }

  #remember({ added, ids, shares }: Change): void {
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] as number;
      this.#partitionOf(id).append(id, added ? postingOf(added, shares[at] as number) : RETIREMENT);
      this.#frequencies.adjust(id, added ? 1 : -1);
    }
  }

  #partitionOf(idOrTurn: number): Partition {
    return this.#partitions[idOrTurn & (PARTITIONS - 1)] as Partition;
  }
}
