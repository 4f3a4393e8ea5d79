// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
const FIRST_ROWS = 64;

/**
 * Two sums for each term id, in rows that keep the order of arrival. Every topic tallies tens of thousands of words. As
 * objects in a map, they would be most of the heap, and of the garbage collector's work.
 */
export class Tallies {
  size = 0;
  ids: Float64Array = new Float64Array(FIRST_ROWS);
  relevance: Float64Array = new Float64Array(FIRST_ROWS);
  pages: Float64Array = new Float64Array(FIRST_ROWS);
  /** A hash table with linear probing, at most half full: each slot holds a row plus 1, or 0. */
  #slots = new Int32Array(2 * FIRST_ROWS);

  /** The id's row, or -1. */
  find(id: number): number {
    return this.#slots[this.#slotOf(id)]! - 1;
  }

  /** The id's row, which starts at zero if it is new. The columns may be other arrays afterwards. */
  open(id: number): number {
    const known = this.find(id);
    if (known >= 0) return known;
    if (this.size === this.ids.length) this.#grow();
    this.ids[this.size] = id;
    this.#slots[this.#slotOf(id)] = this.size + 1;
    return this.size++;
  }

  /** Leaves `count` rows. Those of the fewest pages go, and of equals the oldest. */
  keepCommonest(count: number): void {
    const surplus = this.size - count;
    if (surplus <= 0) return;
    const ascending = this.pages.slice(0, this.size).sort();
    const cut = ascending[surplus - 1]!;
    let equalsToDrop = surplus - ascending.indexOf(cut);
    const columns = [this.ids, this.relevance, this.pages];
    let kept = 0;
    for (let row = 0; row < this.size; row++) {
      const pages = this.pages[row]!;
      if (pages < cut || (pages === cut && equalsToDrop-- > 0)) continue;
      for (const column of columns) column[kept] = column[row]!;
      kept++;
    }
    for (const column of columns) column.fill(0, kept);
    this.size = kept;
    this.#index();
  }

  #slotOf(id: number): number {
    const mask = this.#slots.length - 1;
    let slot = id & mask;
    while (this.#slots[slot] !== 0 && this.ids[this.#slots[slot]! - 1] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    [this.ids, this.relevance, this.pages] = [doubled(this.ids), doubled(this.relevance), doubled(this.pages)];
    this.#index();
  }

  #index(): void {
    this.#slots = new Int32Array(2 * this.ids.length);
    for (let row = 0; row < this.size; row++) this.#slots[this.#slotOf(this.ids[row]!)] = row + 1;
  }
}

function doubled(column: Float64Array): Float64Array {
  const larger = new Float64Array(2 * column.length);
  larger.set(column);
  return larger;
}
