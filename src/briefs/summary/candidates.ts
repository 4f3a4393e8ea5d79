import { type Sentence, sentencesOf } from "../../text/sentences/sentences.js";
import { type Token, tokenize } from "../../text/terms/tokenize.js";
import { leansOn, type Reliance } from "./reliance.js";

/** News tells what happened first. Further down it gives background and reactions. */
const SENTENCES_READ = 14;
const CHARACTERS_READ = 8000;

/** A report, as far as a summary needs it. */
export interface ReportText {
  url: string;
  title: string;
  text: string;
  language: string;
  source: string;
}

/** A sentence that a summary may take. */
export interface Candidate extends Reliance {
  text: string;
  report: ReportText;
  /** Its place among the report's sentences, from 0. */
  position: number;
  /** The sentence right before it. */
  previous?: Candidate;
  words: number;
  /** The keys of its terms. */
  terms: Set<string>;
  /** The keys of each two words that stand side by side. */
  pairs: Set<string>;
}

export function candidatesIn(report: ReportText): Candidate[] {
  const candidates: Candidate[] = [];
  const earlier: Token[][] = [];
  for (const sentence of sentencesOf({ ...report, text: report.text.slice(0, CHARACTERS_READ) })) {
    const tokens = tokenize(sentence.text, report.language);
    candidates.push({
      ...leansOn(sentence.text, tokens, earlier, report.language),
      text: sentence.text,
      report,
      position: candidates.length,
      previous: sentence.followsOn ? candidates.at(-1) : undefined,
      words: wordsIn(sentence, tokens),
      terms: termsAmong(tokens),
      pairs: pairsAmong(tokens),
    });
    if (earlier.push(tokens) === SENTENCES_READ) break;
  }
  return candidates;
}

export function termsAmong(tokens: Token[]): Set<string> {
  return new Set(tokens.filter(({ isTerm }) => isTerm).map(({ word }) => word.key));
}

function pairsAmong(tokens: Token[]): Set<string> {
  return new Set(tokens.slice(1).map(({ word }, at) => `${tokens[at]?.word.key} ${word.key}`));
}

/** As a word processor counts them, or by the dictionary in a script without spaces. */
function wordsIn({ text }: Sentence, tokens: Token[]): number {
  const unspaced = tokens.filter(({ gap }) => gap === "").length;
  return text.split(" ").length + unspaced;
}
