// biome-ignore-all lint/style/noNonNullAssertion: the arrays are sized together, so every index is in range.
import { WordFinder } from "./find-words.js";
import { type Lexicon, lexiconOf, type Word } from "./lexicon.js";
import {
  ABBREVIATED,
  ALWAYS_A_TERM,
  CAPITAL,
  CAPITALISED,
  CASE_BITS,
  LOWER,
  marksOf,
  PLAIN,
  plainKeyOf,
  SHORT_ACRONYM,
  STOP_WORD,
  UPPER,
} from "./word-marks.js";
import { wordTable } from "./word-table.js";

/** What lies between a word and the one before it. Phrases run across the first three. */
export type Gap = "" | " " | "-" | "pause" | "sentence";

export interface Token {
  word: Word;
  start: number;
  end: number;
  gap: Gap;
  /** Not a stop word. */
  isTerm: boolean;
  /** Whether its capitals, or their absence, mean anything: not so at the start of a sentence or in a headline. */
  caseTells: boolean;
}

export const GAPS: Gap[] = ["", " ", "-", "pause", "sentence"];
export const [NO_GAP, SPACE, HYPHEN, PAUSE, SENTENCE] = [0, 1, 2, 3, 4];
/** These join a word's own marks. */
export const IS_TERM = 1 << 16;
export const CASE_TELLS = 1 << 17;
const GAP_SHIFT = 18;

const MAX_WORDS = 200_000;
/** The room that a longer text took is given back. */
const KEPT_ROOM = 2 ** 13;
const [START, END, MARKS, SPELLING, WIDTH] = [0, 1, 2, 3, 4];
const SENTENCE_END = /[\n\r.!?:|•“"«。！？]/;

/** The words of a text, stop words included, as rows of numbers. One is filled again and again, so reading makes no garbage. */
export class Words {
  length = 0;
  #text = "";
  #language: string | undefined;
  #lexicon: Lexicon | undefined;
  #rows = new Int32Array(KEPT_ROOM * WIDTH);
  #ids = new Float64Array(KEPT_ROOM);
  /** Those that `append` has added, by their places. */
  readonly #appended = new Map<number, Word>();
  readonly #finder = new WordFinder();

  /** Drops the words that it has. */
  open(text: string, language: string): this {
    this.#text = text;
    this.length = 0;
    if (this.#language !== language) [this.#language, this.#lexicon] = [language, lexiconOf(language)];
    if (this.#appended.size > 0) this.#appended.clear();
    if (this.#ids.length > KEPT_ROOM) this.#resize(KEPT_ROOM);
    return this;
  }

  /** Adds the words of some lines of the text. The first begins a sentence. */
  read(from = 0, to = this.#text.length): this {
    const text = this.#text;
    const finder = this.#finder.open(text, from, to);
    const first = this.length;
    let sentenceStart = first;
    while (this.length < first + MAX_WORDS && finder.next()) {
      const { start, end } = finder;
      const gap = this.length === first ? SENTENCE : this.#gapBefore(start);
      if (gap === SENTENCE && this.length > first) {
        this.#judgeCapitals(sentenceStart);
        sentenceStart = this.length;
      }
      const slot = wordTable.find(this.#lexicon!, text, start, end);
      const marks = wordTable.marksAt(slot);
      const row = this.#addRow(wordTable.idAt(slot));
      this.#rows[row + START] = start;
      this.#rows[row + END] = end;
      this.#rows[row + MARKS] = marks | (marks & STOP_WORD ? 0 : IS_TERM) | (gap << GAP_SHIFT);
      this.#rows[row + SPELLING] = wordTable.spellingAt(slot);
    }
    if (this.length > first) this.#judgeCapitals(sentenceStart);
    return this;
  }

  /** Adds a word that the text does not have. */
  append({ word, gap, isTerm, caseTells }: Token): void {
    this.#appended.set(this.length, word);
    const row = this.#addRow(word.id);
    const flags = (isTerm ? IS_TERM : 0) | (caseTells ? CASE_TELLS : 0);
    this.#rows[row + MARKS] = (marksOf(word) & ~PLAIN) | flags | (GAPS.indexOf(gap) << GAP_SHIFT);
    const { spelling } = word;
    this.#rows[row + SPELLING] = wordTable.spellingAt(wordTable.find(this.#lexicon!, spelling, 0, spelling.length));
  }

  idAt(place: number): number {
    return this.#ids[place]!;
  }

  marksAt(place: number): number {
    return this.#rows[place * WIDTH + MARKS]!;
  }

  gapAt(place: number): number {
    return this.marksAt(place) >> GAP_SHIFT;
  }

  /** Of two words with one key. */
  areSpelledAlike(place: number, other: number): boolean {
    return this.#rows[place * WIDTH + SPELLING] === this.#rows[other * WIDTH + SPELLING];
  }

  keyAt(place: number): string {
    const marks = this.marksAt(place);
    return marks & PLAIN ? plainKeyOf(this.#spellingAt(place), marks) : this.#wordAt(place).key;
  }

  writtenAt(place: number): string {
    return this.marksAt(place) & PLAIN ? this.#spellingAt(place) : this.#wordAt(place).written;
  }

  at(place: number): Token | undefined {
    if (place >= this.length) return undefined;
    const marks = this.marksAt(place);
    return {
      word: this.#wordAt(place),
      start: this.#rows[place * WIDTH + START]!,
      end: this.#rows[place * WIDTH + END]!,
      gap: GAPS[marks >> GAP_SHIFT]!,
      isTerm: (marks & IS_TERM) !== 0,
      caseTells: (marks & CASE_TELLS) !== 0,
    };
  }

  slice(from = 0, to = this.length): Token[] {
    const tokens: Token[] = [];
    for (let place = from; place < Math.min(to, this.length); place++) tokens.push(this.at(place)!);
    return tokens;
  }

  #spellingAt(place: number): string {
    return this.#text.slice(this.#rows[place * WIDTH + START], this.#rows[place * WIDTH + END]);
  }

  #wordAt(place: number): Word {
    const appended = this.#appended.size > 0 ? this.#appended.get(place) : undefined;
    const row = place * WIDTH;
    return appended ?? this.#lexicon!.lookUp(this.#text, this.#rows[row + START], this.#rows[row + END]);
  }

  #addRow(id: number): number {
    if (this.length === this.#ids.length) this.#resize(2 * this.length);
    this.#ids[this.length] = id;
    return this.length++ * WIDTH;
  }

  #resize(room: number): void {
    const [rows, ids] = [this.#rows, this.#ids];
    this.#rows = new Int32Array(room * WIDTH);
    this.#rows.set(rows.subarray(0, this.length * WIDTH));
    this.#ids = new Float64Array(room);
    this.#ids.set(ids.subarray(0, this.length));
  }

  #gapBefore(start: number): number {
    const text = this.#text;
    const previous = this.length - 1;
    const end = this.#rows[previous * WIDTH + END]!;
    if (start === end) return NO_GAP;
    if (start === end + 1 && text.charCodeAt(end) === 0x20) return SPACE;
    const between = text.slice(end, start);
    if (between === ", ") return PAUSE;
    if (between === ". ") return this.marksAt(previous) & ABBREVIATED ? PAUSE : SENTENCE;
    if (between === "\n\n") return SENTENCE;
    if (between === "-" || between === "‐" || between === "‑") return HYPHEN;
    if (/^(?:[^\S\r\n]+|_)$/.test(between)) return SPACE;
    // In plain text wrapped at a margin, a sentence goes on in lower case on the next line.
    if (/^[ \t]*\r?\n[ \t]*$/.test(between) && /\p{Ll}/u.test(text.charAt(start))) return SPACE;
    return SENTENCE_END.test(between) ? SENTENCE : PAUSE;
  }

  /** Of the last sentence, which begins at `start`. */
  #judgeCapitals(start: number): void {
    let isProse = false;
    let isShouted = this.length - start > 2;
    for (let at = start; at < this.length && !isProse; at++) {
      const marks = this.marksAt(at);
      isProse = (marks & (CASE_BITS | STOP_WORD)) === LOWER;
      if ((marks & CASE_BITS) === LOWER || marks & CAPITALISED) isShouted = false;
    }
    for (let at = start; at < this.length; at++) {
      const marks = this.marksAt(at);
      const letterCase = marks & CASE_BITS;
      const caseTells = letterCase === UPPER ? !isShouted : letterCase !== CAPITAL || (isProse && at > start);
      const isAcronym = marks & (isShouted ? ALWAYS_A_TERM : SHORT_ACRONYM);
      this.#rows[at * WIDTH + MARKS] = marks | (caseTells ? CASE_TELLS : 0) | (isAcronym ? IS_TERM : 0);
    }
    // The first word of "Angela Merkel spoke" is capitalised for the same reason as the second.
    if (isProse && start + 1 < this.length && this.gapAt(start + 1) === SPACE && this.marksAt(start + 1) & CAPITALISED)
      this.#rows[start * WIDTH + MARKS]! |= CASE_TELLS;
  }
}
