import type { FullRevision } from "../../corpus/corpus.js";
import { type Snippet, snippet } from "../../text/terms/snippet.js";
import type { AnalysisOptions } from "../../text/terms/term.js";
import { tokenize } from "../../text/terms/tokenize.js";
import type { Grounds } from "../relevance/view.js";
import type { Miss } from "./misses.js";

const TERMS_NAMED = 5;
const AND = new Intl.ListFormat("en-GB");

/** Why a document matched, as one sentence. */
export function reasonFor(match: Grounds & { topic: string }): string {
  const [topic, words] = [`the topic "${match.topic}"`, wordsOf(match)];
  switch (match.basis) {
    case "feedback":
      return `You marked it as relevant to ${topic}.`;
    case "marks":
      return `It is like what you marked as relevant to ${topic}${words && `, on ${words}`}.`;
    case "examples":
      return `It is like the examples of ${topic}: they share ${words}.`;
    case "vocabulary":
      return `It lacks the query of ${topic}, but has the words of its clear matches: ${words}.`;
    case "list":
      return `It names ${words}${howOften(match)}, from a list of ${topic}.`;
    default:
      if (!words) return `It matches ${topic} by its site or language.`;
      return `It matches ${topic}${match.mentions ? `: it mentions ${words}${howOften(match)}` : ` on ${words}`}.`;
  }
}

/** Why a document is no match, as one sentence. */
export function reasonAgainst(miss: Pick<Miss, "kind" | "topic" | "terms" | "mentions" | "inTitle">): string {
  const [topic, words] = [`the topic "${miss.topic}"`, wordsOf(miss)];
  if (miss.kind === "held") return `It would match ${topic}, but is like what you marked as not relevant.`;
  if (miss.kind === "mention") return `It mentions ${words}${howOften(miss)}, but does not seem to be about ${topic}.`;
  return `It comes near ${topic}${words && `, on ${words}`}.`;
}

/** The place in the text that has most of what matched. */
export function passageOf(
  { text, language }: FullRevision,
  { terms }: Pick<Grounds, "terms">,
  options: AnalysisOptions,
): Snippet {
  const keys = terms.map((term) =>
    tokenize(term, language)
      .map(({ word }) => word.key)
      .join(" "),
  );
  return snippet(text, language, keys, { ...options, phrasesWhole: true });
}

function wordsOf({ terms }: Pick<Grounds, "terms">): string {
  return AND.format(terms.slice(0, TERMS_NAMED));
}

function howOften({ mentions = 0, inTitle, terms }: Pick<Grounds, "mentions" | "inTitle" | "terms">): string {
  if (mentions === 0) return "";
  if (mentions === 1) return inTitle ? " in its headline" : " once";
  const times = mentions === 2 ? "twice" : `${mentions} times`;
  return ` ${times}${terms.length > 1 ? " in all" : ""}${inTitle ? ", its headline included" : ""}`;
}
