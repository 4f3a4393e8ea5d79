import { wordBoundsIn } from "./segment.js";

/** Intl.Segmenter takes quadratic time on Node 20, so a run of letters is cut here. */
const LONGEST_RUN = 250;
const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]{0,${LONGEST_RUN - 1}}`;
const INITIALS = String.raw`(?:[A-Za-z]\.){1,7}[A-Za-z](?![\p{L}\p{N}])\.?(?:['’]s\b)?`;
const INNER_MARK = String.raw`['’](?=\p{L})|(?<=\d)[.,](?=\d)|(?<=[A-Z])&(?=[A-Z])`;
/** What a word is. It is slow, so it is asked only where a run of letters may not be the whole of one. */
export const WORD = new RegExp(
  String.raw`${INITIALS}|${LETTERS}(?:(?:${INNER_MARK})${LETTERS}){0,4}(?:(?:\+\+|(?<=\b[A-Ga-g])#)(?!\p{L}))?`,
  "uy",
);
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]/;

/** A unit is a letter or digit, may join two runs of those, needs `WORD` to judge it, or is never part of a word. */
const [UNKNOWN, LETTER, JOINER, INTRICATE, SEPARATOR] = [0, 1, 2, 3, 4];
/** For each UTF-16 unit, filled in when first met. */
const kinds = new Uint8Array(0x10000);

/** Visits each word's place in the text, for as long as `visit` returns true. */
export function findWords(text: string, visit: (start: number, end: number) => boolean): void {
  let wantsMore = true;
  for (let start = 0; start < text.length && wantsMore; ) {
    const kind = kindAt(text, start);
    if (kind === SEPARATOR || kind === JOINER) {
      start++;
      continue;
    }
    let end = endOfPlainWord(text, start);
    if (end > start) wantsMore = visit(start, end);
    else {
      WORD.lastIndex = start;
      const word = WORD.exec(text)?.[0];
      if (word) wantsMore = visitParts(word, start, visit);
      end = start + (word?.length ?? ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1));
    }
    start = end;
  }
}

/** Gives `start` itself if the word is not a plain run of letters. */
function endOfPlainWord(text: string, start: number): number {
  const limit = start + LONGEST_RUN;
  let end = start;
  while (end < limit && kindAt(text, end) === LETTER) end++;
  const next = kindAt(text, end);
  return next === SEPARATOR || (next === JOINER && kindAt(text, end + 1) === SEPARATOR) ? end : start;
}

function visitParts(word: string, start: number, visit: (start: number, end: number) => boolean): boolean {
  if (!UNSPACED_SCRIPT.test(word)) return visit(start, start + word.length);
  const bounds = wordBoundsIn(word);
  for (let at = 0; at < bounds.length; at += 2) {
    if (!visit(start + (bounds[at] as number), start + (bounds[at + 1] as number))) return false;
  }
  return true;
}

function kindAt(text: string, at: number): number {
  if (at >= text.length) return SEPARATOR;
  const unit = text.charCodeAt(at);
  return kinds[unit] === UNKNOWN ? learnKind(unit) : (kinds[unit] as number);
}

function learnKind(unit: number): number {
  const character = String.fromCharCode(unit);
  if (/[\p{M}\p{Cs}\u00ad+#]/u.test(character) || UNSPACED_SCRIPT.test(character)) kinds[unit] = INTRICATE;
  else if (/[\p{L}\p{N}]/u.test(character)) kinds[unit] = LETTER;
  else kinds[unit] = /['’.,&]/.test(character) ? JOINER : SEPARATOR;
  return kinds[unit];
}
