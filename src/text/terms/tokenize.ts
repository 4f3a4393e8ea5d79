import { type Token, Words } from "./words.js";

export type { Gap, Token } from "./words.js";

/** An array of tokens, or `Words`, which makes one only when it is asked for. */
export type Tokens = Pick<Words, "length" | "at"> & { slice(from: number, to: number): Token[] };

const words = new Words();

/** The words of a text, stop words included. */
export function tokenize(text: string, language: string): Token[] {
  return words.open(text, language).read().slice();
}
