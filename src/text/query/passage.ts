import { lexiconOf } from "../terms/lexicon.js";
import { isJoined, writtenFormOf } from "../terms/phrases.js";
import { isPhrase, type TermCount } from "../terms/term.js";
import { type Token, tokenize } from "../terms/tokenize.js";
import type { Condition, Pattern, PatternWord } from "./pattern.js";

export interface Analysed {
  url: string;
  title: string;
  text: string;
  /** What its feed said of it. */
  said?: string;
  language: string;
  terms: TermCount[];
}

export interface Occurrences {
  /** As the text writes it. */
  written: string;
  /** Of the words that were found. */
  keys: string[];
  count: number;
  inTitle: boolean;
  /** How many words precede the first, the title's included. */
  position: number;
  isName: boolean;
}

/** The places of a first and a last word. */
type Span = [first: number, last: number];

/** The words of the title, or of the text. Nothing reaches from one into the other. */
interface Part {
  tokens: Token[];
  isTitle: boolean;
  /** How many words the parts before it have. */
  start: number;
}

/** Tests one text against queries. Its terms answer most questions, and its words are read only for the rest. */
export class Passage {
  #byKey: Map<string, TermCount> | undefined;
  #wordKeys: string | undefined;
  #parts: Part[] | undefined;

  constructor(readonly source: Analysed) {}

  get #terms(): Map<string, TermCount> {
    if (this.#byKey) return this.#byKey;
    this.#byKey = new Map();
    for (const term of this.source.terms) this.#byKey.set(term.key, term);
    return this.#byKey;
  }

  get host(): string {
    return URL.parse(this.source.url)?.hostname ?? "";
  }

  /** Visits the keys of each two words that stand side by side, stop words included. */
  forEachPair(visit: (first: string, second: string) => void): void {
    for (const { tokens } of this.#read())
      for (let at = 1; at < tokens.length; at++)
        visit((tokens[at - 1] as Token).word.key, (tokens[at] as Token).word.key);
  }

  hasWords(keys: string[]): boolean {
    return keys.every((key) => this.#terms.has(key));
  }

  /** Whether it writes these words side by side as a name. */
  hasName(keys: string[]): boolean {
    return this.#terms.get(keys.join(" "))?.isName === true;
  }

  satisfies(condition: Condition): boolean {
    switch (condition.kind) {
      case "words":
        return this.find(condition) !== undefined;
      case "all":
        return condition.of.every((one) => this.satisfies(one));
      case "most":
      case "any":
        return condition.of.some((one) => this.satisfies(one));
      case "not":
        return !this.satisfies(condition.of);
      case "near":
        return this.#areNear(condition.left, condition.right, condition.between);
      case "lang":
        return lexiconOf(this.source.language).language === condition.language;
      case "site": {
        const { hostname = "", pathname = "" } = URL.parse(this.source.url) ?? {};
        const folder = condition.path.replace(/\/?$/, "/");
        return `.${hostname}`.endsWith(`.${condition.host}`) && `${pathname}/`.startsWith(folder);
      }
    }
  }

  find(pattern: Pattern): Occurrences | undefined {
    const wordings = this.#possibleWordings(pattern);
    if (wordings.length === 0) return undefined;
    // A term also counts its synonyms and acronyms, as the text was analysed.
    const term = pattern.inTitle ? undefined : this.#termFor(pattern);
    const known = term && { ...term, keys: [term.key] };
    if (known && wordings.length === 1 && wordings[0]?.every(({ keys }) => keys.length === 1)) return known;

    const uses = this.#read().flatMap((part) =>
      spansIn(part, pattern, wordings).map(([first, last]) => ({
        part,
        first,
        words: part.tokens.slice(first, last + 1),
      })),
    );
    if (!uses[0] || (known && known.count > uses.length)) return known;
    const keys = [...new Set(uses.flatMap(({ words }) => words.map(({ word }) => word.key)))];
    const written = known?.written ?? writtenFormOf(uses[0].words);
    const [{ part, first }] = uses;
    const isName = known?.isName ?? keys.every((key) => this.#terms.get(key)?.isName !== false);
    return { written, keys, count: uses.length, inTitle: part.isTitle, position: part.start + first, isName };
  }

  #termFor({ keys, isStrict, wordings: [asTyped = []] }: Pattern): TermCount | undefined {
    const isOnlyKeys = !isStrict && asTyped.every(({ isIndexed, fragment }) => isIndexed && !fragment);
    const term = isOnlyKeys ? this.#terms.get(keys.join(" ")) : undefined;
    // One in capitals may be an acronym that only shares its key.
    if (term && /\p{Lu}{2}/u.test(term.written) && asTyped.some(({ accepts }) => accepts)) return undefined;
    // A term's key leaves out the "of" in "Bank of England", which a phrase does not.
    return term && term.written.split(/[ -]/).length === keys.length ? term : undefined;
  }

  #possibleWordings({ wordings }: Pattern): PatternWord[][] {
    return wordings.filter((wording) => this.mayHold(wording));
  }

  /** Whether its terms have each of the words. */
  mayHold(wording: PatternWord[]): boolean {
    return wording.every(
      ({ isIndexed, keys, fragment }) =>
        !isIndexed ||
        keys.some((key) => this.#terms.has(key)) ||
        (fragment !== undefined && this.#hasFragment(fragment)),
    );
  }

  #hasFragment(fragment: string): boolean {
    this.#wordKeys ??= [...this.#terms.keys()].filter((key) => !isPhrase(key)).join(" ");
    return this.#wordKeys.includes(fragment);
  }

  #areNear(left: Pattern[], right: Pattern[], between: number): boolean {
    const isPossible = (pattern: Pattern): boolean => this.#possibleWordings(pattern).length > 0;
    if (!left.some(isPossible) || !right.some(isPossible)) return false;
    return this.#read().some((part) => {
      const spansOf = (side: Pattern[]): Span[] =>
        side.flatMap((one) => spansIn(part, one, this.#possibleWordings(one)));
      const [lefts, rights] = [spansOf(left), spansOf(right)];
      return isFollowed(lefts, rights, between) || isFollowed(rights, lefts, between);
    });
  }

  #read(): Part[] {
    if (this.#parts) return this.#parts;
    const { title, text, said = "", language } = this.source;
    let words = 0;
    this.#parts = [title, text, said].map((one, at) => {
      const tokens = tokenize(one, language);
      words += tokens.length;
      return { tokens, isTitle: at === 0, start: words - tokens.length };
    });
    // The tokenizer takes a title of two words in capitals for two acronyms.
    const headline = this.#parts[0]?.tokens ?? [];
    if (headline.length > 1 && title === title.toUpperCase()) for (const token of headline) token.caseTells = false;
    return this.#parts;
  }
}

function spansIn({ tokens, isTitle }: Part, { inTitle }: Pattern, wordings: PatternWord[][]): Span[] {
  const spans: Span[] = [];
  if (inTitle && !isTitle) return spans;
  for (let first = 0; first < tokens.length; first++) {
    for (const wording of wordings) {
      let at = 0;
      while (at < wording.length && fits(wording[at] as PatternWord, tokens[first + at], at === 0)) at++;
      if (at < wording.length) continue;
      if (at > 0) spans.push([first, first + at - 1]);
      break;
    }
  }
  return spans;
}

function fits({ keys, accepts, follows }: PatternWord, token: Token | undefined, isFirst: boolean): boolean {
  if (!token || !(accepts ? accepts(token) : keys.includes(token.word.key))) return false;
  if (isFirst || follows === "anything") return true;
  return follows === "directly" ? isJoined(token) : token.gap !== "sentence";
}

/** Whether one of `later` starts after one of `earlier` ends, with at most `between` words between them. */
function isFollowed(earlier: Span[], later: Span[], between: number): boolean {
  const ends = earlier.map(([, last]) => last).sort((a, b) => a - b);
  let passed = 0;
  for (const start of later.map(([first]) => first).sort((a, b) => a - b)) {
    while ((ends[passed] ?? start) < start) passed++;
    if (start - (ends[passed - 1] ?? Number.NEGATIVE_INFINITY) - 1 <= between) return true;
  }
  return false;
}
