import { LRUCache } from "lru-cache";
import { detached } from "../../core/text.js";
import { type Stemmer, stemmerOf } from "./stemmers.js";
import { stopWordsOf } from "./stop-words.js";
import { termId } from "./term-id.js";
import { CASE_BITS, LETTER_CASES, plainKeyOf, STOP_WORD } from "./word-marks.js";
import { wordTable } from "./word-table.js";

/** Longer runs of letters are hashes and encoded data. */
const MAX_WORD_LENGTH = 48;
const CACHED_LANGUAGES = 64;

const ELIDING_LANGUAGES = new Set(["fr", "it", "ca"]);
const ELISION = /^(?:[cdjlmnst]|\p{L}*qu|\p{L}{1,4}ll|un)['’](?=\p{L})/iu;
const CLITIC = /['’](?:s|d|m|ll|re|ve)$/i;
const NEGATION = /n['’]t$/i;
/** Most words are such, and need no folding. */
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
/** Nor do numbers, or Chinese and Japanese in their usual forms, and they have no stems. */
const CASELESS_WORD = /^[\d\u3041-\u3096\u30a1-\u30fa\u30fc\u4e00-\u9fff]+$/;
const PLURAL_ACRONYM = /^\p{Lu}{2,}s$/u;
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ё: "е",
  ς: "σ",
};

/** "upper" is NASA, "mixed" is iPhone, and "none" is a number or a script without capitals. */
export type LetterCase = "lower" | "capital" | "upper" | "mixed" | "none";

export interface Word {
  spelling: string;
  key: string;
  /** The `termId` of its key. */
  id: number;
  /** Without a possessive ending or an elided article. */
  written: string;
  letterCase: LetterCase;
  isStopWord: boolean;
}

/** What the words of one language stand for. */
export class Lexicon {
  /** Keeps its words apart from those of other languages. */
  readonly seed: number;
  readonly #stem: Stemmer;
  readonly #stopWords: Set<string>;

  constructor(readonly language: string) {
    this.seed = termId(language) | 0;
    this.#stem = stemmerOf(language);
    this.#stopWords = stopWordsOf(language);
  }

  /** The word that a text, or a stretch of it, spells. */
  lookUp(text: string, start = 0, end = text.length): Word {
    const slot = wordTable.find(this, text, start, end);
    return wordTable.words[slot] ?? wordTable.keepPlain(slot, plainWordAt(slot, detached(text.slice(start, end))));
  }

  /** Works out what `lookUp` remembers. */
  read(stretch: string): Word {
    const spelling = detached(stretch);
    if (spelling.length <= MAX_WORD_LENGTH && CASELESS_WORD.test(spelling))
      return this.#word(spelling, spelling, spelling, "none", this.#stopWords.has(spelling));
    if (spelling.length <= MAX_WORD_LENGTH && PLAIN_WORD.test(spelling)) {
      const lower = spelling.toLowerCase();
      const letterCase = lower === spelling ? "lower" : "capital";
      return this.#word(spelling, this.#stem(lower), spelling, letterCase, this.#stopWords.has(lower));
    }
    const bare = ELIDING_LANGUAGES.has(this.language) ? spelling.replace(ELISION, "") : spelling;
    const written = bare.replace(CLITIC, "").replace(/\u00ad/g, "");
    const lower = (PLURAL_ACRONYM.test(written) ? written.slice(0, -1) : written).normalize("NFKC").toLowerCase();
    const folded = fold(lower);
    if (folded === "" || folded.length > MAX_WORD_LENGTH) return this.#word(spelling, "", written, "none", true);
    const key = /^\p{L}+$/u.test(folded) ? this.#stem(folded) : folded;
    return this.#word(
      spelling,
      key,
      written,
      letterCaseOf(written),
      this.#stopWords.has(lower) || NEGATION.test(lower),
    );
  }

  #word(spelling: string, key: string, written: string, letterCase: LetterCase, isStopWord: boolean): Word {
    return { spelling, key, id: termId(key), written, letterCase, isStopWord };
  }
}

function plainWordAt(slot: number, spelling: string): Word {
  const marks = wordTable.marksAt(slot);
  return {
    spelling,
    key: plainKeyOf(spelling, marks),
    id: wordTable.idAt(slot),
    written: spelling,
    letterCase: LETTER_CASES[marks & CASE_BITS] as LetterCase,
    isStopWord: (marks & STOP_WORD) !== 0,
  };
}

const lexicons = new LRUCache<string, Lexicon>({
  max: CACHED_LANGUAGES,
  memoMethod: (code): Lexicon => new Lexicon(code),
});

/** Text too short to tell its language ("und") is read as English. */
export function lexiconOf(language: string): Lexicon {
  return lexicons.memo(language === "und" ? "en" : language);
}

/** Drops what people leave out when they type. Marks in other scripts, such as Hindi vowels, are part of the word. */
export function fold(word: string): string {
  if (/^[a-z]*$/.test(word)) return word;
  return word
    .normalize("NFD")
    .replace(/([\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "$1")
    .normalize("NFC")
    .replace(/[ßæœøłđıёς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/['’\s]|\.(?!\d)|,(?=\d{3})/g, "");
}

function letterCaseOf(word: string): LetterCase {
  if (!/\p{Lu}/u.test(word)) return /^\p{Ll}/u.test(word) ? "lower" : "none";
  if (!/^.+\p{Lu}/u.test(word)) return "capital";
  return /\p{Ll}/u.test(word) ? "mixed" : "upper";
}
