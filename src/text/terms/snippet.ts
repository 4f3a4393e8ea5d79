import { definedAcronyms } from "./acronyms.js";
import { keyOf } from "./phrases.js";
import { Thesaurus, thesaurusOf } from "./synonyms.js";
import type { AnalysisOptions } from "./term.js";
import { type Token, tokenize } from "./tokenize.js";

const LENGTH = 220;
/** With no term to look for, no more of a text is read. */
const OPENING = 5 * LENGTH;
/** How much is shown before the first match, unless its sentence starts later. */
const LEAD_IN = 70;
/** A phrase ends at a quotation mark, or at the stop in "Amazon.com", but the sentence goes on. */
const WITHIN_A_SENTENCE = /[\p{L}\p{N}] ["“«]$|[a-z\d]\.$/iu;

export interface Snippet {
  /** Plain text on one line, with "…" where a sentence is cut. */
  text: string;
  /** Offsets into `text`, in order and apart; `end` is exclusive. */
  highlights: { start: number; end: number }[];
}

/** The short passage with the most of these terms, or the opening if it has none. Whole phrases keep their stop words. */
export function snippet(
  text: string,
  language: string,
  keys: Iterable<string>,
  options: AnalysisOptions & { phrasesWhole?: boolean } = {},
): Snippet {
  const wanted = [...keys];
  const tokens = tokenize(wanted.length > 0 ? text : text.slice(0, OPENING), language);
  const thesauri = [thesaurusOf(options, language), new Thesaurus(definedAcronyms(tokens, text, tokens.keys()))];
  const matches = matchesAmong(tokens, wanted, thesauri, options.phrasesWhole);
  const anchor = startOfBestWindow(tokens.filter((token) => matches.has(token)))?.start ?? 0;
  const lead = tokens.filter(({ start }) => start >= anchor - LEAD_IN && start <= anchor);
  const opensSentence = ({ gap, start }: Token): boolean =>
    gap === "sentence" && !WITHIN_A_SENTENCE.test(text.slice(Math.max(0, start - 3), start));
  const first = lead.findLast(opensSentence) ?? lead[0] ?? tokens[0];
  if (!first) return { text: "", highlights: [] };
  const shown = tokens.filter(({ start }) => start >= first.start && start < first.start + LENGTH);

  const passage: Snippet = { text: opensSentence(first) ? "" : "…", highlights: [] };
  let end = first.start;
  for (const token of shown) {
    passage.text += text.slice(end, token.start).replace(/[\s\p{Cc}]+/gu, " ");
    const start = passage.text.length;
    passage.text += text.slice(token.start, token.end);
    if (matches.has(token)) passage.highlights.push({ start, end: passage.text.length });
    end = token.end;
  }
  passage.text += shown.at(-1) === tokens.at(-1) ? (/^\p{P}+/u.exec(text.slice(end, end + 3))?.[0] ?? "") : "…";
  return passage;
}

function matchesAmong(tokens: Token[], keys: string[], thesauri: Thesaurus[], phrasesWhole = false): Set<Token> {
  const wanted = new Set(keys.flatMap((key) => key.split(" ")));
  const isWanted = (wording: Token[]): boolean =>
    keyOf(wording)
      .split(" ")
      .every((key) => wanted.has(key));
  const otherwiseWorded = thesauri
    .flatMap((thesaurus) => thesaurus.mentionsIn(tokens))
    .filter(({ alternatives }) => alternatives.some(isWanted))
    .flatMap(({ position, length }) => tokens.slice(position, position + length));
  const found = phrasesWhole
    ? keys.flatMap((key) => sideBySide(tokens, key.split(" ")))
    : tokens.filter(({ isTerm, word }) => isTerm && wanted.has(word.key));
  return new Set([...found, ...otherwiseWorded]);
}

function sideBySide(tokens: Token[], keys: string[]): Token[] {
  const found: Token[] = [];
  tokens.forEach(({ word }, first) => {
    if (word.key === keys[0] && keys.every((key, at) => tokens[first + at]?.word.key === key))
      found.push(...tokens.slice(first, first + keys.length));
  });
  return found;
}

/** Different words count far more than repeats of one. */
function startOfBestWindow(matches: Token[]): Token | undefined {
  let best: Token | undefined;
  let bestScore = 0;
  let next = 0;
  matches.forEach((match, at) => {
    while ((matches[next]?.start ?? Number.POSITIVE_INFINITY) < match.start + LENGTH - LEAD_IN) next++;
    const score = new Set(matches.slice(at, next).map((token) => token.word.key)).size + Math.min(next - at, 4) / 5;
    if (score > bestScore) [best, bestScore] = [match, score];
  });
  return best;
}
