import { sentencesOf } from "../../../text/sentences/sentences.js";
import { type Token, tokenize } from "../../../text/terms/tokenize.js";

/** News tells what happened first. Further down, each outlet has its own background. */
const SENTENCES_READ = 20;
const CHARACTERS_READ = 20_000;
const LONGEST_SENTENCE = 500;

/** A report, as far as a comparison needs it. */
export interface ReportText {
  url: string;
  source: string;
  title: string;
  text: string;
  language: string;
  /** When it was published, or else when it was seen. */
  time: number;
}

/** A report's headline, or one of its sentences. */
export interface Statement {
  report: ReportText;
  text: string;
  /** 0 for the headline, and then from 1. */
  position: number;
  tokens: Token[];
  /** The keys of its terms, and of those that are names. */
  terms: Set<string>;
  names: Set<string>;
}

export interface ReadReport {
  report: ReportText;
  statements: Statement[];
  /** The keys of all of its words. */
  words: Set<string>;
}

export function readReport(report: ReportText): ReadReport {
  const { title, language } = report;
  const text = report.text.slice(0, CHARACTERS_READ);
  const texts = [title];
  for (const sentence of sentencesOf({ title, text, language })) if (texts.push(sentence.text) > SENTENCES_READ) break;
  return {
    report,
    statements: texts.flatMap((one, position) =>
      one && one.length <= LONGEST_SENTENCE ? statementOf(report, one, position) : [],
    ),
    words: new Set(tokenize(`${title}\n${text}`, language).map(({ word }) => word.key)),
  };
}

export function sharedAmong(a: Set<string>, b: Set<string>): string[] {
  return [...a].filter((key) => b.has(key));
}

/** The cosine of two sets. */
export function likenessOf(a: Set<string>, b: Set<string>): number {
  return sharedAmong(a, b).length / Math.sqrt(a.size * b.size || 1);
}

export function isName({ word, isTerm, caseTells }: Token): boolean {
  return isTerm && caseTells && word.letterCase !== "lower" && word.letterCase !== "none";
}

function statementOf(report: ReportText, text: string, position: number): Statement {
  const tokens = tokenize(text, report.language);
  const keysOf = (some: Token[]): Set<string> => new Set(some.map(({ word }) => word.key));
  return {
    report,
    text,
    position,
    tokens,
    terms: keysOf(tokens.filter(({ isTerm }) => isTerm)),
    names: keysOf(tokens.filter(isName)),
  };
}
