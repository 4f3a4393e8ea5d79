import { lexiconOf } from "../terms/lexicon.js";
import { isCaption, isFurniture, withoutDateline } from "./furniture.js";
import { isBalanced, splitParagraphs, splitSentences } from "./split.js";

/** An ellipsis is where a feed cut its summary short. */
const WHOLE = /(?<!\.\.|\. \.)[.!?؟।։።。！？]["”“’'»«)\]」』）]{0,3}(?: »)?$/u;
const OPENS_IN_THE_MIDDLE = /^(?:\p{Ll}+\b(?!\p{Lu})|[,;:.…)\]–—-])/u;
/** What stands under an embedded post, whose words are not the report's own. */
const POST_CREDIT = /^[—–-] ?[^()]{1,60} \(@\w+\)/;
const LOOSE_INITIAL = /^(?:\p{Lu}{2,} )*(\p{Lu}) (\p{Ll}+) /u;
/** Thai and Lao end a sentence with a space. */
const WITHOUT_STOPS = /[\u0e00-\u0eff]$/;

export interface Sentence {
  /** As written, on one line, without a dateline. */
  text: string;
  /** The number of its paragraph among those that gave a sentence, from 0. */
  paragraph: number;
  /** Nothing was left out between it and the sentence before it in the list. */
  followsOn: boolean;
}

/**
 * The whole sentences of a report, in order and each once: without its headline, datelines, captions, bylines, appeals
 * to the reader, embedded posts, and quotations that are not closed. It is lazy, so take only as many as are needed.
 */
export function* sentencesOf(report: { text: string; title?: string; language: string }): Generator<Sentence> {
  const seen = new Set([report.title]);
  let paragraph = 0;
  let followsOn = false;
  const blocks = splitParagraphs(report.text);
  for (const [at, block] of blocks.entries()) {
    if (POST_CREDIT.test(blocks[at + 1] ?? "")) {
      followsOn = false;
      continue;
    }
    // The credit that gives a caption away stands at its end, so the paragraph is judged as a whole.
    if (isCaption(block)) continue;
    const before = seen.size;
    for (const text of splitSentences(withoutDateline(block), report.language)) {
      const isKept =
        isWhole(text) &&
        !hasLooseInitial(text, report.language) &&
        !seen.has(text) &&
        !isFurniture(text) &&
        !(text !== block && isCaption(text));
      if (isKept) {
        seen.add(text);
        yield { text, paragraph, followsOn };
      }
      followsOn = isKept;
    }
    if (seen.size > before) paragraph++;
  }
}

/** A page's large first letter can come apart from its word, as in "T he". Mended, the sentence would be no quotation. */
function hasLooseInitial(text: string, language: string): boolean {
  const [, initial, rest = ""] = LOOSE_INITIAL.exec(text) ?? [];
  return initial !== undefined && lexiconOf(language).lookUp(initial + rest).isStopWord;
}

function isWhole(text: string): boolean {
  const isShouted = /\p{Lu}{2}/u.test(text) && !/[\p{Ll}\p{Lo}]/u.test(text);
  const hasEnd = WHOLE.test(text) || WITHOUT_STOPS.test(text);
  return hasEnd && !isShouted && !OPENS_IN_THE_MIDDLE.test(text) && isBalanced(text);
}
