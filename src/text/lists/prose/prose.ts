import { type Token, tokenize } from "../../terms/tokenize.js";
import { isCommonWord } from "../../terms/word-class.js";
import { isEnglish } from "./vocabulary.js";

/** A line end that only keeps the lines of a paragraph short. */
const WRAPPED_LINE = /\n(?<=[^\n]{40}[^\n.!?:]\n)(?=\S)/g;

/** Running text, word by word. */
export class Prose {
  readonly text: string;
  readonly tokens: Token[];

  constructor(
    text: string,
    readonly language: string,
  ) {
    this.text = text.replace(WRAPPED_LINE, " ");
    this.tokens = tokenize(this.text, language);
  }

  /** The spaces and signs between this token and the one before it. */
  before(at: number): string {
    return this.text.slice(this.tokens[at - 1]?.end ?? 0, this.tokens[at]?.start);
  }

  /** Whether this is a common word that opens a sentence. */
  owesCapitalToItsPlace(at: number): boolean {
    const token = this.tokens[at] as Token;
    if (token.gap !== "sentence" || token.word.letterCase !== "capital") return false;
    const elsewhere = this.#caseOf(token.word.key);
    return elsewhere ? elsewhere === "lower" : isEnglish(this.language) && isCommonWord(token.word.written);
  }

  #cases: Map<string, string> | undefined;

  #caseOf(key: string): string | undefined {
    if (!this.#cases) {
      this.#cases = new Map();
      for (const { word, caseTells } of this.tokens) if (caseTells) this.#cases.set(word.key, word.letterCase);
    }
    return this.#cases.get(key);
  }
}

export function lowered(token: Token | undefined): string {
  return token?.word.written.toLowerCase() ?? "";
}
