import { LRUCache } from "lru-cache";
import { nameKey, readable, WORD_GAP } from "../../../text/lists/item.js";
import { isWordCharacter } from "../../../text/lists/scripts.js";
import type { Span } from "./instances.js";

/** The most occurrences of one name that a page is learned from. It bounds the tries, whatever the page repeats. */
const MAX_OCCURRENCES = 300;
/** Past this many, an occurrence is kept only if its surroundings are new, so that a list after the repeats is seen. */
const FREE_OCCURRENCES = 100;
const SURROUNDINGS = 4;

const ESCAPE = String.raw`&#?\w{2,8};|\\u\w{4}`;
const GAP = String.raw`(?:[\s_.\-·・]|&nbsp;|&#160;|&#xa0;){1,8}`;
/** "IN", "OR" and "US" are codes in capitals, and common words otherwise. */
const SHORT_CODE = /^[A-Z]{1,3}$/;

const patterns = new LRUCache<string, RegExp>({ max: 2000 });

/** The paper's reading: any letter case, anywhere, even inside a word. */
export function literalOccurrences(source: string, name: string): Span[] {
  return occurrences(source, new RegExp(literal(name), "gi"), () => true);
}

/** Whole words only, however they are escaped or joined. */
export function wordOccurrences(source: string, name: string): Span[] {
  const key = nameKey(name);
  const pattern = patterns.get(name) ?? wordPattern(name);
  patterns.set(name, pattern);
  return occurrences(source, pattern, ({ start, end }) => {
    if (isWordCharacter(source, start) && isWordCharacter(source, start - 1)) return false;
    if (isWordCharacter(source, end - 1) && isWordCharacter(source, end)) return false;
    return nameKey(readable(source.slice(start, end))) === key;
  });
}

function occurrences(source: string, pattern: RegExp, accepts: (span: Span) => boolean): Span[] {
  const spans: Span[] = [];
  const seen = new Set<string>();
  for (const match of source.matchAll(pattern)) {
    const span = { start: match.index, end: match.index + match[0].length };
    if (!accepts(span)) continue;
    if (spans.length >= FREE_OCCURRENCES) {
      const surroundings = source.slice(Math.max(0, span.start - SURROUNDINGS), span.end + SURROUNDINGS);
      if (seen.has(surroundings)) continue;
      seen.add(surroundings);
    }
    if (spans.push(span) === MAX_OCCURRENCES) break;
  }
  return spans;
}

/** Any escape may stand for any unusual character here: the match is decoded and compared afterwards. */
function wordPattern(name: string): RegExp {
  const spelled = (word: string): string =>
    word.replace(/[^a-z\d]/gi, (character) => `(?:${literal(character)}|${ESCAPE})`);
  const words = name.normalize("NFC").split(WORD_GAP);
  const [lead, tail] = [
    words[0] === "" ? literal(name.charAt(0)) : "",
    words.at(-1) === "" ? literal(name.slice(-1)) : "",
  ];
  const body = words.filter(Boolean).map(spelled).join(GAP);
  return new RegExp(lead + body + (tail && `${tail}?`), SHORT_CODE.test(name) ? "g" : "gi");
}

export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
