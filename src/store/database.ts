import { accessSync, appendFileSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Database as Lmdb, RootDatabase } from "lmdb";
import { CrosscurrentError } from "../core/errors.js";
import { explainFailure, explainOpening } from "./failure.js";
import { openFile, readersOf, requireRoomForLock } from "./lmdb-file.js";
import { LongValues } from "./long-values.js";
import { makeDataFolder } from "./privacy.js";
import { type Encoding, type Key, Table } from "./table.js";
import type { Transaction } from "./transaction.js";
import { mayLock, Turnstile } from "./turnstile.js";
import { ValueLog } from "./value-log.js";

/** Raised whenever a release stores something that the one before it would misread. */
export const FORMAT_VERSION = 2;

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
  #transaction: Transaction | undefined;
  #writes = 0;
  #rollbacks = 0;
  #openings = 0;
  #failure: CrosscurrentError | undefined;
  readonly #tables = new Map<string, Table<Key, unknown>>();
  readonly #unclaimed = new Map<string, Table<Key, unknown>>();

  /** Reading creates nothing: a folder without a store reads as empty until a writer makes one. */
  constructor(
    readonly folder: string,
    readonly access: Access,
  ) {
    this.path = join(folder, FILE_NAME);
    try {
      this.#checkFormat();
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  /** Why no write is allowed until `reopen`, if none is. */
  get failure(): CrosscurrentError | undefined {
    return this.#failure;
  }

  /** Part of the key of a cache that may have been filled from writes that were then rolled back. */
  get rollbacks(): number {
    return this.#rollbacks;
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

  /** For bytes that are written once, under rising numbers. */
  valueLog(name: string): ValueLog {
    return new ValueLog(this.table(name), this.table(`${name}.pages`, "binary"));
  }

  /** Removes a table that nothing asks for any more, if the file has it. */
  dropTable(name: string): void {
    if (!this.#hasTable(name)) return;
    this.#unclaimed.delete(name);
    this.#guarded(() => this.#open()?.openDB({ name }).dropSync());
  }

  /** Commits all that `change` writes, durably, or none of it if it throws. */
  write<T>(change: (tx: Transaction) => T): T {
    if (this.#transaction) throw new Error("a transaction is open already: pass it on");
    const root = this.#open();
    if (!root || this.access === "read") throw new Error("the store is open for reading only");
    if (this.#failure) throw this.#failure;
    // A reader that was killed pins its snapshot, and no freed page is used again until it is cleared away.
    if (++this.#writes % WRITES_BETWEEN_READER_CHECKS === 0) root.readerCheck();
    const callbacks: (() => void)[] = [];
    const undos: (() => void)[] = [];
    const tx = {
      onRollback: (undo) => void undos.push(undo),
      afterCommit: (callback) => {
        this.#requireOpen(tx);
        callbacks.push(callback);
      },
    } as Transaction;
    this.#transaction = tx;
    let result: T;
    try {
      result = this.#guarded(() => root.transactionSync(() => change(tx)));
    } catch (error) {
      this.#rollbacks++;
      for (const undo of undos.reverse()) undo();
      throw error;
    } finally {
      this.#transaction = undefined;
    }
    for (const callback of callbacks) callback();
    return result;
  }

  /** As `write`, but gives what `change` threw, once it is rolled back. A failure of the store itself is still thrown. */
  attempt<T>(change: (tx: Transaction) => T): { result: T } | { error: unknown } {
    let isRolledBack = false;
    try {
      const result = this.write((tx) => {
        tx.onRollback(() => (isRolledBack = true));
        return change(tx);
      });
      return { result };
    } catch (error) {
      if (!isRolledBack || this.#failure) throw error;
      return { error };
    }
  }

  /** Has all of `read` see one moment. Opening a table moves a reader to a later one, so `read` may be run again. */
  atOneMoment<T>(read: () => T): T {
    const openings = this.#openings;
    const result = read();
    return this.#openings === openings ? result : this.atOneMoment(read);
  }

  /** Writes the store as it is now to a new file, without its free pages. Writers need not wait. */
  async copyTo(path: string): Promise<void> {
    await this.#open()?.backup(path, true);
  }

  /** The other processes that have the store open. */
  otherUsers(): number[] {
    const root = this.#open();
    return [...new Set(root && readersOf(root))].filter((pid) => pid !== process.pid);
  }

  /** Rises with each commit, whichever process makes it. */
  get lastCommit(): number {
    return (this.#open()?.getStats() as { lastTxnId: number } | undefined)?.lastTxnId ?? 0;
  }

  /** Lengthens the file by pages that later commits fill, whatever then becomes of the disk's free room. */
  grow(bytes: number): void {
    try {
      this.#inTurn(() => appendFileSync(this.path, Buffer.alloc(bytes)));
    } catch (error) {
      throw explainFailure(error, this.path) ?? error;
    }
  }

  /** Goes on from what is on disk after a failure. The caller must drop all that it remembers of the store. */
  reopen(): void {
    void this.#closeFile();
    this.#root = undefined;
    this.#failure = undefined;
    this.#unclaimed.clear();
    for (const table of this.#tables.values()) table.reopen();
  }

  /** Closes the file if `check` passes, and runs `replace`. No other process opens it or commits in between. */
  closeForReplacing(check: () => void, replace: () => void): void {
    this.#inTurn(() => {
      check();
      void this.#closeFile();
      replace();
    });
  }

  async close(): Promise<void> {
    const closing = [this.#closeFile(), this.#turnstile?.close()];
    this.#turnstile = undefined;
    await Promise.all(closing);
  }

  /**
   * In turn, since the last to close the file destroys its locks under a process that is just opening it. With no write
   * or read under way, lmdb has closed it by the time that this returns.
   */
  #closeFile(): Promise<void> | undefined {
    return this.#inTurn(() => this.#root?.close());
  }

  #checkFormat(): void {
    const meta = this.table<string, number>("meta");
    const format = meta.get("format");
    // Each part upgrades its own tables as it opens them, after which the release before could misread those.
    if ((format ?? 0) < FORMAT_VERSION && this.access === "write")
      this.write((tx) => meta.put(tx, "format", FORMAT_VERSION));
    if (format === undefined || format <= FORMAT_VERSION) return;
    throw new CrosscurrentError(
      "store-too-new",
      `the store in ${this.folder} has format ${format}, and this release reads up to ${FORMAT_VERSION}: upgrade Crosscurrent`,
    );
  }

  #newTable(name: string, encoding: Encoding): Table<Key, unknown> {
    // Without `moreTypes`, a typed array would be stored as bytes and come back as garbage.
    const options = { name, encoding, ...(encoding === "msgpack" && { encoder: { moreTypes: true } }) };
    const open = (): Lmdb<unknown, Key> | undefined => {
      const root = this.#open();
      return this.#guarded(() => {
        if (!root || (this.access === "read" && !this.#hasTable(name))) return undefined;
        this.#openings++;
        return root.openDB(options);
      });
    };
    return new Table(open, (tx) => this.#requireOpen(tx));
  }

  #hasTable(name: string): boolean {
    return [...(this.#open()?.getKeys({ start: name, limit: 1 }) ?? [])][0] === name;
  }

  #requireOpen(tx: Transaction): void {
    if (!this.#transaction || tx !== this.#transaction)
      throw new Error("the transaction has ended, or is not this store's");
  }

  /** Once a commit has failed, what is in memory may be ahead of the disk. So no later write is allowed. */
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
    if (this.#root) return this.#root;
    const readOnly = this.access === "read";
    if (readOnly && !hasStore(this.folder)) return undefined;
    try {
      if (!readOnly) makeDataFolder(this.folder);
      if (!readOnly || mayLock(this.path)) {
        this.#turnstile ??= Turnstile.of(this.folder);
        requireRoomForLock(this.path);
      }
      this.#root = this.#inTurn(() => openFile(this.path, { maxDbs: MAX_TABLES, readOnly }));
    } catch (cause) {
      throw explainOpening(cause, this.path);
    }
    return this.#root;
  }
}

/** Throws if there may be one that is closed to this user: that must not read as an empty store. */
export function hasStore(folder: string): boolean {
  const path = join(folder, FILE_NAME);
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EACCES") return false;
    const message = `cannot open ${path}: permission denied. Run this as the user who owns the store`;
    throw new CrosscurrentError("store-unreadable", message, { cause });
  }
}
