import { isJoined } from "./phrases.js";
import type { Token, Tokens } from "./tokenize.js";

const ACRONYM = /^(\p{Lu}[\p{L}&.]{0,7}\p{Lu})\.?s?$/u;
const MAX_ACRONYMS = 100;

/**
 * The acronyms that a text defines, as "electric vehicles (EVs)" or "EV (electric vehicle)", each with its long form.
 * Only the tokens at `places` are tried.
 */
export function definedAcronyms(tokens: Tokens, text: string, places: Iterable<number>): Token[][][] {
  const definitions = new Map<string, Token[][]>();
  for (const at of places) {
    const token = tokens.at(at) as Token;
    if (token.word.letterCase !== "upper" && token.word.letterCase !== "mixed") continue;
    const isInBrackets = /\(["“]?$/.test(text.slice(Math.max(0, token.start - 2), token.start));
    if (!isInBrackets && !text.startsWith(" (", token.end)) continue;
    if (!token.isTerm || definitions.has(token.word.key) || definitions.size === MAX_ACRONYMS) continue;
    const letters = ACRONYM.exec(token.word.written)?.[1]?.toLowerCase().match(/\p{L}/gu);
    if (!letters) continue;
    const reach = 2 * letters.length;
    const longForm = isInBrackets
      ? spelledBy(letters.reverse(), tokens.slice(Math.max(0, at - reach), at).reverse())?.reverse()
      : spelledBy(letters, tokens.slice(at + 1, at + 1 + reach));
    if (longForm?.slice(1).every(isJoined)) definitions.set(token.word.key, [[token], longForm]);
  }
  return [...definitions.values()];
}

/** The leading words whose initials are these letters. A stop word may give a letter (DoJ) or not (FBI). */
function spelledBy(letters: string[], words: Token[]): Token[] | undefined {
  let matched = 0;
  for (const [at, { word, isTerm }] of words.entries()) {
    if (word.written[0]?.toLowerCase() === letters[matched]) matched++;
    else if (isTerm || at === 0) return undefined;
    if (matched === letters.length) return isTerm && words[0]?.isTerm ? words.slice(0, at + 1) : undefined;
  }
  return undefined;
}
