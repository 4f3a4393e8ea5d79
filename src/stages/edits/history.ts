import type { Revision } from "../../corpus/journal.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { LastLook } from "./compare/clocks.js";
import type { Notice } from "./notice.js";
import type { Spot } from "./restless/spot.js";

/**
 * What a version was to the one before it. A "baseline" has nothing to be compared with, a "return" repeats an earlier
 * version, one that is "held" has edits that were not reported, and "noise" differs by no edit.
 */
export type VersionKind = "baseline" | "edit" | "return" | "held" | "noise" | "blocked";

export interface Version {
  /** From 1, for each document. */
  version: number;
  revision: number;
  kind: VersionKind;
  /** The version that it was compared with, and how many lines were edited since. */
  base?: number;
  changes: number;
  /** What its clocks were judged by. */
  lookBefore?: LastLook;
}

/** What the next version of a page is judged by. */
export interface PageMemory {
  /** The newest version. */
  last: Version;
  /** The newest that was not blocked. */
  baseline?: Version;
  /** Stands for the edited content, noise aside: the same whenever the page is back at the same version. */
  signature: number;
  /** The signatures that the page has had, with the time at which it left each. */
  former: [signature: number, until: number][];
  spots: Spot[];
  /** The latest look that brought the page, stored or not, and how many there have been. */
  look?: LastLook & { count: number };
  /** What the site has shown in its place since. */
  notice?: Notice;
  /** The time of a version that a second look has shown to be the page, and no outage. */
  confirmedAt?: number;
  /** The version of the newest edit that was reported, and how many were. */
  lastEdit?: Version;
  edits: number;
}

/** The versions of each document that has more than one, and the documents in the order of their last edit. */
export class EditHistory {
  readonly #memories: Table<number, PageMemory>;
  readonly #versions: Table<[document: number, version: number], Version>;
  readonly #edited: Table<number, number>;

  constructor(database: Database) {
    this.#memories = database.table("edit-memories");
    this.#versions = database.table("edit-versions");
    this.#edited = database.table("edited-documents");
  }

  memoryOf(document: number): PageMemory | undefined {
    return this.#memories.get(document);
  }

  version(document: number, version: number): Version | undefined {
    return this.#versions.get([document, version]);
  }

  /** Newest first, from just below the version `before`. */
  versionsOf(document: number, before: number | undefined, limit: number): Version[] {
    const start = before === undefined ? undefined : [document, before - 1];
    return this.#versions.values({ prefix: [document], start, reverse: true, limit });
  }

  /** Each edited document with the revision of its last edit, newest first, from just below the revision `before`. */
  *edited(before?: number): Generator<Pick<Revision, "document" | "revision">> {
    const start = before === undefined ? undefined : before - 1;
    for (const { key, value } of this.#edited.entries({ start, reverse: true }))
      yield { document: value, revision: key };
  }

  put(tx: Transaction, document: number, memory: PageMemory): void {
    const before = this.memoryOf(document);
    this.#memories.put(tx, document, memory);
    if (before?.last.version !== memory.last.version)
      this.#versions.put(tx, [document, memory.last.version], memory.last);
    if (before?.lastEdit?.revision === memory.lastEdit?.revision) return;
    if (before?.lastEdit) this.#edited.remove(tx, before.lastEdit.revision);
    if (memory.lastEdit) this.#edited.put(tx, memory.lastEdit.revision, document);
  }

  /** Every document that has a row. */
  *all(): Generator<[document: number, memory: PageMemory]> {
    for (const { key, value } of this.#memories.scan()) yield [key, value];
  }

  /** The other versions keep their numbers. */
  forgetVersion(tx: Transaction, { document, revision }: Pick<Revision, "document" | "revision">): void {
    const memory = this.memoryOf(document);
    if (!memory) return;
    const unlessGone = (version?: Version): Version | undefined =>
      version?.revision === revision ? undefined : version;
    this.put(tx, document, { ...memory, baseline: unlessGone(memory.baseline), lastEdit: unlessGone(memory.lastEdit) });
    // The oldest go first, so this is seldom more than one step.
    for (const { key, value } of this.#versions.entries({ prefix: [document] })) {
      if (value.revision === revision) this.#versions.remove(tx, key);
      if (value.revision >= revision) break;
    }
  }

  forget(tx: Transaction, document: number): void {
    const lastEdit = this.memoryOf(document)?.lastEdit;
    if (lastEdit) this.#edited.remove(tx, lastEdit.revision);
    for (const key of [...this.#versions.keys({ prefix: [document] })]) this.#versions.remove(tx, key);
    this.#memories.remove(tx, document);
  }
}
