import { findWords } from "./find-words.js";
import { lexiconOf, type Word } from "./lexicon.js";

/** What lies between a word and the one before it. Phrases run across the first three. */
export type Gap = "" | " " | "-" | "pause" | "sentence";

export interface Token {
  word: Word;
  start: number;
  end: number;
  gap: Gap;
  /** Not a stop word. */
  isTerm: boolean;
  /** Whether its capitals, or their absence, mean anything: not so at the start of a sentence or in a headline. */
  caseTells: boolean;
}

const MAX_WORDS = 200_000;

const SENTENCE_END = /[\n\r.!?:|•“"«。！？]/;
const ABBREVIATED_TITLE = /^(?:Mrs?|Ms|Dr|Prof|St|Sen|Rep|Gov|Gen|Lt|Col|[A-Z])$/;
/** Stop words that are put in capitals for stress, or to open an article, rather than as acronyms. */
const EMPHASISED = new Set("ALL AN AND ARE BUT FOR IN IS NO NOT OF ON OR THE TO YOU".split(" "));

/** The words of a text, stop words included. */
export function tokenize(text: string, language: string): Token[] {
  const lexicon = lexiconOf(language);
  const tokens: Token[] = [];
  let previous: Token | undefined;
  let sentenceStart = 0;
  findWords(text, (start, end) => {
    const word = lexicon.lookUp(text, start, end);
    const gap = gapBefore(start, previous, text);
    if (gap === "sentence" && previous) {
      judgeCapitals(tokens, sentenceStart);
      sentenceStart = tokens.length;
    }
    previous = { word, start, end, gap, isTerm: !word.isStopWord, caseTells: false };
    return tokens.push(previous) < MAX_WORDS;
  });
  if (previous) judgeCapitals(tokens, sentenceStart);
  return tokens;
}

function gapBefore(start: number, previous: Token | undefined, text: string): Gap {
  if (!previous) return "sentence";
  if (start === previous.end) return "";
  const between = start === previous.end + 1 ? text.charAt(previous.end) : text.slice(previous.end, start);
  if (between === " ") return " ";
  if (between === ", ") return "pause";
  if (between === "-" || between === "‐" || between === "‑") return "-";
  if (/^(?:[^\S\r\n]+|_)$/.test(between)) return " ";
  if (between === ". " && ABBREVIATED_TITLE.test(previous.word.written)) return "pause";
  // In plain text wrapped at a margin, a sentence goes on in lower case on the next line.
  if (/^[ \t]*\r?\n[ \t]*$/.test(between) && /\p{Ll}/u.test(text.charAt(start))) return " ";
  return SENTENCE_END.test(between) ? "sentence" : "pause";
}

/** Of the last sentence, which begins at `start`. */
function judgeCapitals(tokens: Token[], start: number): void {
  let isProse = false;
  let isShouted = tokens.length - start > 2;
  for (let at = start; at < tokens.length && !isProse; at++) {
    const { word } = tokens[at] as Token;
    isProse = word.letterCase === "lower" && !word.isStopWord;
    if (word.letterCase === "lower" || isCapitalised(word)) isShouted = false;
  }
  for (let at = start; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const { letterCase, written } = token.word;
    if (letterCase === "upper") {
      token.caseTells = !isShouted;
      // WHO and IT are not pronouns, and even in a headline US is the country.
      token.isTerm ||= written === "US" || (!isShouted && written.length <= 3 && !EMPHASISED.has(written));
    } else {
      token.caseTells = letterCase !== "capital" || (isProse && token.gap !== "sentence");
    }
  }
  // The first word of "Angela Merkel spoke" is capitalised for the same reason as the second.
  const first = tokens[start];
  const second = tokens[start + 1];
  if (first && isProse && second?.gap === " " && isCapitalised(second.word)) first.caseTells = true;
}

function isCapitalised({ letterCase, written }: Word): boolean {
  return letterCase === "capital" && written.length > 1;
}
