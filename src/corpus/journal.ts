import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import type { Focus } from "../text/extract/focus.js";

/**
 * How a document relates to what its source already held at first sight:
 * "listed" by the first successful poll, or found by following links from "behind" such a page.
 */
export type Backlog = "listed" | "behind";

/** One stored version of a document. It never changes, so a stage that reads it again learns the same. */
export interface Revision {
  /** The position in the journal, from 1. Text, source and terms are stored under it. */
  revision: number;
  /** A document's id is the number of its first revision. */
  document: number;
  /** The revision that this one replaces. */
  previous?: number;
  url: string;
  title: string;
  language: string;
  mediaType: string;
  /** When it was seen, or its row's date: the time of the events that it causes. */
  time: number;
  /** The age of the store's clock after it. */
  age: number;
  /** When it says that it was published. */
  published?: number;
  /** The user's own labels. */
  tags: string[];
  /** Its length in words. */
  words: number;
  /** The earlier document that has the same text. */
  copyOf?: number;
  backlog?: Backlog;
  /** A feed's summary stands in for a page that could not be read. */
  standIn?: boolean;
  /** `watch` fetched it, so its address is ours to contact again. */
  isWatched?: boolean;
  /** The file that it was ingested from, as that was then, and its place in it. */
  row?: [stamp: string, row: number];
  /** What its feed entry says and its text does not. Topics and searches go by that too. */
  said?: string;
  /** The options that its text was read with. Texts read with different ones cannot be compared. */
  focus?: Focus;
  /** The selectors among them that matched nothing. */
  unmatched?: string[];
}

/** Every revision in commit order, and how far each stage has followed it. */
export class Journal {
  readonly #revisions: Table<number, Revision>;
  readonly #positions: Table<string, number>;
  readonly #meta: Table<"last-revision", number>;

  constructor(database: Database) {
    this.#revisions = database.table("journal");
    this.#positions = database.table("positions");
    this.#meta = database.table("meta");
  }

  get head(): number {
    return this.#meta.get("last-revision") ?? 0;
  }

  append(tx: Transaction, revision: Revision): void {
    this.#revisions.put(tx, revision.revision, revision);
    this.#meta.put(tx, "last-revision", revision.revision);
  }

  get size(): number {
    return this.#revisions.size;
  }

  has(revision: number): boolean {
    return this.#revisions.has(revision);
  }

  /** Retention leaves gaps, so this may be any later number. */
  next(after: number): Revision | undefined {
    return this.#revisions.first({ start: after + 1 })?.value;
  }

  /** Oldest first. The caller may wait between revisions. */
  *all(): Generator<Revision> {
    for (const { value } of this.#revisions.scan()) yield value;
  }

  remove(tx: Transaction, revision: number): void {
    this.#revisions.remove(tx, revision);
  }

  get(revision: number): Revision | undefined {
    return this.#revisions.get(revision);
  }

  /** The revisions above `after`, up to and including `through`. */
  between(after: number, through: number): Revision[] {
    return this.#revisions.values({ start: after + 1, end: through + 1 });
  }

  positions(): [stage: string, position: number][] {
    return Array.from(this.#positions.entries(), ({ key, value }) => [key, value]);
  }

  positionOf(stage: string): number {
    return this.#positions.get(stage) ?? 0;
  }

  advance(tx: Transaction, stage: string, position: number): void {
    this.#positions.put(tx, stage, position);
  }
}
