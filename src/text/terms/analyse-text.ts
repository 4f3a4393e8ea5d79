import { definedAcronyms } from "./acronyms.js";
import { type Candidate, Candidates, useOf } from "./candidates.js";
import { Thesaurus, thesaurusOf } from "./synonyms.js";
import { type AnalysisOptions, isPhrase, type TermBag, type TermCount } from "./term.js";
import { isOneWord, isWrittenAsName, keyOfUse, usualSpelling } from "./uses.js";
import { CASE_BITS, CONNECTOR, LOWER, UPPER } from "./word-marks.js";
import { HYPHEN, IS_TERM, PAUSE, type Token, Words } from "./words.js";

const MAX_TERMS = 10_000;

const words = new Words();

/** The words of a document, and the phrases that it repeats, has in its title or writes as names. */
export function analyseText(
  { title, text }: { title: string; text: string },
  language: string,
  options: AnalysisOptions = {},
): TermBag {
  const whole = `${title}\n${text}`;
  const titleLength = words.open(whole, language).read(0, title.length).length;
  const { length } = words.read(title.length + 1);
  const found = new Candidates();
  addPhrases(found, addWords(found, 0), 0, titleLength);

  const acronyms = new Thesaurus(definedAcronyms(words, whole, placesOfCapitals(titleLength)));
  const mentions = [thesaurusOf(options, language), acronyms].flatMap((one) => one.mentionsIn(words, idAt));
  for (const { position, alternatives } of mentions)
    for (const wording of alternatives) addWording(found, wording, position);

  const terms = termsAmong(found.all, titleLength, language);
  return { terms: mostFrequent(terms).sort(byPosition), words: length };
}

/** The keys of a short text's words, such as a link's, in order and with repeats. */
export function wordKeys(text: string, language: string): string[] {
  const keys: string[] = [];
  const { length } = words.open(text, language).read();
  for (let at = 0; at < length; at++) if (words.marksAt(at) & IS_TERM) keys.push(words.keyAt(at));
  return keys;
}

function idAt(place: number): number {
  return words.idAt(place);
}

/** Gives the candidate of each word from a place on, if it is a term. A `position` stands for that of each. */
function addWords(found: Candidates, from: number, position?: number): (Candidate | undefined)[] {
  const added: (Candidate | undefined)[] = [];
  for (let at = from; at < words.length; at++)
    added.push(words.marksAt(at) & IS_TERM ? found.addWord(words.idAt(at), at, position ?? at) : undefined);
  return added;
}

/** Adds the runs of two or three of these words, which begin at `from`. The first `stressed` words may make any phrase. */
function addPhrases(
  found: Candidates,
  run: (Candidate | undefined)[],
  from: number,
  stressed: number,
  position?: number,
): Candidate[] {
  const added: Candidate[] = [];
  for (let first = 0; first < run.length - 1; first++) {
    const opening = run[first];
    if (!opening) continue;
    for (let last = first + 1; last <= first + 2 && last < run.length && words.gapAt(from + last) < PAUSE; last++) {
      const closing = run[last];
      if (!closing && !(words.marksAt(from + last) & CONNECTOR)) break;
      if (!closing) continue;
      // Most runs of words are neither repeated nor a name, and one word shows it.
      const isHopeless = isLoneCommonWord(opening, from + first) || isLoneCommonWord(closing, from + last);
      if (isHopeless && first >= stressed && words.gapAt(from + last) !== HYPHEN) continue;
      const middle = last - first > 1 ? run[first + 1] : undefined;
      added.push(found.addPhrase(opening, middle, closing, useOf(from + first, from + last), position ?? first));
    }
  }
  return added;
}

function isLoneCommonWord({ uses }: Candidate, place: number): boolean {
  return uses.length === 1 && (words.marksAt(place) & CASE_BITS) === LOWER;
}

function placesOfCapitals(from: number): number[] {
  const places: number[] = [];
  for (let at = from; at < words.length; at++) if ((words.marksAt(at) & CASE_BITS) >= UPPER) places.push(at);
  return places;
}

function addWording(found: Candidates, wording: Token[], position: number): void {
  const from = words.length;
  for (const token of wording) words.append(token);
  const run = addWords(found, from, position);
  for (const candidate of [...run, ...addPhrases(found, run, from, run.length, position)])
    if (candidate) candidate.isImplied = true;
}

function termsAmong(candidates: Candidate[], titleLength: number, language: string): TermCount[] {
  const terms: TermCount[] = [];
  for (const { position, uses, isImplied } of candidates) {
    const inTitle = position < titleLength;
    const isName = isWrittenAsName(words, uses, language);
    if (uses.length > 1 || inTitle || isName || isImplied || isOneWord(words, uses[0])) {
      const [key, written] = [keyOfUse(words, uses[0]), usualSpelling(words, uses)];
      terms.push({ key, written, count: uses.length, inTitle, isName, position });
    }
  }
  return terms;
}

function byPosition(a: TermCount, b: TermCount): number {
  return a.position - b.position;
}

function mostFrequent(terms: TermCount[]): TermCount[] {
  if (terms.length <= MAX_TERMS) return terms;
  const isWord = (term: TermCount): number => Number(!isPhrase(term.key));
  return terms
    .sort((a, b) => Number(b.inTitle) - Number(a.inTitle) || isWord(b) - isWord(a) || b.count - a.count)
    .slice(0, MAX_TERMS);
}
