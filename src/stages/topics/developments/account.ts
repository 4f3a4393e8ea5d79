import type { FullRevision } from "../../../corpus/corpus.js";
import type { WeightedTerm } from "../../../text/terms/term.js";
import { type Token, tokenize } from "../../../text/terms/tokenize.js";

const CHARACTERS_READ = 2500;
/** News says what happened within this many words, a caption or two included. */
const OPENING_WORDS = 80;
/** Three small letters or a digit before the stop keep "Sen." and "U.S." in their sentence. */
const SENTENCE_BREAK = /\n\s*\n|\n(?!\p{Ll})|(?<=(?:[\p{Ll}\p{Lo}]{3}|\d)[.!?؟।]["”’]?)\s+(?!\p{Ll})|(?<=[。！？])/u;
const SENTENCE_END = /[.!?…؟।。！？]["”’»)]?$/;
/** Headlines that ask or explain. */
const COMMENT =
  /[?？؟]|(?:^|: )(?:why|how|what|here|opinion|analysis|editorial|explainer)\b|\b(?:explained|takeaways)\b/i;

export interface Sentence {
  text: string;
  keys: Set<string>;
}

/** What a report says that has happened: its headline, and the sentences that open it. */
export interface Account {
  revision: FullRevision;
  /** Its first sentence, if it has no title. */
  headline: string;
  isComment: boolean;
  /** The headline's terms, in order and each once. */
  points: Token[];
  opening: Sentence[];
  /** The terms of the whole text, by key. */
  terms: Map<string, WeightedTerm>;
  language: string;
  /** When it was published, or else when it was seen. */
  time: number;
}

export function accountOf(revision: FullRevision): Account {
  const { title, text, language, terms, time, published = time } = revision;
  const opening = openingOf(text, title, language);
  const headline = title || (opening[0]?.text ?? "");
  const points = tokenize(headline, language).filter(({ isTerm }) => isTerm);
  return {
    revision,
    headline,
    isComment: COMMENT.test(headline),
    points: points.filter(({ word }, at) => points.findIndex((other) => other.word.key === word.key) === at),
    opening,
    terms: new Map(terms.map((term) => [term.key, term])),
    // Text too short to tell its language is read as English.
    language: language === "und" ? "en" : language,
    time: Math.min(published, time),
  };
}

export function opensWith({ opening }: Account, key: string): boolean {
  return opening.some(({ keys }) => keys.has(key));
}

/** The sentence of the opening that has most of the headline's terms, and what share of them. */
export function restatementOf({ points, opening }: Account): { passage?: Sentence; share: number } {
  const shares = opening.map(
    ({ keys }) => points.filter(({ word }) => keys.has(word.key)).length / (points.length || 1),
  );
  const share = Math.max(0, ...shares);
  return { passage: opening[shares.indexOf(share)], share };
}

function openingOf(text: string, title: string, language: string): Sentence[] {
  const lines = text
    .slice(0, CHARACTERS_READ)
    .split(SENTENCE_BREAK)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => line !== "" && line !== title);
  // Bylines and credits end without a stop.
  const prose = lines.filter((line) => SENTENCE_END.test(line));
  const opening: Sentence[] = [];
  let words = 0;
  for (const sentence of new Set([prose, lines, [title]].find((some) => some.length > 0))) {
    if (words >= OPENING_WORDS) break;
    const tokens = tokenize(sentence, language);
    opening.push({ text: sentence, keys: new Set(tokens.map(({ word }) => word.key)) });
    words += tokens.length;
  }
  return opening;
}
