import { PARTITIONS } from "./posting.js";

const CELLS = 2 ** 13;

/** A Bloom filter of a partition's term ids, in 32 KB. An id's bits lie in one cell, so a test reads memory once. */
export class TermFilter {
  readonly #cells = new Int32Array(CELLS);

  add(id: number): void {
    const cell = cellOf(id);
    this.#cells[cell] = (this.#cells[cell] as number) | bitsOf(id);
  }

  mayHave(id: number): boolean {
    const bits = bitsOf(id);
    return ((this.#cells[cellOf(id)] as number) & bits) === bits;
  }
}

function cellOf(id: number): number {
  return ((id >>> 0) / PARTITIONS) & (CELLS - 1);
}

/** An id is a hash already. A shift goes by the lowest five bits of its count. */
function bitsOf(id: number): number {
  const high = (id / 2 ** 32) | 0;
  return (1 << high) | (1 << (high >> 5)) | (1 << (high >> 10));
}
