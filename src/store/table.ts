import type { Database as Lmdb } from "lmdb";
import type { Transaction } from "./transaction.js";

type KeyPart = string | number;

/** Keys sort part by part, numbers before strings. They end at 1,978 bytes and may not hold a NUL: digest free text. */
export type Key = KeyPart | KeyPart[];

export type Encoding = "msgpack" | "binary";

export interface Range {
  /** Inclusive, and the higher bound when `reverse` is set. */
  start?: Key;
  /** Exclusive. */
  end?: Key;
  /** Only the keys that begin with these parts; `start` and `end` narrow it further. */
  prefix?: KeyPart[];
  reverse?: boolean;
  limit?: number;
}

export interface Entry<K, V> {
  key: K;
  value: V;
}

type Stats = Record<"entryCount" | "pageSize" | "treeBranchPageCount" | "treeLeafPageCount" | "overflowPages", number>;

/** Sorts after every number and string. */
const LAST_KEY_PART = Buffer.from([0xff]);

/** One sorted map in the store. */
export class Table<K extends Key, V> {
  #opened: Lmdb<V, K> | undefined;
  #highestPut = Number.NEGATIVE_INFINITY;

  /** `open` gives nothing while a reader is ahead of the writer that will create the table. */
  constructor(
    private readonly open: () => Lmdb<V, K> | undefined,
    private readonly requireOpen: (tx: Transaction) => void,
  ) {
    this.#opened = open();
  }

  get #lmdb(): Lmdb<V, K> | undefined {
    this.#opened ??= this.open();
    return this.#opened;
  }

  /** For when the store's file has been opened anew. */
  reopen(): void {
    this.#opened = undefined;
    this.#opened = this.open();
  }

  get size(): number {
    return this.#stats?.entryCount ?? 0;
  }

  /** The space that its pages take. */
  get bytes(): number {
    const stats = this.#stats;
    return stats ? stats.pageSize * (stats.treeBranchPageCount + stats.treeLeafPageCount + stats.overflowPages) : 0;
  }

  get #stats(): Stats | undefined {
    return this.#lmdb?.getStats() as Stats | undefined;
  }

  get(key: K): V | undefined {
    return this.#lmdb?.get(key);
  }

  /** The stored bytes without a copy. They are valid only until the next read or write. */
  peekBytes(key: K): Uint8Array | undefined {
    const bytes = this.#lmdb?.getBinaryFast(key);
    return bytes?.subarray(0, bytes.length);
  }

  has(key: K): boolean {
    return this.#lmdb?.doesExist(key) ?? false;
  }

  put(tx: Transaction, key: K, value: V): void {
    const lmdb = this.#writable(tx);
    if (typeof key === "number" && key > this.#highestPut) {
      this.#highestPut = key;
      // Appending fills each page, where a plain put would split it in half. LMDB refuses it unless the key is the last.
      if (appended(lmdb, key, value)) return;
    }
    lmdb.putSync(key, value);
  }

  remove(tx: Transaction, key: K): boolean {
    return this.#writable(tx).removeSync(key);
  }

  /** Lazy. An open iteration pins a snapshot, which bloats the file: never hold one across an `await`. */
  entries(range: Range = {}): Iterable<Entry<K, V>> {
    return this.#lmdb?.getRange(boundsOf(range)) ?? [];
  }

  keys(range: Range = {}): Iterable<K> {
    return this.#lmdb?.getKeys(boundsOf(range)) ?? [];
  }

  values(range: Range = {}): V[] {
    return Array.from(this.entries(range), (entry) => entry.value);
  }

  first(range: Range = {}): Entry<K, V> | undefined {
    return [...this.entries({ ...range, limit: 1 })][0];
  }

  lastKey(): K | undefined {
    return [...this.keys({ reverse: true, limit: 1 })][0];
  }

  /** Every entry in order, read a page at a time, so that the caller may wait or write between entries. */
  *scan(pageSize = 200): Generator<Entry<K, V>> {
    let start: K | undefined;
    do {
      const page = [...this.entries({ start, limit: pageSize + 1 })];
      start = page[pageSize]?.key;
      yield* page.slice(0, pageSize);
    } while (start !== undefined);
  }

  #writable(tx: Transaction): Lmdb<V, K> {
    this.requireOpen(tx);
    const lmdb = this.#lmdb;
    if (!lmdb) throw new Error("the store is open for reading only");
    return lmdb;
  }
}

/** lmdb's types leave out what `putSync` returns. */
function appended<K extends Key, V>(lmdb: Lmdb<V, K>, key: K, value: V): boolean {
  return (lmdb.putSync(key, value, { append: true }) as unknown) === true;
}

function boundsOf({ prefix, start, end, reverse, limit }: Range): object {
  const [low, high] = prefix ? [prefix, [...prefix, LAST_KEY_PART]] : [];
  return { start: start ?? (reverse ? high : low), end: end ?? (reverse ? low : high), reverse, limit };
}
