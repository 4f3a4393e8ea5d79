import type { Token } from "./tokenize.js";

/** Stop words that may stand inside a phrase, as in "Bank of England". They are left out of its key. */
const CONNECTORS = new Set("of de du des del della di da do dos".split(" "));

/** Visits each run of two or three words that could be a phrase, by the places of its first and last token. */
export function forEachPhrase(tokens: Token[], visit: (first: number, last: number) => void): void {
  for (let first = 0; first < tokens.length; first++) {
    const second = tokens[first + 1];
    const third = tokens[first + 2];
    if (!tokens[first]?.isTerm || !second || !isJoined(second)) continue;
    if (second.isTerm) visit(first, first + 1);
    if (third?.isTerm && isJoined(third) && (second.isTerm || CONNECTORS.has(second.word.written.toLowerCase()))) {
      visit(first, first + 2);
    }
  }
}

/** Every word, then every phrase. */
export function wordsAndPhrasesOf(tokens: Token[]): Token[][] {
  const runs = tokens.filter((token) => token.isTerm).map((token) => [token]);
  forEachPhrase(tokens, (first, last) => runs.push(tokens.slice(first, last + 1)));
  return runs;
}

export function keyOf(tokens: Token[]): string {
  let key = "";
  for (const { isTerm, word } of tokens) if (isTerm) key += key ? ` ${word.key}` : word.key;
  return key;
}

export function writtenFormOf(tokens: Token[]): string {
  let written = tokens[0]?.word.written ?? "";
  for (let at = 1; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    written += (isJoined(token) ? token.gap : " ") + token.word.written;
  }
  return written;
}

export function isJoined({ gap }: Token): boolean {
  return gap !== "pause" && gap !== "sentence";
}
