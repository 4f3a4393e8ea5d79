import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Grounds, Unmarked } from "../relevance/view.js";

/** A passing mention, a text that comes near without one, or a match that marks have held back. */
export const MISS_KINDS = ["mention", "near", "held"] as const;

export type MissKind = (typeof MISS_KINDS)[number];

/** A document that a topic has nearly matched. Marks can change that, and so can their undoing. */
export interface Miss extends Grounds {
  topic: string;
  /** With "other", only its own mark has brought it here. */
  kind: MissKind | "other";
  unmarked: Unmarked;
  /** Marks have made it a match. It is kept here, to be a miss again without them. */
  isLifted?: boolean;
}

type Shelf = Miss["kind"] | "lifted";

/** What the topics have passed over, so that it can be counted, read and marked. */
export class Misses {
  readonly #misses: Table<[document: number, topic: string], Miss>;
  readonly #shelves: Table<[topic: string, Shelf, document: number], true>;
  readonly #counts: Table<[topic: string, Shelf], number>;

  constructor(database: Database) {
    this.#misses = database.table("misses");
    this.#shelves = database.table("misses.shelves");
    this.#counts = database.table("misses.counts");
  }

  get(document: number, topic: string): Miss | undefined {
    return this.#misses.get([document, topic]);
  }

  /** Without those that are lifted. */
  of(document: number): Miss[] {
    return this.#misses.values({ prefix: [document] }).filter(({ isLifted }) => !isLifted);
  }

  topicsOf(document: number): string[] {
    return Array.from(this.#misses.keys({ prefix: [document] }), ([, topic]) => topic);
  }

  count(topic: string, shelf: Shelf): number {
    return this.#counts.get([topic, shelf]) ?? 0;
  }

  /** The newest first, from this document down. */
  documentsOn(topic: string, shelf: Shelf, limit?: number, from?: number): number[] {
    const start = from === undefined ? undefined : [topic, shelf, from];
    return Array.from(this.#shelves.keys({ prefix: [topic, shelf], reverse: true, start, limit }), (key) => key[2]);
  }

  put(tx: Transaction, document: number, miss: Miss): void {
    this.remove(tx, document, miss.topic);
    this.#misses.put(tx, [document, miss.topic], miss);
    this.#shelves.put(tx, [miss.topic, shelfOf(miss), document], true);
    this.#count(tx, miss, 1);
  }

  remove(tx: Transaction, document: number, topic: string): void {
    const miss = this.get(document, topic);
    if (!miss) return;
    this.#misses.remove(tx, [document, topic]);
    this.#shelves.remove(tx, [topic, shelfOf(miss), document]);
    this.#count(tx, miss, -1);
  }

  forget(tx: Transaction, document: number): void {
    for (const topic of this.topicsOf(document)) this.remove(tx, document, topic);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const { key, value } of this.#misses.scan()) {
      if (!isStored(key[0])) yield `The topic "${key[1]}" has a miss for document ${key[0]}, which is not stored.`;
      if (!this.#shelves.has([key[1], shelfOf(value), key[0]]))
        yield `The topic "${key[1]}" does not list its miss ${key[0]}.`;
    }
    const counted = this.#counts.values().reduce((sum, count) => sum + count, 0);
    if (counted !== this.#misses.size || this.#shelves.size !== counted)
      yield `The topics count ${counted} misses, list ${this.#shelves.size} and have ${this.#misses.size}.`;
  }

  #count(tx: Transaction, miss: Miss, change: number): void {
    this.#counts.put(tx, [miss.topic, shelfOf(miss)], this.count(miss.topic, shelfOf(miss)) + change);
  }
}

function shelfOf({ kind, isLifted }: Miss): Shelf {
  return isLifted ? "lifted" : kind;
}
