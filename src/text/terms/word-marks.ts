import type { LetterCase, Word } from "./lexicon.js";

// All that reading a text asks about a word, in the bits of one small number.

export const LETTER_CASES: LetterCase[] = ["none", "lower", "capital", "upper", "mixed"];
export const [NO_CASE, LOWER, CAPITAL, UPPER, MIXED] = [0, 1, 2, 3, 4];
export const CASE_BITS = 7;

export const STOP_WORD = 1 << 3;
/** A capital and at least one letter more. */
export const CAPITALISED = 1 << 4;
/** WHO and IT are not pronouns, unless their whole sentence is in capitals. */
export const SHORT_ACRONYM = 1 << 5;
/** Even in a headline, US is the country. */
export const ALWAYS_A_TERM = 1 << 6;
/** A full stop after it ends no sentence. */
export const ABBREVIATED = 1 << 7;
export const CONNECTOR = 1 << 8;
/** It is written as it is spelled, and its key is the start of that, in lower case. So no string need be kept for it. */
export const PLAIN = 1 << 9;
const CUT_SHIFT = 10;
const LONGEST_CUT = 15;
export const WORD_BITS = 0xffff;

const ABBREVIATED_TITLE = /^(?:Mrs?|Ms|Dr|Prof|St|Sen|Rep|Gov|Gen|Lt|Col|[A-Z])$/;
/** Stop words that are put in capitals for stress, or to open an article, rather than as acronyms. */
const EMPHASISED = new Set("ALL AN AND ARE BUT FOR IN IS NO NOT OF ON OR THE TO YOU".split(" "));
/** Stop words that may stand inside a phrase, as in "Bank of England". They are left out of its key. */
const CONNECTORS = new Set("of de du des del della di da do dos".split(" "));
const LONGEST_CONNECTOR = 5;

export function marksOf(word: Word): number {
  const { spelling, key, written, letterCase, isStopWord } = word;
  let marks = LETTER_CASES.indexOf(letterCase) | (isStopWord ? STOP_WORD : 0);
  if (letterCase === "capital" && written.length > 1) marks |= CAPITALISED;
  if (letterCase === "upper" && written.length <= 3 && !EMPHASISED.has(written)) marks |= SHORT_ACRONYM;
  if (written === "US") marks |= ALWAYS_A_TERM;
  if (letterCase === "capital" && ABBREVIATED_TITLE.test(written)) marks |= ABBREVIATED;
  if (isConnector(word)) marks |= CONNECTOR;
  const cut = spelling.length - key.length;
  if (written !== spelling || cut < 0 || cut > LONGEST_CUT) return marks;
  const plain = marks | PLAIN | (cut << CUT_SHIFT);
  return plainKeyOf(spelling, plain) === key ? plain : marks;
}

export function plainKeyOf(spelling: string, marks: number): string {
  const start = spelling.slice(0, spelling.length - ((marks >> CUT_SHIFT) & LONGEST_CUT));
  return (marks & CASE_BITS) > LOWER ? start.toLowerCase() : start;
}

export function isConnector({ written }: Word): boolean {
  return written.length <= LONGEST_CONNECTOR && CONNECTORS.has(written.toLowerCase());
}
