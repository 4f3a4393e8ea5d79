import { HOUR } from "../../core/time.js";
import { sentencesOf } from "../../text/sentences/sentences.js";
import { type Token, tokenize } from "../../text/terms/tokenize.js";
import { leansOn, type Reliance } from "./reliance.js";
import { type Voice, voiceOf } from "./voice.js";

/** News tells what happened first. Further down it gives background and reactions. */
const SENTENCES_READ = 12;
const CHARACTERS_READ = 8000;
/** A report that another follows by this much may have been overtaken by events. */
const OVERTAKEN_AFTER = 12 * HOUR;
const QUOTATION = /["“„«「][^"“”»」]*["“”»」]/g;

/** A report, as far as a summary needs it. */
export interface ReportText {
  url: string;
  title: string;
  text: string;
  language: string;
  source: string;
  /** When it was published, if that is known. */
  time?: number;
}

export interface ReadReport extends ReportText {
  /** The keys of its headline's terms. */
  points: Set<string>;
  candidates: Candidate[];
  /** The share of its sentences that are comment. */
  comment: number;
}

/** A sentence that a summary may take. */
export interface Candidate extends Reliance, Voice {
  text: string;
  report: ReadReport;
  /** Its place among the report's sentences, from 0. */
  position: number;
  paragraph: number;
  /** The sentence right before it. */
  previous?: Candidate;
  words: number;
  /** The keys of its terms. */
  terms: Set<string>;
  /** The share of its report's headline that it repeats. */
  restates: number;
}

export function readReport(given: ReportText): ReadReport {
  // Text too short to tell its language is read as English.
  const language = given.language === "und" ? "en" : given.language;
  const points = termsAmong(tokenize(given.title, language));
  const candidates: Candidate[] = [];
  const report = { ...given, points, candidates, comment: 0 };
  const earlier: Token[][] = [];
  for (const { text, paragraph, followsOn } of sentencesOf({
    ...given,
    language,
    text: given.text.slice(0, CHARACTERS_READ),
  })) {
    const tokens = tokenize(text, language);
    const [own, terms] = [outsideQuotations(text, tokens), termsAmong(tokens)];
    candidates.push({
      text,
      report,
      position: candidates.length,
      paragraph,
      previous: followsOn ? candidates.at(-1) : undefined,
      words: wordsIn(text, tokens),
      terms,
      restates: shareOf(points, terms),
      ...leansOn(text, own, earlier, language),
      ...voiceOf(text, own, language),
    });
    if (earlier.push(tokens) === SENTENCES_READ) break;
  }
  report.comment = candidates.filter(({ isPersonal }) => isPersonal).length / (candidates.length || 1);
  // Where one sentence speaks as "I", so does its paragraph: it is a view, or a quotation that was set without marks.
  const spoken = new Set(candidates.filter(({ isPersonal }) => isPersonal).map(({ paragraph }) => paragraph));
  // A text that has lost its paragraphs says nothing by them.
  if (candidates.at(-1)?.paragraph) for (const one of candidates) one.isPersonal = spoken.has(one.paragraph);
  return report;
}

export function isOlder(report: ReportText, than: ReportText): boolean {
  return report.time !== undefined && than.time !== undefined && than.time - report.time > OVERTAKEN_AFTER;
}

/** The terms of a few of a report's sentences. */
export function termsOfPassage({ candidates }: ReadReport, from: number, length: number): Set<string> {
  return new Set(candidates.slice(from, from + length).flatMap(({ terms }) => [...terms]));
}

/** How much of `keys` is among `others`. */
export function shareOf(keys: Set<string>, others: Set<string>): number {
  return [...keys].filter((key) => others.has(key)).length / (keys.size || 1);
}

function termsAmong(tokens: Token[]): Set<string> {
  return new Set(tokens.filter(({ isTerm }) => isTerm).map(({ word }) => word.key));
}

function outsideQuotations(text: string, tokens: Token[]): Token[] {
  const quotations = [...text.matchAll(QUOTATION)];
  return tokens.filter(
    ({ start }) => !quotations.some(({ 0: quoted, index }) => start > index && start < index + quoted.length),
  );
}

/** As a word processor counts them, or by the dictionary in a script without spaces. */
function wordsIn(text: string, tokens: Token[]): number {
  return text.split(" ").length + tokens.filter(({ gap }) => gap === "").length;
}
