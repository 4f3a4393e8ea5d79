import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Transaction } from "../../store/transaction.js";
import { Cursors } from "./cursors.js";
import type { Digest } from "./digest.js";
import { SetAside } from "./set-aside.js";
import type { Span } from "./span.js";

/** A brief follows the store, which moves on. So a digest is kept from its first attempt to its last. */
export class KeptDigests {
  /** `filter` tells which events it was made of. */
  readonly #digests: LongValues<[name: string, after: number, through: number], { filter: string; digest: Digest }>;

  constructor(private readonly database: Database) {
    this.#digests = database.longValues("subscription-digests");
  }

  /** Nothing if the subscription has another filter by now. */
  get(name: string, { after, through }: Span, filter: string): Digest | undefined {
    const kept = this.#digests.get([name, after, through]);
    return kept?.filter === filter ? kept.digest : undefined;
  }

  put(tx: Transaction, name: string, { after, through }: Span, filter: string, digest: Digest): void {
    this.#digests.put(tx, [name, after, through], { filter, digest });
  }

  /** Removes those that are neither owed nor set aside, and those whose events end at or before `tail`. */
  sweep(tx: Transaction, tail = 0): void {
    const cursors = new Cursors(this.database);
    for (const [name, after, through] of [...this.#digests.keys()]) {
      const isOwed = after >= (cursors.get(name)?.position ?? through);
      const isNeeded = through > tail && (isOwed || new SetAside(this.database, name).has(through));
      if (!isNeeded) this.#digests.remove(tx, [name, after, through]);
    }
  }

  *verify(head: number): Generator<string> {
    for (const [name, after, through] of [...this.#digests.keys()]) {
      if (through > head || !this.#digests.get([name, after, through])?.digest.data.brief)
        yield `The digest for ${name} up to event ${through} is incomplete, or beyond the log's head.`;
    }
  }
}
