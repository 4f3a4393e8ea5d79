import { wordBoundsIn } from "./segment.js";

/** Intl.Segmenter takes quadratic time on Node 20, so a run of letters is cut here. */
const LONGEST_RUN = 250;
const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]{0,${LONGEST_RUN - 1}}`;
const INITIALS = String.raw`(?:[A-Za-z]\.){1,7}[A-Za-z](?![\p{L}\p{N}])\.?(?:['’]s\b)?`;
const INNER_MARK = String.raw`['’](?=\p{L})|(?<=\d)[.,](?=\d)|(?<=[A-Z])&(?=[A-Z])`;
/** What a word is. It is slow, so it is asked only where a run of letters may not be the whole of one. */
export const WORD = new RegExp(
  String.raw`${INITIALS}|${LETTERS}(?:(?:${INNER_MARK})${LETTERS}){0,4}(?:(?:\+\+|(?<=\b[A-Ga-g])#)(?!\p{L}))?`,
  "uy",
);
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]/;

/** A unit is a letter or digit, may join two runs of those, needs `WORD` to judge it, or is never part of a word. */
const [UNKNOWN, LETTER, JOINER, INTRICATE, SEPARATOR] = [0, 1, 2, 3, 4];
/** For each UTF-16 unit, filled in when first met. */
const kinds = new Uint8Array(0x10000);

const NO_BOUNDS: number[] = [];

/** Goes from word to word in a text. */
export class WordFinder {
  /** The place of the word at hand. */
  start = 0;
  end = 0;
  #text = "";
  #position = 0;
  #limit = 0;
  /** The words in a run of a script without spaces, and how many of those bounds have been given. */
  readonly #run = { start: 0, bounds: NO_BOUNDS, given: 0 };

  /** `to` must be the end of a line. */
  open(text: string, from = 0, to = text.length): this {
    this.#text = text;
    this.#position = from;
    this.#limit = to;
    this.#run.bounds = NO_BOUNDS;
    return this;
  }

  /** False after the last word. */
  next(): boolean {
    const text = this.#text;
    const run = this.#run;
    while (run.given >= run.bounds.length) {
      let start = this.#position;
      while (start < this.#limit && isBetweenWords(kindAt(text, start))) start++;
      if (start >= this.#limit) return false;
      this.start = start;
      this.end = this.#position = endOfPlainWord(text, start);
      if (this.end > start || this.#takeIntricateWord(start)) return true;
    }
    this.start = run.start + (run.bounds[run.given++] as number);
    this.end = run.start + (run.bounds[run.given++] as number);
    return true;
  }

  /** False if there is none, or a run of several. */
  #takeIntricateWord(start: number): boolean {
    WORD.lastIndex = start;
    const word = WORD.exec(this.#text)?.[0];
    this.end = this.#position = start + (word?.length ?? ((this.#text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1));
    if (!word || !UNSPACED_SCRIPT.test(word)) return word !== undefined;
    Object.assign(this.#run, { start, bounds: wordBoundsIn(word), given: 0 });
    return false;
  }
}

function isBetweenWords(kind: number): boolean {
  return kind === SEPARATOR || kind === JOINER;
}

/** Gives `start` itself if the word is not a plain run of letters. */
function endOfPlainWord(text: string, start: number): number {
  const limit = start + LONGEST_RUN;
  let end = start;
  while (end < limit && kindAt(text, end) === LETTER) end++;
  const next = kindAt(text, end);
  return next === SEPARATOR || (next === JOINER && kindAt(text, end + 1) === SEPARATOR) ? end : start;
}

function kindAt(text: string, at: number): number {
  if (at >= text.length) return SEPARATOR;
  const unit = text.charCodeAt(at);
  return kinds[unit] === UNKNOWN ? learnKind(unit) : (kinds[unit] as number);
}

function learnKind(unit: number): number {
  const character = String.fromCharCode(unit);
  if (/[\p{M}\p{Cs}\u00ad+#]/u.test(character) || UNSPACED_SCRIPT.test(character)) kinds[unit] = INTRICATE;
  else if (/[\p{L}\p{N}]/u.test(character)) kinds[unit] = LETTER;
  else kinds[unit] = /['’.,&]/.test(character) ? JOINER : SEPARATOR;
  return kinds[unit];
}
