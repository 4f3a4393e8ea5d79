import { digest } from "../../core/hash.js";
import { addressKey } from "../../corpus/document-store.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Source } from "./source.js";

/** Names a source without showing its address, which may hold a secret. */
export function sourceId(url: string): string {
  return digest(url);
}

/** The sources, in order of when they are due, with what each listed last. */
export class SourceTable {
  readonly #sources: Table<string, Source>;
  readonly #schedule: Table<[dueAt: number, key: string], string>;
  readonly #children: Table<[parent: string, child: string], true>;
  readonly #feedLinks: Table<string, string[]>;

  constructor(database: Database) {
    this.#sources = database.table("sources");
    this.#schedule = database.table("source-schedule");
    this.#children = database.table("source-children");
    this.#feedLinks = database.table("feed-links");
  }

  get(url: string): Source | undefined {
    return this.withId(sourceId(url));
  }

  withId(id: string): Source | undefined {
    return this.#sources.get(id);
  }

  all(): Source[] {
    return this.#sources.values();
  }

  active(): Source[] {
    return this.all().filter(({ dueAt }) => dueAt !== undefined);
  }

  /** Retired ones included. */
  get size(): number {
    return this.#sources.size;
  }

  /** The caller may wait or write between sources. */
  *scan(): Generator<Source> {
    for (const { value } of this.#sources.scan()) yield value;
  }

  childrenOf(url: string): Source[] {
    return [...this.#children.keys({ prefix: [digest(url)] })].flatMap(([, key]) => this.#sources.get(key) ?? []);
  }

  /** Addresses of active sources, the longest overdue first. */
  *schedule(): Generator<{ url: string; dueAt: number }> {
    for (const { key, value } of this.#schedule.entries()) yield { url: value, dueAt: key[0] };
  }

  put(tx: Transaction, source: Source): void {
    const key = digest(source.url);
    const before = this.#sources.get(key);
    if (before?.dueAt !== undefined) this.#schedule.remove(tx, [before.dueAt, key]);
    if (source.dueAt !== undefined) this.#schedule.put(tx, [source.dueAt, key], source.url);
    this.#sources.put(tx, key, source);
    if (before?.parent === source.parent) return;
    if (before?.parent !== undefined) this.#children.remove(tx, [digest(before.parent), key]);
    if (source.parent !== undefined) this.#children.put(tx, [digest(source.parent), key], true);
  }

  /** Stops polling a source and those that it led to. What is known of them stays, should they come back. */
  retire(tx: Transaction, source: Source): void {
    // Without validators, a comeback reads the list anew, and so wakes its children.
    this.put(tx, { ...source, dueAt: undefined, validators: undefined, catchUp: undefined });
    for (const child of this.childrenOf(source.url)) if (child.dueAt !== undefined) this.retire(tx, child);
  }

  putFeedLinks(tx: Transaction, feed: string, urls: string[]): void {
    this.#feedLinks.put(tx, digest(feed), urls.map(addressKey));
  }

  /** The keys of the addresses that a feed listed last. */
  feedLinksOf(feed: string): string[] {
    return this.#feedLinks.get(digest(feed)) ?? [];
  }

  /** Whether one feed lists all that another does, which is not nothing. */
  covers(feed: string, other: string): boolean {
    const [listed, keys] = [new Set(this.feedLinksOf(feed)), this.feedLinksOf(other)];
    return keys.length > 0 && keys.every((key) => listed.has(key));
  }

  feedLists(feed: string, urls: string[]): boolean {
    const listed = this.feedLinksOf(feed);
    return urls.some((url) => listed.includes(addressKey(url)));
  }
}
