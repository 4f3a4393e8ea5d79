import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import type { ValueLog } from "../../../store/value-log.js";
import { PARTITIONS, postingOf, revisionOf } from "./posting.js";

/** What one revision does to the postings. */
export interface Change {
  ids: Float64Array;
  /** The revision that is added, or 0 for one that is retired. */
  added: number;
  /** Of one that is added: each term's share, as a posting holds it. */
  shares: Uint16Array;
}

const HEADER_BYTES = 8;

/** The latest turn of changes: those that some partition has yet to store. */
export class ChangeLog {
  /** Each is the revision, the ids and the shares. */
  readonly #changes: ValueLog;
  /** Those that format 1 has left: a ring of pairs of id and posting, with -1 for a retirement. */
  readonly #firstRing: Table<number, Uint8Array>;

  constructor(database: Database) {
    this.#changes = database.valueLog("postings.changes");
    this.#firstRing = database.table("postings.journal", "binary");
  }

  get(number: number): Change {
    const buffer = this.#changes.get(number)?.buffer;
    if (!buffer) return this.#fromFirstRing(number);
    const [added = 0] = new Float64Array(buffer, 0, 1);
    const ids = new Float64Array(buffer, HEADER_BYTES, (buffer.byteLength - HEADER_BYTES) / (added ? 10 : 8));
    return { added, ids, shares: new Uint16Array(buffer, HEADER_BYTES + ids.byteLength) };
  }

  append(tx: Transaction, number: number, { added, ids, shares }: Change): void {
    const parts = [Float64Array.of(added), ids, shares];
    const bytes = Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
    this.#changes.append(tx, number, bytes);
    if (!this.#changes.remove(tx, number - PARTITIONS)) this.#firstRing.remove(tx, number % PARTITIONS);
  }

  #fromFirstRing(number: number): Change {
    const pairs = new Float64Array(new Uint8Array(this.#firstRing.peekBytes(number % PARTITIONS) ?? []).buffer);
    const added = Math.max(0, revisionOf(pairs[1] ?? 0));
    const shares = pairs.filter((_, at) => at % 2 === 1).map((posting) => posting - postingOf(added, 0));
    return { added, ids: pairs.filter((_, at) => at % 2 === 0), shares: new Uint16Array(shares) };
  }
}
