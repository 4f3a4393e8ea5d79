import { LRUCache } from "lru-cache";
import { digest } from "../../core/hash.js";
import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

const CACHED_BYTES = 2 * 2 ** 20;

/** Compressed dictionaries by their digest. Each stays for as long as a source or a site uses it. */
export class Dictionaries {
  readonly #dictionaries: LongValues<string, Uint8Array>;
  readonly #users: Table<string, number>;
  readonly #cached = new LRUCache<string, Uint8Array>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ length }) => length + 200,
  });

  constructor(database: Database) {
    this.#dictionaries = database.longValues("contents.dictionaries", "binary");
    this.#users = database.table("contents.dictionary-users");
  }

  get(id: string): Uint8Array | undefined {
    const cached = this.#cached.get(id);
    if (cached) return cached;
    const stored = this.#dictionaries.get(id);
    // A copy with a buffer of its own, since a thread is sent the whole buffer.
    const dictionary = stored && new Uint8Array(stored);
    this.#cached.set(id, dictionary);
    return dictionary;
  }

  /** Gives its id. It is stored anew if retention took it while a page was being packed with it. */
  use(tx: Transaction, dictionary: Uint8Array): string {
    const id = digest(dictionary);
    const users = this.#users.get(id) ?? 0;
    if (users === 0) this.#dictionaries.put(tx, id, dictionary);
    this.#users.put(tx, id, users + 1);
    return id;
  }

  release(tx: Transaction, id: string): void {
    const users = (this.#users.get(id) ?? 0) - 1;
    if (users > 0) {
      this.#users.put(tx, id, users);
      return;
    }
    this.#users.remove(tx, id);
    this.#dictionaries.remove(tx, id);
  }

  /** `uses` has an id once for each of its users. */
  *verify(uses: string[]): Generator<string> {
    const expected = new Map<string, number>();
    for (const id of uses) expected.set(id, (expected.get(id) ?? 0) + 1);
    for (const id of new Set([...expected.keys(), ...this.#users.keys(), ...this.#dictionaries.keys()])) {
      const [stored, users] = [this.#dictionaries.get(id), expected.get(id) ?? 0];
      if (!stored || digest(stored) !== id) yield `The dictionary ${id} is lost or damaged.`;
      else if (this.#users.get(id) !== users) yield `The dictionary ${id} has ${users} users, and counts others.`;
    }
  }
}
