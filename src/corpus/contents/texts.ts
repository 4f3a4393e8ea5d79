import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Transaction } from "../../store/transaction.js";
import type { ValueLog } from "../../store/value-log.js";
import { unpackPart } from "../../text/packed-source.js";

/** Each revision's main text. Its source and its terms refer to it, so they can be read only with it. */
export class Texts {
  readonly #packed: ValueLog;
  /** As format 1 stored them. */
  readonly #plain: LongValues<number, string>;

  constructor(database: Database) {
    this.#packed = database.valueLog("contents.texts");
    this.#plain = database.longValues("texts");
  }

  get(revision: number): string {
    const packed = this.#packed.get(revision);
    return packed ? unpackPart(packed).toString() : (this.#plain.get(revision) ?? "");
  }

  /** Empty for a revision of format 1, of which nothing is compressed against its text. */
  packedOf(revision: number): Uint8Array {
    return this.#packed.get(revision) ?? new Uint8Array();
  }

  add(tx: Transaction, revision: number, packed: Uint8Array): void {
    this.#packed.append(tx, revision, packed);
  }

  remove(tx: Transaction, revision: number): void {
    if (!this.#packed.remove(tx, revision)) this.#plain.remove(tx, revision);
  }

  revisions(): number[] {
    return [...this.#plain.keys(), ...this.#packed.keys()];
  }

  *verify(): Generator<string> {
    if (this.#packed.surplusPages() !== 0) yield "The texts do not fill the pages that are kept for them.";
  }
}
