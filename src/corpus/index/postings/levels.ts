import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import { writeBlocks } from "./block.js";
import { FirstLevel } from "./first-level.js";
import { type Level, PackedLevel } from "./level.js";
import type { PostingRun } from "./run.js";

export const LEVELS = 4;
const KEYS_A_LEVEL = 2 ** 20;

/** Where the levels of all partitions are stored. */
export class Levels {
  readonly #blocks: Table<number, Uint8Array>;
  /** For each level that has blocks, their first ids. */
  readonly #directories: Table<number, number[]>;
  /** For each partition, the number of blocks in those of its levels that are still as format 1 stored them. */
  readonly #firstSizes: Table<number, number[]>;

  constructor(database: Database) {
    this.#blocks = database.table("postings.blocks", "binary");
    this.#directories = database.table("postings.directories");
    this.#firstSizes = database.table("postings.layouts");
  }

  /** The newest first. They are valid until the partition's next merge. */
  of(partition: number): Level[] {
    const firstSizes = this.#firstSizes.get(partition);
    return Array.from({ length: LEVELS }, (_, depth) => {
      const [number, firstSize] = [partition * LEVELS + depth, firstSizes?.[depth]];
      return firstSize
        ? new FirstLevel(this.#blocks, number * KEYS_A_LEVEL, firstSize)
        : new PackedLevel(this.#blocks, number * KEYS_A_LEVEL, this.#directories.get(number) ?? []);
    });
  }

  /** Stores a run in the place of a partition's newest levels, as the deepest of them. Gives the levels as they then are. */
  replace(tx: Transaction, partition: number, newest: Level[], run: PostingRun): Level[] {
    const firstSizes = this.#firstSizes.get(partition)?.fill(0, 0, newest.length);
    if (firstSizes?.some(Boolean)) this.#firstSizes.put(tx, partition, firstSizes);
    else if (firstSizes) this.#firstSizes.remove(tx, partition);
    return newest.map(({ size }, depth) => {
      const number = partition * LEVELS + depth;
      const firstKey = number * KEYS_A_LEVEL;
      const firstIds: number[] = [];
      if (depth === newest.length - 1)
        writeBlocks(run, (firstId, bytes) => this.#blocks.put(tx, firstKey + firstIds.push(firstId) - 1, bytes));
      for (let place = firstIds.length; place < size; place++) this.#blocks.remove(tx, firstKey + place);
      if (firstIds.length > 0) this.#directories.put(tx, number, firstIds);
      else if (size > 0) this.#directories.remove(tx, number);
      return new PackedLevel(this.#blocks, firstKey, firstIds);
    });
  }
}
