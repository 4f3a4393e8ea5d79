import { addressKey } from "../../corpus/document-store.js";
import type { Validators } from "../../net/outcome.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Doubt } from "./doubt.js";

/** A page that the config names, or a document that is followed because it matches a topic. */
export type Lane = "named" | "followed";

export interface Trouble {
  state: "gone" | "blocked";
  message: string;
  since: number;
}

/** When a page is visited next, and how its visits went. */
export interface Revisit {
  url: string;
  lane: Lane;
  dueAt: number;
  interval: number;
  /** When it was first seen or last edited. */
  changedAt: number;
  checkedAt?: number;
  validators?: Validators;
  /** When it last sent a body, and how often it has answered "not modified" since. */
  readAt?: number;
  notModified: number;
  /** It once changed under the same validators, so they are no longer sent. */
  hasFalseValidators?: boolean;
  /** Visits in a row that did not bring the page, and how many of the last were answered 404 or 410. */
  failures: number;
  notFound: number;
  /** What has been reported, until the page is back. */
  trouble?: Trouble;
  /** What went wrong at the last visits, if that is not confirmed yet. */
  setback?: Omit<Trouble, "state">;
  /** The last visit brought next to nothing of the page. */
  doubt?: Doubt;
  /** Rendering has been turned on or off, and the page has had its last visit in the old way. */
  isSwitching?: boolean;
}

/** The pages that are revisited, by address and in the order in which they are due. */
export class RevisitTable {
  readonly #revisits: Table<string, Revisit>;
  readonly #schedule: Table<[lane: Lane, dueAt: number, key: string], string>;
  readonly #suspended: Table<string, Revisit>;

  constructor(database: Database) {
    this.#suspended = database.table("suspended-revisits");
    this.#revisits = database.table("revisits");
    this.#schedule = database.table("revisit-schedule");
  }

  get(url: string): Revisit | undefined {
    return this.#revisits.get(addressKey(url));
  }

  /** The longest overdue first. */
  *schedule(lane: Lane): Generator<{ url: string; dueAt: number }> {
    for (const { key, value } of this.#schedule.entries({ prefix: [lane] })) yield { url: value, dueAt: key[1] };
  }

  /** The pages that are missing from the schedule, and so would never be visited. */
  *unscheduled(): Generator<Revisit> {
    for (const { key, value } of this.#revisits.scan())
      if (!this.#schedule.has([value.lane, value.dueAt, key])) yield value;
  }

  put(tx: Transaction, revisit: Revisit): void {
    const key = addressKey(revisit.url);
    this.remove(tx, revisit.url);
    this.#revisits.put(tx, key, revisit);
    this.#schedule.put(tx, [revisit.lane, revisit.dueAt, key], revisit.url);
  }

  /** Stops visiting a page that has left the config, and keeps what is known of it for its return. */
  suspend(tx: Transaction, url: string): void {
    const page = this.get(url);
    if (page) this.#suspended.put(tx, addressKey(url), page);
    this.remove(tx, url);
  }

  /** Hands a suspended page back, to be put on the schedule. */
  resume(tx: Transaction, url: string): Revisit | undefined {
    const page = this.#suspended.get(addressKey(url));
    this.#suspended.remove(tx, addressKey(url));
    return page;
  }

  remove(tx: Transaction, url: string): void {
    const key = addressKey(url);
    const known = this.#revisits.get(key);
    if (!known) return;
    this.#schedule.remove(tx, [known.lane, known.dueAt, key]);
    this.#revisits.remove(tx, key);
  }
}
