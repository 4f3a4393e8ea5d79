import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

/** Where the number of a story or an affair leads, once that has become part of another. */
export class Successors {
  readonly #successors: Table<number, number>;
  readonly #formers: Table<[successor: number, former: number], true>;

  constructor(database: Database, name: string) {
    this.#successors = database.table(`${name}.successors`);
    this.#formers = database.table(`${name}.formers`);
  }

  /** The number that it goes by today. */
  resolve(id: number): number {
    const next = this.#successors.get(id);
    return next === undefined ? id : this.resolve(next);
  }

  /** The number, and all that lead to it. */
  numbersOf(id: number): number[] {
    const numbers = [id];
    for (const number of numbers)
      for (const [, former] of this.#formers.keys({ prefix: [number] })) numbers.push(former);
    return numbers;
  }

  add(tx: Transaction, former: number, successor: number): void {
    this.#successors.put(tx, former, successor);
    this.#formers.put(tx, [successor, former], true);
  }

  remove(tx: Transaction, former: number): void {
    const successor = this.#successors.get(former);
    if (successor === undefined) return;
    this.#successors.remove(tx, former);
    this.#formers.remove(tx, [successor, former]);
  }

  *verify(exists: (id: number) => boolean, noun: string): Generator<string> {
    for (const { key: former } of this.#successors.scan()) {
      if (!exists(this.resolve(former))) yield `The former ${noun} ${former} leads to none that is stored.`;
    }
  }
}
