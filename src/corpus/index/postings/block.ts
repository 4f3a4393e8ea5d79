import { PAGE_BYTES } from "../../../store/value-log.js";
import { PARTITIONS, type Posting } from "./posting.js";
import type { PostingRun } from "./run.js";

// A block is a header, rows in order of id, and their postings. A term is found by binary search in the stored bytes.
// A term with much to tell takes several rows, which may go on in the next block.

/** The number of rows (2 bytes), the bytes of a posting (1), the partition (1), and what postings count from (6). */
const HEADER_BYTES = 10;
/** The id without the bits that the partition tells (6 bytes), the postings (1) and the documents (1). */
const ROW_BYTES = 8;
const MOST_IN_ROW = 127;
const LOW_RANGE = 2 ** 32;

const rows = Buffer.alloc(PAGE_BYTES);
const postings = Buffer.alloc(PAGE_BYTES);
const rowsView = viewOf(rows);
const postingsView = viewOf(postings);

/** Cuts a run into blocks that each fill a page, but for the last. A block's bytes are valid during its call. */
export function writeBlocks(run: PostingRun, write: (firstId: number, bytes: Uint8Array) => void): void {
  const [base, highest] = run.range();
  const width = highest - base < LOW_RANGE ? 4 : highest - base < 2 ** 8 * LOW_RANGE ? 5 : 6;
  let [rowsEnd, postingsEnd, firstId] = [HEADER_BYTES, 0, 0];
  const endBlock = (): void => {
    rowsView.setUint16(0, (rowsEnd - HEADER_BYTES) / ROW_BYTES, true);
    rowsView.setUint8(2, width);
    rowsView.setUint8(3, firstId % PARTITIONS);
    setWhole(rowsView, 4, base, 6);
    postings.copy(rows, rowsEnd, 0, postingsEnd);
    write(firstId, rows.subarray(0, rowsEnd + postingsEnd));
    rowsEnd = HEADER_BYTES;
    postingsEnd = 0;
  };
  for (let term = 0, at = 0; term < run.size; term++) {
    const id = run.idOf(term);
    const end = run.startOf(term + 1);
    for (let documents = run.documentsOf(term); at < end || documents !== 0; ) {
      if (rowsEnd + postingsEnd + ROW_BYTES + width > PAGE_BYTES) endBlock();
      if (rowsEnd === HEADER_BYTES) firstId = id;
      const count = Math.min(end - at, MOST_IN_ROW, ((PAGE_BYTES - rowsEnd - postingsEnd - ROW_BYTES) / width) | 0);
      const told = Math.max(-MOST_IN_ROW, Math.min(documents, MOST_IN_ROW));
      setWhole(rowsView, rowsEnd, Math.floor(id / PARTITIONS), 6);
      rowsView.setUint8(rowsEnd + 6, count);
      rowsView.setInt8(rowsEnd + 7, told);
      rowsEnd += ROW_BYTES;
      documents -= told;
      for (const last = at + count; at < last; at++, postingsEnd += width) {
        setWhole(postingsView, postingsEnd, run.postingAt(at) - base, width);
      }
    }
  }
  if (rowsEnd > HEADER_BYTES) endBlock();
}

/** A view of a block's bytes, valid as long as they are. */
export class Block {
  readonly #view: DataView;
  readonly #rowsEnd: number;
  readonly #width: number;
  readonly #partition: number;
  readonly #base: Posting;

  constructor(bytes: Uint8Array) {
    this.#view = viewOf(bytes);
    this.#rowsEnd = HEADER_BYTES + this.#view.getUint16(0, true) * ROW_BYTES;
    this.#width = this.#view.getUint8(2);
    this.#partition = this.#view.getUint8(3);
    this.#base = getWhole(this.#view, 4, 6);
  }

  documentsWith(id: number): number {
    let documents = 0;
    for (let row = this.#rowFrom(id); this.#idAt(row) === id; row += ROW_BYTES) documents += this.#documentsAt(row);
    return documents;
  }

  addPostingsOf(id: number, found: Posting[]): void {
    let [row, offset] = [HEADER_BYTES, this.#rowsEnd];
    for (const first = this.#rowFrom(id); row < first; row += ROW_BYTES) offset += this.#bytesOf(row);
    for (; this.#idAt(row) === id; row += ROW_BYTES) {
      for (const end = offset + this.#bytesOf(row); offset < end; offset += this.#width) found.push(this.#at(offset));
    }
  }

  appendTo(run: PostingRun): void {
    for (let row = HEADER_BYTES, offset = this.#rowsEnd; row < this.#rowsEnd; row += ROW_BYTES) {
      for (const end = offset + this.#bytesOf(row); offset < end; offset += this.#width)
        run.addPosting(this.#at(offset));
      run.endTerm(this.#idAt(row), this.#documentsAt(row));
    }
  }

  /** The first row whose id is not below this one. */
  #rowFrom(id: number): number {
    let [low, high] = [0, (this.#rowsEnd - HEADER_BYTES) / ROW_BYTES];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#idAt(HEADER_BYTES + middle * ROW_BYTES) < id) low = middle + 1;
      else high = middle;
    }
    return HEADER_BYTES + low * ROW_BYTES;
  }

  /** Past the last row, it is above every id. */
  #idAt(row: number): number {
    return row < this.#rowsEnd ? getWhole(this.#view, row, 6) * PARTITIONS + this.#partition : Number.POSITIVE_INFINITY;
  }

  #bytesOf(row: number): number {
    return this.#view.getUint8(row + 6) * this.#width;
  }

  #documentsAt(row: number): number {
    return this.#view.getInt8(row + 7);
  }

  #at(offset: number): Posting {
    return this.#base + getWhole(this.#view, offset, this.#width);
  }
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A whole number in 4, 5 or 6 bytes. */
function setWhole(view: DataView, offset: number, value: number, bytes: number): void {
  const high = Math.floor(value / LOW_RANGE);
  view.setUint32(offset, value - high * LOW_RANGE, true);
  if (bytes === 5) view.setUint8(offset + 4, high);
  if (bytes === 6) view.setUint16(offset + 4, high, true);
}

function getWhole(view: DataView, offset: number, bytes: number): number {
  const high = bytes === 4 ? 0 : bytes === 5 ? view.getUint8(offset + 4) : view.getUint16(offset + 4, true);
  return high * LOW_RANGE + view.getUint32(offset, true);
}
