import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import { linkId } from "../text/link-key.js";
import { RecentLinks } from "./recent-links.js";

/** Of the pages that link to a popular one, a few say all that the rest would. */
const MAX_INLINKS = 16;
const DOCUMENTS_RECALLED = 2000;

/**
 * The web graph as far as it has been crawled: SemXDM's hasOutlink and hasInlink. Addresses are known by their `linkId`.
 * Only outlinks are stored, in one write for a page. Inlinks would take one for each link, and most are never asked for.
 */
export class LinkDatabase {
  /** A store of format 1 has the addresses themselves, one a line. */
  readonly #outlinks: Table<number, Float64Array | string>;
  #recent: RecentLinks | undefined;

  constructor(database: Database) {
    this.#outlinks = database.table("outlinks");
  }

  /** In page order. */
  outlinksOf(document: number): Float64Array {
    const row = this.#outlinks.get(document) ?? new Float64Array();
    return typeof row === "string" ? Float64Array.from(row.split("\n"), linkId) : row;
  }

  /** The documents, among the last few thousand, that link to any of a page's addresses. The latest come first. */
  inlinksOf(...addresses: string[]): number[] {
    this.#recent ??= this.#recall();
    const parents = new Set<number>();
    for (const id of addresses.map(linkId)) {
      // The store has the last word: a page may have changed or gone since, or its commit been rolled back.
      for (const document of this.#recent.pagesWith(id, MAX_INLINKS))
        if (this.outlinksOf(document).includes(id)) parents.add(document);
    }
    return [...parents];
  }

  /** Replaces a document's links. */
  put(tx: Transaction, document: number, ids: Float64Array): void {
    const before = this.outlinksOf(document);
    if (ids.length === before.length && ids.every((id, at) => id === before[at])) return;
    if (ids.length > 0) this.#outlinks.put(tx, document, ids);
    else this.forget(tx, document);
    this.#recent?.add(document, ids);
  }

  forget(tx: Transaction, document: number): void {
    this.#outlinks.remove(tx, document);
  }

  *verify(isStored: (document: number) => boolean): Iterable<string> {
    for (const document of this.#outlinks.keys()) {
      if (!isStored(document)) yield `the link database has the links of document ${document}, which is not stored`;
    }
  }

  #recall(): RecentLinks {
    const recent = new RecentLinks();
    const latest = [...this.#outlinks.keys({ reverse: true, limit: DOCUMENTS_RECALLED })];
    for (const document of latest.reverse()) recent.add(document, this.outlinksOf(document));
    return recent;
  }
}
