// biome-ignore-all lint/style/noNonNullAssertion: a vector has a weight for each of its ids.

import { IdTable } from "../../core/id-table.js";
import { lengthOf } from "../../text/terms/weights.js";
import { type IdVector, idOfSaved, type SavedTerm } from "./id-vector.js";

export type SavedSums = [term: SavedTerm, sum: number][];

const SUM = 0;

/** A vector that is added to as the crawl goes. At twice its capacity it keeps its largest entries. */
export class Sums {
  readonly #table = new IdTable(1);
  #squares = 0;

  constructor(
    private readonly capacity: number,
    saved: SavedSums = [],
  ) {
    for (const [term, sum] of saved) this.add(idOfSaved(term), sum);
  }

  /** No sum falls below 0. */
  add(id: number, amount: number): void {
    const table = this.#table;
    const row = amount > 0 ? table.open(id) : table.find(id);
    if (row < 0) return;
    const before = table.get(row, SUM);
    const after = Math.max(0, before + amount);
    table.set(row, SUM, after);
    this.#squares += after * after - before * before;
    if (table.size < 2 * this.capacity) return;
    table.keepLargest(this.capacity, SUM);
    this.#squares = lengthOf(table.column(SUM)) ** 2;
  }

  of(id: number): number {
    const row = this.#table.find(id);
    return row < 0 ? 0 : this.#table.get(row, SUM);
  }

  scale(factor: number): void {
    const table = this.#table;
    for (let row = 0; row < table.size; row++) table.set(row, SUM, table.get(row, SUM) * factor);
    this.#squares *= factor ** 2;
  }

  /** The cosine with a vector of length 1. */
  likeness({ ids, weights }: IdVector): number {
    let product = 0;
    for (let at = 0; at < ids.length; at++) product += weights[at]! * this.of(ids[at]!);
    return product > 0 ? product / Math.sqrt(this.#squares) : 0;
  }

  save(): SavedSums {
    const sums = this.#table.column(SUM);
    return Array.from(this.#table.ids(), (id, row): SavedSums[number] => [id, sums[row]!]).filter(([, sum]) => sum > 0);
  }
}
