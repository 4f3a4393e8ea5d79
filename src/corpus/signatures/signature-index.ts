// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { ValueLog } from "../../store/value-log.js";
import { compress, decompress } from "../../text/compress.js";
import { countHeld, MAX_BITS, MIN_BITS, type Signature, setBitsOf } from "../../text/lists/signature.js";
import { transposed } from "./transpose.js";

const BLOCK_PAGES = 256;
const SLICE_BYTES = BLOCK_PAGES / 8;
/** A row of this many slices fills two pages of the store. */
const ROW_SLICES = 255;
const ROW_BYTES = ROW_SLICES * SLICE_BYTES;
const REMOVED = 0;
const SIZES = Array.from({ length: Math.log2(MAX_BITS / MIN_BITS) + 1 }, (_, doublings) => MIN_BITS << doublings);
/** In a table, these would each take whole pages and only just overflow the last. */
const LARGE_SIZES = SIZES.filter((bits) => bits >= 2 ** 14);
const IN_LOG = new Uint8Array();

export interface Hit {
  revision: number;
  /** How many of the items it seems to hold. */
  held: number;
}

/** The revisions above `after`, up to and including `through`. */
interface RevisionRange {
  after: number;
  through: number;
}

/**
 * Finds revisions by any word of their source: a bit-sliced signature file.
 *
 * Signatures of one size wait until there are 256, and are then turned on their side as a block, in which one slice
 * holds the same bit of them all. A search reads a few slices of each block, and never a page's own signature.
 */
export class SignatureIndex {
  readonly #waiting: Table<[bits: number, revision: number], Signature>;
  /** For each of the large sizes. */
  readonly #logs: Map<number, ValueLog>;
  readonly #counts: Table<[name: "waiting-signatures", bits: number], number>;
  /** A block goes by its last revision. Its roster says which revision each of its columns is. */
  readonly #rosters: Table<[bits: number, block: number], number[]>;
  readonly #slices: Table<[bits: number, block: number, row: number], Uint8Array>;

  constructor(database: Database) {
    this.#waiting = database.table("signatures", "binary");
    this.#logs = new Map(LARGE_SIZES.map((bits) => [bits, database.valueLog(`signatures.${bits}`)]));
    this.#counts = database.table("meta");
    this.#rosters = database.table("signature-rosters");
    this.#slices = database.table("signature-slices", "binary");
  }

  /** Revisions come in rising order. */
  add(tx: Transaction, revision: number, signature: Signature): void {
    const bits = signature.length * 8;
    const log = this.#logs.get(bits);
    log?.append(tx, revision, compress(signature));
    this.#waiting.put(tx, [bits, revision], log ? IN_LOG : signature);
    if (this.#count(tx, bits, 1) === BLOCK_PAGES) this.#seal(tx, bits, revision);
  }

  remove(tx: Transaction, revision: number): void {
    for (const bits of SIZES) {
      if (this.#endWait(tx, bits, revision)) this.#count(tx, bits, -1);
      else this.#strikeOff(tx, bits, revision);
    }
  }

  /** The revisions that seem to hold a quorum of the items, each given by its probes. In no order. */
  find(items: readonly number[][], quorum: number, { after, through }: RevisionRange): Hit[] {
    const hits: Hit[] = [];
    for (const bits of SIZES) {
      const start = [bits, after + 1];
      for (const key of [...this.#waiting.keys({ start, end: [bits, through + 1] })]) {
        const held = countHeld(this.#waitingAt(key), items);
        if (held >= quorum) hits.push({ revision: key[1], held });
      }
      for (const [, block] of [...this.#rosters.keys({ prefix: [bits], start })]) {
        hits.push(...this.#findInBlock(bits, block, items, quorum));
        if (block >= through) break;
      }
    }
    return hits.filter(({ revision }) => revision > after && revision <= through);
  }

  /** Valid until the next read or write. */
  #waitingAt(key: [bits: number, revision: number]): Signature {
    const packed = this.#logs.get(key[0])?.get(key[1]);
    return packed ? decompress(packed) : this.#waiting.peekBytes(key)!;
  }

  #endWait(tx: Transaction, bits: number, revision: number): boolean {
    this.#logs.get(bits)?.remove(tx, revision);
    return this.#waiting.remove(tx, [bits, revision]);
  }

  #strikeOff(tx: Transaction, bits: number, revision: number): void {
    const block = this.#rosters.first({ prefix: [bits], start: [bits, revision] });
    if (!block?.value.includes(revision)) return;
    const roster = block.value.with(block.value.indexOf(revision), REMOVED);
    this.#rosters.put(tx, block.key, roster);
    if (roster.some((other) => other !== REMOVED)) return;
    this.#rosters.remove(tx, block.key);
    for (const key of [...this.#slices.keys({ prefix: block.key })]) this.#slices.remove(tx, key);
  }

  #findInBlock(bits: number, block: number, items: readonly number[][], quorum: number): Hit[] {
    const held = new Uint16Array(BLOCK_PAGES);
    for (const probes of items) {
      const columns = new Uint8Array(SLICE_BYTES).fill(0xff);
      for (const probe of probes) {
        const slice = probe & (bits - 1);
        const row = this.#slices.peekBytes([bits, block, Math.floor(slice / ROW_SLICES)]);
        const from = (slice % ROW_SLICES) * SLICE_BYTES;
        let any = 0;
        for (let byte = 0; byte < SLICE_BYTES; byte++) any |= columns[byte]! &= row?.[from + byte] ?? 0;
        if (any === 0) break;
      }
      for (const column of setBitsOf(new Int32Array(columns.buffer))) held[column]! += 1;
    }
    if (!held.some((count) => count >= quorum)) return [];
    const roster = this.#rosters.get([bits, block]) ?? [];
    return roster.flatMap((revision, column) => (held[column]! >= quorum ? { revision, held: held[column]! } : []));
  }

  #seal(tx: Transaction, bits: number, block: number): void {
    const waiting = [...this.#waiting.keys({ prefix: [bits] })];
    const roster = waiting.map(([, revision]) => revision);
    const slices = transposed(waiting.length, bits, (column) => this.#waitingAt(waiting[column]!));
    for (const revision of roster) this.#endWait(tx, bits, revision);
    this.#count(tx, bits, -roster.length);
    this.#rosters.put(tx, [bits, block], roster);
    for (let row = 0; row * ROW_SLICES < bits; row++) {
      this.#slices.put(tx, [bits, block, row], slices.subarray(row * ROW_BYTES, (row + 1) * ROW_BYTES));
    }
  }

  #count(tx: Transaction, bits: number, change: number): number {
    const count = (this.#counts.get(["waiting-signatures", bits]) ?? 0) + change;
    this.#counts.put(tx, ["waiting-signatures", bits], count);
    return count;
  }
}
