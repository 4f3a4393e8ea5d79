import type { Table } from "../../../store/table.js";
import { TERM_ID_RANGE } from "../../../text/terms/term-id.js";
import type { Level } from "./level.js";
import type { Posting } from "./posting.js";
import type { PostingRun } from "./run.js";

// A block is the number of its terms, a row for each in order of id, and then their postings.
const HEADER_BYTES = 4;
/** The id (8 bytes), the documents (4) and where the term's postings end (4). */
const ROW_BYTES = 16;
const POSTING_BYTES = 6;
const LOW_RANGE = 2 ** 16;

/** A level as format 1 stored it, until its next merge. Its blocks divide the range of ids evenly. */
export class FirstLevel implements Level {
  constructor(
    private readonly blocks: Table<number, Uint8Array>,
    private readonly firstKey: number,
    readonly size: number,
  ) {}

  documentsWith(id: number): number {
    const found = this.#find(id);
    return found ? found.block.getInt32(found.row + 8, true) : 0;
  }

  postingsOf(id: number): Posting[] {
    const found = this.#find(id);
    return found ? postingsIn(found.block, found.row) : [];
  }

  appendTo(run: PostingRun): void {
    for (let place = 0; place < this.size; place++) {
      const block = this.#block(place);
      for (let row = HEADER_BYTES; block && row < endOfRows(block); row += ROW_BYTES) {
        for (const posting of postingsIn(block, row)) run.addPosting(posting);
        run.endTerm(block.getFloat64(row, true), block.getInt32(row + 8, true));
      }
    }
  }

  #find(id: number): { block: DataView; row: number } | undefined {
    const block = this.#block(Math.floor((id / TERM_ID_RANGE) * this.size));
    for (let row = HEADER_BYTES; block && row < endOfRows(block); row += ROW_BYTES) {
      if (block.getFloat64(row, true) === id) return { block, row };
    }
    return undefined;
  }

  #block(place: number): DataView | undefined {
    const bytes = this.blocks.peekBytes(this.firstKey + place);
    return bytes && new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

function endOfRows(block: DataView): number {
  return HEADER_BYTES + block.getUint32(0, true) * ROW_BYTES;
}

function postingsIn(block: DataView, row: number): Posting[] {
  const postings: Posting[] = [];
  const start = row === HEADER_BYTES ? endOfRows(block) : block.getUint32(row - ROW_BYTES + 12, true);
  for (let at = start, end = block.getUint32(row + 12, true); at < end; at += POSTING_BYTES) {
    postings.push(block.getUint32(at, true) * LOW_RANGE + block.getUint16(at + 4, true));
  }
  return postings;
}
