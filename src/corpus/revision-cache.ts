import { LRUCache } from "lru-cache";
import type { Database } from "../store/database.js";
import type { Journal } from "./journal.js";

/** What has lately been made of revisions, by their numbers. */
export class RevisionCache<Value extends object> {
  readonly #kept: LRUCache<number, Value>;
  #rollbacks = 0;

  constructor(
    private readonly store: { database: Database; journal: Journal },
    bounds: LRUCache.Options<number, Value, unknown>,
  ) {
    this.#kept = new LRUCache(bounds);
  }

  get(revision: number): Value | undefined {
    return this.#valid.get(revision);
  }

  /** Does not count as a use. */
  peek(revision: number): Value | undefined {
    return this.#valid.peek(revision);
  }

  set(revision: number, value: Value): Value {
    // Under a retention, the store may hold far fewer than there is room for.
    const [oldest = revision] = this.#valid.set(revision, value).rkeys();
    if (!this.store.journal.has(oldest)) this.#kept.delete(oldest);
    return value;
  }

  /** The number of a revision that is rolled back goes to another. */
  get #valid(): LRUCache<number, Value> {
    const { rollbacks } = this.store.database;
    if (rollbacks !== this.#rollbacks) this.#kept.clear();
    this.#rollbacks = rollbacks;
    return this.#kept;
  }
}
