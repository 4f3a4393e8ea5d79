import type { Token } from "./tokenize.js";
import { isConnector } from "./word-marks.js";

/** Every word, then every run of two or three words that could be a phrase. */
export function wordsAndPhrasesOf(tokens: Token[]): Token[][] {
  const runs = tokens.filter((token) => token.isTerm).map((token) => [token]);
  for (const [at, first] of tokens.entries()) {
    const [second, third] = [tokens[at + 1], tokens[at + 2]];
    if (!first.isTerm || !second || !isJoined(second)) continue;
    if (second.isTerm) runs.push([first, second]);
    if (third?.isTerm && isJoined(third) && (second.isTerm || isConnector(second.word)))
      runs.push([first, second, third]);
  }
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
