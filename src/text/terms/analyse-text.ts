import { definedAcronyms } from "./acronyms.js";
import { Candidates, type Use } from "./candidates.js";
import { forEachPhrase, keyOf, writtenFormOf } from "./phrases.js";
import { Thesaurus, thesaurusOf } from "./synonyms.js";
import { type AnalysisOptions, isPhrase, type TermBag, type TermCount } from "./term.js";
import { type Token, tokenize } from "./tokenize.js";

const MAX_TERMS = 10_000;

/** The words of a document, and the phrases that it repeats, has in its title or writes as names. */
export function analyseText(
  { title, text }: { title: string; text: string },
  language: string,
  options: AnalysisOptions = {},
): TermBag {
  const titleTokens = tokenize(title, language);
  const textTokens = tokenize(text, language);
  const tokens = titleTokens.concat(textTokens);
  const found = findTerms(tokens, titleTokens.length);
  for (const thesaurus of [thesaurusOf(options, language), new Thesaurus(definedAcronyms(textTokens, text))]) {
    for (const { position, alternatives } of thesaurus.mentionsIn(tokens)) {
      for (const wording of alternatives) recordWording(found, wording, position);
    }
  }

  const terms: TermCount[] = [];
  for (const { position, uses, isImplied } of found.all) {
    const inTitle = position < titleTokens.length;
    const isName = isWrittenAsName(uses, language);
    if (uses.length > 1 || inTitle || isName || isImplied || isOneWord(uses[0])) {
      terms.push({ key: keyOf(uses[0]), written: usualSpelling(uses), count: uses.length, inTitle, isName, position });
    }
  }
  return { terms: mostFrequent(terms).sort((a, b) => a.position - b.position), words: tokens.length };
}

/** The keys of a short text's words, such as a link's, in order and with repeats. */
export function wordKeys(text: string, language: string): string[] {
  return tokenize(text, language)
    .filter((token) => token.isTerm)
    .map((token) => token.word.key);
}

function findTerms(tokens: Token[], titleLength: number): Candidates {
  const found = new Candidates();
  const words = tokens.map((token, position) => (token.isTerm ? found.addWord(token, position) : undefined));
  const isLoneCommonWord = (at: number): boolean =>
    words[at]?.uses.length === 1 && tokens[at]?.word.letterCase === "lower";
  forEachPhrase(tokens, (first, last) => {
    // Most runs of words are neither repeated nor a name, and one word shows it.
    const isHopeless = isLoneCommonWord(first) || isLoneCommonWord(last);
    if (isHopeless && first >= titleLength && tokens[last]?.gap !== "-") return;
    found.addPhrase(tokens, words, first, last);
  });
  return found;
}

function recordWording(found: Candidates, wording: Token[], position: number): void {
  const words = wording.map((token) => (token.isTerm ? found.addWord(token, position) : undefined));
  const implied = [...words];
  forEachPhrase(wording, (first, last) => implied.push(found.addPhrase(wording, words, first, last, position)));
  for (const candidate of implied) if (candidate) candidate.isImplied = true;
}

/** To a reader, "solid-state" and "COVID-19" are single words. */
function isOneWord(use: Use): boolean {
  return use.every((token, at) => at === 0 || token.gap === "-");
}

function isWrittenAsName(uses: Use[], language: string): boolean {
  let votes = 0;
  for (const use of uses) {
    if (use.some(isLowerCaseTerm)) votes--;
    else if (use[0]?.word.letterCase !== "none" && use.every(hasTellingCase)) {
      // German capitalises every noun.
      const isPlainNoun = language === "de" && use.length === 1 && use[0]?.word.letterCase === "capital";
      if (!isPlainNoun) votes++;
    }
  }
  return votes > 0;
}

function isLowerCaseTerm({ isTerm, word }: Token): boolean {
  return isTerm && word.letterCase === "lower";
}

function hasTellingCase({ caseTells }: Token): boolean {
  return caseTells;
}

/** Spellings at the start of a sentence or in a headline only break ties. */
function usualSpelling(uses: Use[]): string {
  const first = uses[0] as Use;
  if (uses.every((use) => isSpelledAlike(use, first))) return writtenFormOf(first);
  const votes = new Map<string, number>();
  let best = "";
  for (const use of uses) {
    const spelling = writtenFormOf(use);
    const vote = use.every(hasTellingCase) ? 1 : use[0]?.word.letterCase === "upper" ? 0.001 : 0.01;
    const total = (votes.get(spelling) ?? 0) + vote;
    if (total > (votes.get(best) ?? 0)) best = spelling;
    votes.set(spelling, total);
  }
  return best;
}

function isSpelledAlike(use: Use, other: Use): boolean {
  if (use.length !== other.length) return false;
  return use.every(({ word, gap }, at) => word === other[at]?.word && (at === 0 || gap === other[at]?.gap));
}

function mostFrequent(terms: TermCount[]): TermCount[] {
  if (terms.length <= MAX_TERMS) return terms;
  const isWord = (term: TermCount): number => Number(!isPhrase(term.key));
  return terms
    .sort((a, b) => Number(b.inTitle) - Number(a.inTitle) || isWord(b) - isWord(a) || b.count - a.count)
    .slice(0, MAX_TERMS);
}
