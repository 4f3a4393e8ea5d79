import { Packr } from "msgpackr";
import { compress, decompress } from "../compress.js";
import { quote, unquote } from "./quote-spellings.js";
import type { TermBag } from "./term.js";
import { termId } from "./term-id.js";
import { mayBeSubject } from "./weights.js";

export const IN_TITLE = 1;
export const IS_NAME = 2;
export const MAY_BE_SUBJECT = 4;
export const FLAG_RANGE = 8;

const CAPITALS = /[A-Z]+/g;
const packr = new Packr({ useRecords: false });

type Numbers = [
  words: number,
  cuts: number[],
  countsAndFlags: number[],
  steps: number[],
  lengths: number[],
  distances: number[],
];

/** A bag of terms, column by column. */
export interface TermColumns {
  words: number;
  keys: string[];
  spellings: string[];
  /** Each term's count times `FLAG_RANGE`, plus its flags. */
  countsAndFlags: ArrayLike<number>;
  /** How far each term's position lies behind that of the one before. */
  steps: ArrayLike<number>;
}

/** A bag as a thread hands it to the writer: a few flat values, among them the bytes that are to be stored. */
export interface PackedTerms extends Omit<TermColumns, "keys" | "spellings"> {
  /** With line breaks between. */
  keys: string;
  spellings: string;
  ids: Float64Array;
  bytes: Uint8Array;
}

/**
 * The spellings are quoted from the text, which has nearly all of them. A key is mostly the start of its
 * spelling, so only the difference is stored: how much to cut off, and an ending if there is one.
 */
export function packTerms({ terms, words }: TermBag, text: string): PackedTerms {
  const written = terms.map((term) => term.written);
  const spellings = written.join("\n");
  const bases = basesOf(spellings);
  const endings: string[] = [];
  const cuts = terms.map(({ key }, at) => {
    const base = bases[at] as string;
    const shared = sharedLength(key, base);
    if (shared < key.length) endings.push(key.slice(shared));
    return 2 * (base.length - shared) + Number(shared < key.length);
  });
  const countsAndFlags = terms.map(
    ({ key, count, inTitle, isName }) =>
      count * FLAG_RANGE + (inTitle ? IN_TITLE : 0) + (isName ? IS_NAME : 0) + (mayBeSubject(key) ? MAY_BE_SUBJECT : 0),
  );
  const steps = terms.map((term, at) => term.position - (at > 0 ? (terms[at - 1]?.position as number) : 0));
  const { lengths, distances, writtenOut } = quote(written, steps, text);
  // Apart, since letters and small numbers compress best by codes of their own.
  const letters = compress(Buffer.from([...writtenOut, ...endings].join("\n")));
  const numbers = compress(packr.pack([words, cuts, countsAndFlags, steps, lengths, distances] satisfies Numbers));
  return {
    words,
    keys: terms.map((term) => term.key).join("\n"),
    spellings,
    countsAndFlags: new Int32Array(countsAndFlags),
    steps: new Int32Array(steps),
    ids: new Float64Array(terms.map((term) => termId(term.key))),
    bytes: new Uint8Array(packr.pack([letters, numbers])),
  };
}

export function columnsOf({ words, keys, spellings, countsAndFlags, steps }: PackedTerms): TermColumns {
  return { words, keys: keys.split("\n"), spellings: spellings.split("\n"), countsAndFlags, steps };
}

/** From the stored bytes, and the text that they were packed with. */
export function unpackTerms(bytes: Uint8Array, text: string): TermColumns {
  const [letters, numbers]: [Uint8Array, Uint8Array] = packr.unpack(bytes);
  const [words, cuts, countsAndFlags, steps, lengths, distances]: Numbers = packr.unpack(decompress(numbers));
  const lines = decompress(letters).toString().split("\n");
  // Joined, so that a spelling that is kept does not hold the whole text in memory.
  const joined = unquote({ lengths, distances, writtenOut: lines }, text).join("\n");
  const bases = basesOf(joined);
  let nextEnding = lengths.length - distances.length;
  const keys = cuts.map((cut, at) => {
    const base = bases[at] as string;
    const start = base.slice(0, base.length - (cut >> 1));
    return cut & 1 ? start + lines[nextEnding++] : start;
  });
  return { words, keys, spellings: joined.split("\n"), countsAndFlags, steps };
}

/** Only A to Z are made small: what else `toLowerCase` does may change with the version of Unicode. */
function basesOf(spellings: string): string[] {
  return spellings.replace(CAPITALS, (capitals) => capitals.toLowerCase()).split("\n");
}

/** It never ends within a character. */
function sharedLength(key: string, base: string): number {
  let length = 0;
  while (length < key.length && key.codePointAt(length) === base.codePointAt(length)) length++;
  return length;
}
