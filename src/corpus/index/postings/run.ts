import type { Posting, PostingTest } from "./posting.js";

/** In postings. The room that a larger merge took is given back. */
const KEPT_ROOM = 2 ** 17;

/**
 * Terms in order of id, with what a stretch of changes did to each. It is held in columns and filled again and again,
 * because a large store merges ten thousand terms for each document: an object for each would cost more than the merge.
 */
export class PostingRun {
  #size = 0;
  #postingCount = 0;
  readonly #ids: number[] = [];
  readonly #documents: number[] = [];
  readonly #starts: number[] = [0];
  readonly #postings: Posting[] = [];

  /** The number of terms. */
  get size(): number {
    return this.#size;
  }

  /** Past the last term, it is above every id. */
  idOf(row: number): number {
    return row < this.#size ? (this.#ids[row] as number) : Number.POSITIVE_INFINITY;
  }

  /** Documents added less documents retired. */
  documentsOf(row: number): number {
    return this.#documents[row] as number;
  }

  /** A term's postings, oldest first, go from its start to that of the next row. */
  startOf(row: number): number {
    return this.#starts[row] as number;
  }

  postingAt(at: number): Posting {
    return this.#postings[at] as Posting;
  }

  /** Its lowest and highest posting, or zeros. */
  range(): [Posting, Posting] {
    let [lowest, highest] = [this.#postingCount > 0 ? this.postingAt(0) : 0, 0];
    for (let at = 0; at < this.#postingCount; at++) {
      const posting = this.postingAt(at);
      if (posting < lowest) lowest = posting;
      if (posting > highest) highest = posting;
    }
    return [lowest, highest];
  }

  clear(): this {
    if (this.#postings.length > KEPT_ROOM) {
      this.#ids.length = this.#documents.length = this.#postings.length = 0;
      this.#starts.length = 1;
    }
    this.#size = 0;
    this.#postingCount = 0;
    return this;
  }

  addPosting(posting: Posting): void {
    this.#postings[this.#postingCount++] = posting;
  }

  /** Gives this term, which may be the last one again, the postings added since then. With nothing to tell it gets no row. */
  endTerm(id: number, documents: number): void {
    if (this.#size > 0 && this.#ids[this.#size - 1] === id) documents += this.documentsOf(--this.#size);
    if (documents === 0 && this.#postingCount === this.startOf(this.#size)) return;
    this.#ids[this.#size] = id;
    this.#documents[this.#size] = documents;
    this.#starts[++this.#size] = this.#postingCount;
  }

  /** Replaces what it holds with the sum of two other runs, less the postings that are not live. */
  merge(older: PostingRun, newer: PostingRun, isLive: PostingTest): this {
    this.clear();
    for (let oldRow = 0, newRow = 0; oldRow < older.size || newRow < newer.size; ) {
      const id = Math.min(older.idOf(oldRow), newer.idOf(newRow));
      let documents = 0;
      if (older.idOf(oldRow) === id) documents += this.#take(older, oldRow++, isLive);
      if (newer.idOf(newRow) === id) documents += this.#take(newer, newRow++, isLive);
      this.endTerm(id, documents);
    }
    return this;
  }

  /** Adds a row's live postings, and returns its documents. */
  #take(other: PostingRun, row: number, isLive: PostingTest): number {
    for (let at = other.startOf(row); at < other.startOf(row + 1); at++) {
      if (isLive(other.postingAt(at))) this.addPosting(other.postingAt(at));
    }
    return other.documentsOf(row);
  }
}
