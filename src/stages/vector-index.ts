import type { Vector } from "./vector.js";

/** Many vectors by their terms, so that another is multiplied only with those that share a term with it. */
export class VectorIndex<Entry extends { vector: Vector }> {
  /** By term id: pairs of a slot and a weight, in one flat list. */
  readonly #postings = new Map<number, number[]>();
  readonly #entries: (Entry | undefined)[] = [];
  readonly #freeSlots: number[] = [];

  add(entry: Entry): void {
    const slot = this.#freeSlots.pop() ?? this.#entries.length;
    this.#entries[slot] = entry;
    const { ids, weights } = entry.vector;
    ids.forEach((id, at) => {
      const weight = weights[at] as number;
      if (!this.#postings.get(id | 0)?.push(slot, weight)) this.#postings.set(id | 0, [slot, weight]);
    });
  }

  remove(entry: Entry): void {
    const slot = this.#entries.indexOf(entry);
    this.#entries[slot] = undefined;
    this.#freeSlots.push(slot);
    for (const id of entry.vector.ids) {
      const postings = this.#postings.get(id | 0) ?? [];
      let at = 0;
      while (at < postings.length && postings[at] !== slot) at += 2;
      postings.splice(at, 2);
      if (postings.length === 0) this.#postings.delete(id | 0);
    }
  }

  /** Visits the entries whose dot product with the vector is above 0. */
  forEachProduct({ ids, weights }: Vector, visit: (entry: Entry, product: number) => void): void {
    const products = new Float64Array(this.#entries.length);
    for (let term = 0; term < ids.length; term++) {
      const postings = this.#postings.get((ids[term] as number) | 0);
      if (!postings) continue;
      const weight = weights[term] as number;
      for (let at = 0; at < postings.length; at += 2)
        (products[postings[at] as number] as number) += weight * (postings[at + 1] as number);
    }
    products.forEach((product, slot) => {
      if (product > 0) visit(this.#entries[slot] as Entry, product);
    });
  }
}
