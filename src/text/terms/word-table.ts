// biome-ignore-all lint/style/noNonNullAssertion: the arrays are sized together, so every index is in range.
import { randomInt } from "node:crypto";
import type { Word } from "./lexicon.js";
import { marksOf, PLAIN, WORD_BITS } from "./word-marks.js";

const BUCKETS = 2 ** 16;
/** A bucket fills one line of the processor's cache, and no text can make a look-up slow. */
const BUCKET_SLOTS = 4;
const SLOTS = BUCKETS * BUCKET_SLOTS;
/** A slot is four cells: a hash, more of a hash above the word's marks, and its id in the other two. */
const CELLS = 4;

/** A plain word is soon made again from its slot, and as an object takes ten times the room. */
const PLAIN_OBJECTS = 2 ** 14;

/** Unknown to the author of a page, who thus cannot make one word pass for another. */
const SALT = randomInt(2 ** 31);

/**
 * The words met lately, in any language, known by 64 bits of their spelling's hash. A look-up reads one place in memory and
 * cuts no string out of the text. As objects, they would cost five such reads, and most of the collector's time.
 */
export class WordTable {
  /** Those that are not plain, and those that were lately asked for as objects. */
  readonly words = new Array<Word | undefined>(SLOTS).fill(undefined);
  readonly #cells = new Int32Array(SLOTS * CELLS);
  readonly #ids = new Float64Array(this.#cells.buffer);
  #evictions = 0;
  /** The slots of the plain words that were made objects last, in a ring. */
  readonly #plainObjects = new Int32Array(PLAIN_OBJECTS);
  #plainObjectsMade = 0;

  /** The slot of the word that a stretch of text spells, valid until the next call. `reader` is asked about a new one. */
  find(reader: { seed: number; read(spelling: string): Word }, text: string, start: number, end: number): number {
    let first = SALT ^ reader.seed;
    let second = ~SALT + reader.seed;
    for (let at = start; at < end; at++) {
      const unit = text.charCodeAt(at);
      first = Math.imul(first ^ unit, 0x85ebca6b);
      first ^= first >>> 15;
      second = Math.imul(second ^ unit, 0xc2b2ae35);
      second ^= second >>> 13;
    }
    const cells = this.#cells;
    const bucket = (second & (BUCKETS - 1)) * BUCKET_SLOTS;
    const check = second & ~WORD_BITS;
    let slot = bucket;
    for (; slot < bucket + BUCKET_SLOTS && this.#ids[2 * slot + 1] !== 0; slot++) {
      if (cells[slot * CELLS] === first && (cells[slot * CELLS + 1]! & ~WORD_BITS) === check) return slot;
    }
    if (slot === bucket + BUCKET_SLOTS) slot = bucket + (this.#evictions++ % BUCKET_SLOTS);
    this.#fill(slot, first, check, reader.read(text.slice(start, end)));
    return slot;
  }

  /** Keeps a plain word as an object, in place of the oldest such. */
  keepPlain(slot: number, word: Word): Word {
    const place = this.#plainObjectsMade++ % PLAIN_OBJECTS;
    const oldest = this.#plainObjects[place]!;
    if (this.marksAt(oldest) & PLAIN) this.words[oldest] = undefined;
    this.#plainObjects[place] = slot;
    this.words[slot] = word;
    return word;
  }

  marksAt(slot: number): number {
    return this.#cells[slot * CELLS + 1]! & WORD_BITS;
  }

  idAt(slot: number): number {
    return this.#ids[2 * slot + 1]!;
  }

  /** Tells apart the spellings of one key. */
  spellingAt(slot: number): number {
    return this.#cells[slot * CELLS]!;
  }

  #fill(slot: number, hash: number, check: number, word: Word): void {
    const marks = marksOf(word);
    this.#cells[slot * CELLS] = hash;
    this.#cells[slot * CELLS + 1] = check | marks;
    this.#ids[2 * slot + 1] = word.id;
    this.words[slot] = marks & PLAIN ? undefined : word;
  }
}

export const wordTable = new WordTable();
