import type { Word } from "./lexicon.js";

const SLOTS = 2 ** 17;
/** A word lies this near to the slot of its hash, so no text can make a look-up slow. */
const REACH = 4;

/** The words met lately, in any language. Unlike a Map, it finds one within a text, and no string is cut out for that. */
export class WordCache {
  readonly #hashes = new Int32Array(SLOTS + REACH);
  readonly #words = new Array<Word | undefined>(SLOTS + REACH).fill(undefined);

  get(language: string, text: string, start: number, end: number): Word | undefined {
    const hash = hashOf(language, text, start, end);
    const first = hash & (SLOTS - 1);
    for (let slot = first; slot < first + REACH; slot++) {
      const word = this.#hashes[slot] === hash ? this.#words[slot] : undefined;
      if (word?.language === language && isAt(word.spelling, text, start, end)) return word;
    }
    return undefined;
  }

  /** Where all of its slots are taken, it takes the place of another word. */
  add(word: Word): void {
    const hash = hashOf(word.language, word.spelling, 0, word.spelling.length);
    const first = hash & (SLOTS - 1);
    let slot = first;
    while (slot < first + REACH - 1 && this.#words[slot]) slot++;
    this.#hashes[slot] = hash;
    this.#words[slot] = word;
  }
}

function hashOf(language: string, text: string, start: number, end: number): number {
  let hash = language.charCodeAt(0) << 8;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

function isAt(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = start; at < end; at++) if (text.charCodeAt(at) !== spelling.charCodeAt(at - start)) return false;
  return true;
}
