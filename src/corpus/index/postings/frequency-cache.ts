const SLOTS = 2 ** 19;

/**
 * Document frequencies by term id, in 6 MB that the garbage collector never scans. An id has two slots to go in, and
 * evicts the rarer of their terms: most terms are never seen again, and must not push out those that are.
 */
export class FrequencyCache {
  readonly #ids = new Float64Array(SLOTS);
  readonly #frequencies = new Int32Array(SLOTS);

  get(id: number): number | undefined {
    const slot = this.#slotWith(id);
    return slot < 0 ? undefined : this.#frequencies[slot];
  }

  /** For an id that it does not have. */
  add(id: number, frequency: number): void {
    const first = firstSlotOf(id);
    const slot = (this.#frequencies[first] as number) <= (this.#frequencies[first + 1] as number) ? first : first + 1;
    this.#ids[slot] = id;
    this.#frequencies[slot] = frequency;
  }

  adjust(id: number, change: number): void {
    const slot = this.#slotWith(id);
    if (slot >= 0) this.#frequencies[slot] = (this.#frequencies[slot] as number) + change;
  }

  clear(): void {
    this.#ids.fill(0);
    this.#frequencies.fill(0);
  }

  #slotWith(id: number): number {
    const first = firstSlotOf(id);
    return this.#ids[first] === id ? first : this.#ids[first + 1] === id ? first + 1 : -1;
  }
}

function firstSlotOf(id: number): number {
  return id & (SLOTS - 2);
}
