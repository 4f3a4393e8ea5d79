import { resolve } from "node:path";
import { UsageError } from "../../core/errors.js";
import { SecretMask } from "../../corpus/secrets/secret-mask.js";
import { Database, hasStore } from "../../store/database.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Settings } from "../config/settings.js";
import { openViews } from "../queries/views.js";
import type { Reading } from "./tool.js";

/**
 * Opens the store for each call, and for no longer. An assistant is left running for weeks: so it pins no snapshot,
 * remembers nothing stale, and stands in the way of neither `compact` nor a restore.
 */
export class StoreReader {
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly data: string,
    private readonly settings: () => Settings,
  ) {}

  /** One after another, since a process must not open an LMDB file twice. */
  read<T>(signal: AbortSignal, work: (reading: Reading) => Promise<T>): Promise<T> {
    const done = this.#turn.then(() => this.#read(signal, work));
    this.#turn = Promise.allSettled([done]);
    return done;
  }

  async #read<T>(signal: AbortSignal, work: (reading: Reading) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (!hasStore(this.data)) {
      const remedy = "The user must run watch, crawl or ingest there first, or give mcp the right folder with --data";
      throw new UsageError("no-store", `there is no store in ${resolve(this.data)}. ${remedy}`);
    }
    const settings = this.settings();
    const database = new Database(this.data, "read");
    try {
      const mask = new SecretMask(database);
      mask.learn(namedAddresses(settings));
      return await work({ views: openViews(database, settings).views, settings, mask, signal });
    } finally {
      await database.close();
    }
  }
}
