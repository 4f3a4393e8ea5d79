import type { Table } from "../../../store/table.js";
import { Block } from "./block.js";
import type { Posting } from "./posting.js";
import type { PostingRun } from "./run.js";

/** The stored postings of one partition and one age, in order of term. */
export interface Level {
  /** The number of blocks. */
  readonly size: number;
  documentsWith(id: number): number;
  /** Oldest first. */
  postingsOf(id: number): Posting[];
  appendTo(run: PostingRun): void;
}

/** Full blocks under consecutive keys, with the id at which each begins. */
export class PackedLevel implements Level {
  constructor(
    private readonly blocks: Table<number, Uint8Array>,
    private readonly firstKey: number,
    private readonly firstIds: number[],
  ) {}

  get size(): number {
    return this.firstIds.length;
  }

  documentsWith(id: number): number {
    let documents = 0;
    for (let place = this.#firstPlaceOf(id); this.#mayReach(place, id); place++) {
      documents += this.#block(place)?.documentsWith(id) ?? 0;
    }
    return documents;
  }

  postingsOf(id: number): Posting[] {
    const postings: Posting[] = [];
    for (let place = this.#firstPlaceOf(id); this.#mayReach(place, id); place++) {
      this.#block(place)?.addPostingsOf(id, postings);
    }
    return postings;
  }

  appendTo(run: PostingRun): void {
    for (let place = 0; place < this.size; place++) this.#block(place)?.appendTo(run);
  }

  /** The last block that begins below the id, or else the first. */
  #firstPlaceOf(id: number): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.firstIds[middle] as number) < id) low = middle + 1;
      else high = middle;
    }
    return Math.max(0, low - 1);
  }

  #mayReach(place: number, id: number): boolean {
    return place < this.size && (this.firstIds[place] as number) <= id;
  }

  #block(place: number): Block | undefined {
    const bytes = this.blocks.peekBytes(this.firstKey + place);
    return bytes && new Block(bytes);
  }
}
