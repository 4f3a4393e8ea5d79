// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
const FIRST_ROWS = 64;

/**
 * A few numbers for each id, in rows that keep the order of arrival. Every topic tallies tens of thousands of words. As
 * objects in a map, they would be most of the heap, and of the garbage collector's work.
 */
export class IdTable {
  size = 0;
  readonly #width: number;
  /** Row after row: the id, and then its columns. */
  #cells: Float64Array;
  /** A hash table with linear probing, at most half full: each slot holds a row plus 1, or 0. */
  #slots = new Int32Array(2 * FIRST_ROWS);

  constructor(columns: number) {
    this.#width = 1 + columns;
    this.#cells = new Float64Array(FIRST_ROWS * this.#width);
  }

  /** The id's row, or -1. */
  find(id: number): number {
    return this.#slots[this.#slotOf(id)]! - 1;
  }

  /** The id's row, which starts at zero if it is new. */
  open(id: number): number {
    const known = this.find(id);
    if (known >= 0) return known;
    if (2 * this.size === this.#slots.length) this.#grow();
    this.#cells[this.size * this.#width] = id;
    this.#slots[this.#slotOf(id)] = this.size + 1;
    return this.size++;
  }

  get(row: number, column: number): number {
    return this.#cells[row * this.#width + 1 + column]!;
  }

  set(row: number, column: number, value: number): void {
    this.#cells[row * this.#width + 1 + column] = value;
  }

  clear(): void {
    this.#cells.fill(0, 0, this.size * this.#width);
    this.size = 0;
    this.#slots.fill(0);
  }

  ids(): Float64Array {
    return this.column(-1);
  }

  /** A copy. */
  column(column: number): Float64Array {
    const values = new Float64Array(this.size);
    for (let row = 0; row < this.size; row++) values[row] = this.get(row, column);
    return values;
  }

  /** Leaves `count` rows. Those with the least in the column go, and of equals the oldest. */
  keepLargest(count: number, column: number): void {
    const surplus = this.size - count;
    if (surplus <= 0) return;
    const ascending = this.column(column).sort();
    const cut = ascending[surplus - 1]!;
    const [cells, width] = [this.#cells, this.#width];
    let equalsToDrop = surplus - ascending.indexOf(cut);
    let end = 0;
    for (let row = 0; row < this.size; row++) {
      const value = this.get(row, column);
      if (value < cut || (value === cut && equalsToDrop-- > 0)) continue;
      for (let cell = row * width; cell < (row + 1) * width; cell++) cells[end++] = cells[cell]!;
    }
    cells.fill(0, end);
    this.size = count;
    this.#index();
  }

  #slotOf(id: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = id & mask;
    while (slots[slot] !== 0 && this.#cells[(slots[slot]! - 1) * this.#width] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const larger = new Float64Array(2 * this.#cells.length);
    larger.set(this.#cells);
    this.#cells = larger;
    this.#index();
  }

  #index(): void {
    this.#slots = new Int32Array((2 * this.#cells.length) / this.#width);
    for (let row = 0; row < this.size; row++) this.#slots[this.#slotOf(this.#cells[row * this.#width]!)] = row + 1;
  }
}
