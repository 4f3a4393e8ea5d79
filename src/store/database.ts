import { existsSync, mkdirSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { open, type RootDatabase } from "lmdb";
import { CrosscurrentError, messageOf } from "../common/errors.js";
import { explainFailure } from "./failure.js";
import { LongValues } from "./long-values.js";
import { type Encoding, type Key, Table } from "./table.js";
import { mayLock, Turnstile } from "./turnstile.js";

/** Raised whenever a release stores something that the one before it would misread. */
export const FORMAT_VERSION = 1;

export const DEFAULT_FOLDER = "./crosscurrent-data";

export const FILE_NAME = "store.mdb";
const MAX_TABLES = 256;
const WRITES_BETWEEN_READER_CHECKS = 100;

export type Access = "read" | "write";

/** The LMDB file in a data folder: named tables and atomic writes across them. */
export class Database {
  readonly path: string;
  #root: RootDatabase | undefined;
  #turnstile: Turnstile | undefined;
  #afterCommit: (() => void)[] | undefined;
  #writes = 0;
  #openings = 0;
  #failure: CrosscurrentError | undefined;
  readonly #tables = new Map<string, unknown>();
  readonly #unclaimed = new Map<string, unknown>();

  /** Reading creates nothing: a folder without a store reads as empty until a writer makes one. */
  constructor(
    readonly folder: string,
    readonly access: Access,
  ) {
    this.path = join(folder, FILE_NAME);
    const meta = this.table<string, number>("meta");
    const format = meta.get("format");
    if (format === undefined && access === "write") this.write(() => meta.put("format", FORMAT_VERSION));
    if (format !== undefined && format > FORMAT_VERSION) {
      void this.close();
      throw new CrosscurrentError(
        "store-too-new",
        `the store in ${folder} has format ${format}, and this release reads up to ${FORMAT_VERSION}: upgrade Crosscurrent`,
      );
    }
  }

  get sizeInBytes(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The part of the file that holds data. The rest is free, and is filled before the file grows. */
  get usedBytes(): number {
    return this.allTables().reduce((sum, [, table]) => sum + table.bytes, 0);
  }

  get diskFreeBytes(): number | undefined {
    if (!existsSync(this.path)) return undefined;
    const { bavail, bsize } = statfsSync(this.path);
    return bavail * bsize;
  }

  /** Every table in the file. Those that nobody has asked for give their values as bytes. */
  allTables(): [name: string, table: Table<Key, unknown>][] {
    return [...(this.#open()?.getKeys() ?? [])].map(String).map((name) => {
      if (!this.#tables.has(name) && !this.#unclaimed.has(name))
        this.#unclaimed.set(name, this.#newTable(name, "binary"));
      return [name, (this.#tables.get(name) ?? this.#unclaimed.get(name)) as Table<Key, unknown>];
    });
  }

  /** Values are MessagePack, or bytes as they are. Ask for tables up front, outside `write`. */
  table<K extends Key, V>(name: string, encoding: Encoding = "msgpack"): Table<K, V> {
    if (!this.#tables.has(name)) this.#tables.set(name, this.#newTable(name, encoding));
    return this.#tables.get(name) as Table<K, V>;
  }

  /** For values that often take more than a page of the store, and that come and go. */
  longValues<K extends Key, V>(name: string, encoding: Encoding = "msgpack"): LongValues<K, V> {
    return new LongValues(this.table(name, "binary"), this.table(`${name}.rest`, "binary"), encoding);
  }

  /** Commits all that `change` writes, durably, or none of it if it throws. A nested call joins the outer one. */
  write<T>(change: () => T): T {
    if (this.#afterCommit) return change();
    const root = this.#open();
    if (!root || this.access === "read") throw new Error("the store is open for reading only");
    if (this.#failure) throw this.#failure;
    // A reader that was killed pins its snapshot, and no freed page is used again until it is cleared away.
    if (++this.#writes % WRITES_BETWEEN_READER_CHECKS === 0) root.readerCheck();
    const callbacks: (() => void)[] = [];
    this.#afterCommit = callbacks;
    let result: T;
    try {
      result = this.#guarded(() => root.transactionSync(change));
    } finally {
      this.#afterCommit = undefined;
    }
    for (const callback of callbacks) callback();
    return result;
  }

  /** Has all of `read` see one moment. Opening a table moves a reader to a later one, so `read` may be run again. */
  atOneMoment<T>(read: () => T): T {
    const openings = this.#openings;
    const result = read();
    return this.#openings === openings ? result : this.atOneMoment(read);
  }

  /** Runs `callback` once the current write is on disk, and never if it is rolled back. */
  afterCommit(callback: () => void): void {
    if (!this.#afterCommit) throw new Error("afterCommit belongs inside write");
    this.#afterCommit.push(callback);
  }

  /** Writes the store as it is now to a new file, without its free pages. Writers need not wait. */
  async copyTo(path: string): Promise<void> {
    await this.#open()?.backup(path, true);
  }

  /** The other processes that have the store open. */
  otherUsers(): number[] {
    const root = this.#open();
    root?.readerCheck();
    const pids = Array.from(root?.readerList().matchAll(/^\s*(\d+) /gm) ?? [], ([, pid]) => Number(pid));
    return [...new Set(pids)].filter((pid) => pid !== process.pid);
  }

  /** Rises with each commit, whichever process makes it. */
  get lastCommit(): number {
    return (this.#open()?.getStats() as { lastTxnId: number } | undefined)?.lastTxnId ?? 0;
  }

  async close(): Promise<void> {
    await Promise.all([this.#root?.close(), this.#turnstile?.close()]);
  }

  #newTable(name: string, encoding: Encoding): Table<Key, unknown> {
    // Without `moreTypes`, a typed array would be stored as bytes and come back as garbage.
    const options = { name, encoding, ...(encoding === "msgpack" && { encoder: { moreTypes: true } }) };
    return new Table(() => {
      const root = this.#open();
      return this.#guarded(() => {
        if (!root || (this.access === "read" && [...root.getKeys({ start: name, limit: 1 })][0] !== name))
          return undefined;
        this.#openings++;
        return root.openDB(options);
      });
    });
  }

  /** Once the disk has refused a commit, what is in memory may be ahead of it. So no later write is allowed. */
  #guarded<T>(work: () => T): T {
    try {
      return this.access === "write" ? this.#inTurn(work) : work();
    } catch (error) {
      this.#failure ??= explainFailure(error, this.path);
      throw this.#failure ?? error;
    }
  }

  #inTurn<T>(work: () => T): T {
    return this.#turnstile ? this.#turnstile.pass(work) : work();
  }

  #open(): RootDatabase | undefined {
    const readOnly = this.access === "read";
    if (this.#root || (readOnly && !existsSync(this.path))) return this.#root;
    try {
      if (!readOnly) mkdirSync(this.folder, { recursive: true });
      if (!readOnly || mayLock(this.path)) this.#turnstile ??= new Turnstile(this.folder);
      // Without overlapping sync, a commit that has returned is on disk, so its events may be delivered.
      this.#root = this.#inTurn(() => open({ path: this.path, maxDbs: MAX_TABLES, readOnly, overlappingSync: false }));
    } catch (cause) {
      throw new CrosscurrentError("store-unreadable", `cannot open ${this.path}: ${messageOf(cause)}`, { cause });
    }
    return this.#root;
  }
}
