import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

const KEPT = 200;

/** Only stores from before the archive have these. */
interface Retirement {
  label: string;
  time: number;
  reason: string;
}

export interface Burst {
  key: string;
  term: string;
  time: number;
  /** The age of the store's clock. */
  age: number;
  /** How many of the latest documents stress the term, and how many would at its earlier rate. */
  documents: number;
  expected: number;
}

interface Kinds {
  retired: Retirement;
  trending: Burst;
}

/** The latest bursts, so that nobody has to search the event log for them. */
export class Notices {
  readonly #rows: Table<[kind: string, place: number], Kinds[keyof Kinds]>;

  constructor(database: Database) {
    this.#rows = database.table("ontology.notices");
  }

  add<Kind extends keyof Kinds>(tx: Transaction, kind: Kind, notice: Kinds[Kind]): void {
    const place = (this.#rows.first({ prefix: [kind], reverse: true })?.key[1] ?? 0) + 1;
    this.#rows.put(tx, [kind, place], notice);
    this.#rows.remove(tx, [kind, place - KEPT]);
  }

  /** Removes those from before a time. True if there were any. */
  expire(tx: Transaction, kind: keyof Kinds, before: number): boolean {
    const old = [...this.#rows.entries({ prefix: [kind] })].filter(({ value }) => value.time < before);
    for (const { key } of old) this.#rows.remove(tx, key);
    return old.length > 0;
  }

  /** Newest first. */
  latest<Kind extends keyof Kinds>(kind: Kind, limit = KEPT): Kinds[Kind][] {
    return this.#rows.values({ prefix: [kind], reverse: true, limit }) as Kinds[Kind][];
  }
}
