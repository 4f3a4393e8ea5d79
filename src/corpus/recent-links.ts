// biome-ignore-all lint/style/noNonNullAssertion: every index is taken modulo its array's length.

/** The links of a few thousand pages, in 10 MB. A power of two. */
const CAPACITY = 2 ** 19;

/** Which of the latest pages link to an address: a ring of links, in which those of one hash are chained, latest first. */
export class RecentLinks {
  readonly #ids: Float64Array;
  readonly #documents: Uint32Array;
  /** How far back the chain goes on. Links are numbered from 1, and one that has left the ring ends its chain. */
  readonly #steps: Uint32Array;
  /** The number of the latest link for each hash. */
  readonly #heads: Float64Array;
  #count = 0;

  constructor(private readonly capacity = CAPACITY) {
    this.#ids = new Float64Array(capacity);
    this.#documents = new Uint32Array(capacity);
    this.#steps = new Uint32Array(capacity);
    this.#heads = new Float64Array(capacity / 4);
  }

  add(document: number, ids: Float64Array): void {
    for (const id of ids) {
      const link = ++this.#count;
      const place = link & (this.capacity - 1);
      const hash = id & (this.#heads.length - 1);
      this.#ids[place] = id;
      this.#documents[place] = document;
      this.#steps[place] = Math.min(this.capacity, link - this.#heads[hash]!);
      this.#heads[hash] = link;
    }
  }

  /** Up to `limit` documents, the latest first. */
  pagesWith(id: number, limit: number): Set<number> {
    const documents = new Set<number>();
    const lastGone = Math.max(0, this.#count - this.capacity);
    let link = this.#heads[id & (this.#heads.length - 1)]!;
    while (link > lastGone && documents.size < limit) {
      const place = link & (this.capacity - 1);
      if (this.#ids[place] === id) documents.add(this.#documents[place]!);
      link -= this.#steps[place]!;
    }
    return documents;
  }
}
