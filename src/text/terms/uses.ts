import { firstOf, lastOf, type Use } from "./candidates.js";
import { CAPITAL, CASE_BITS, LOWER, NO_CASE, UPPER } from "./word-marks.js";
import { CASE_TELLS, GAPS, HYPHEN, IS_TERM, PAUSE, type Words } from "./words.js";

// What the uses of a word or phrase say of it.

export function keyOfUse(words: Words, use: Use): string {
  let key = words.keyAt(firstOf(use));
  for (let at = firstOf(use) + 1; at <= lastOf(use); at++)
    if (words.marksAt(at) & IS_TERM) key += ` ${words.keyAt(at)}`;
  return key;
}

/** To a reader, "solid-state" and "COVID-19" are single words. */
export function isOneWord(words: Words, use: Use): boolean {
  for (let at = firstOf(use) + 1; at <= lastOf(use); at++) if (words.gapAt(at) !== HYPHEN) return false;
  return true;
}

export function isWrittenAsName(words: Words, uses: Use[], language: string): boolean {
  let votes = 0;
  for (const use of uses) {
    const letterCase = words.marksAt(firstOf(use)) & CASE_BITS;
    // German capitalises every noun.
    const isPlainNoun = letterCase === CAPITAL && firstOf(use) === lastOf(use) && language === "de";
    if (hasLowerCaseTerm(words, use)) votes--;
    else if (letterCase !== NO_CASE && !isPlainNoun && hasTellingCase(words, use)) votes++;
  }
  return votes > 0;
}

/** Spellings at the start of a sentence or in a headline only break ties. */
export function usualSpelling(words: Words, uses: [Use, ...Use[]]): string {
  let alike = 1;
  while (alike < uses.length && isSpelledAlike(words, uses[alike] as Use, uses[0])) alike++;
  if (alike === uses.length) return spellingOf(words, uses[0]);
  const votes = new Map<string, number>();
  let best = "";
  for (const use of uses) {
    const spelling = spellingOf(words, use);
    const vote = hasTellingCase(words, use) ? 1 : (words.marksAt(firstOf(use)) & CASE_BITS) === UPPER ? 0.001 : 0.01;
    const total = (votes.get(spelling) ?? 0) + vote;
    if (total > (votes.get(best) ?? 0)) best = spelling;
    votes.set(spelling, total);
  }
  return best;
}

function spellingOf(words: Words, use: Use): string {
  let written = words.writtenAt(firstOf(use));
  for (let at = firstOf(use) + 1; at <= lastOf(use); at++)
    written += (words.gapAt(at) < PAUSE ? GAPS[words.gapAt(at)] : " ") + words.writtenAt(at);
  return written;
}

function hasLowerCaseTerm(words: Words, use: Use): boolean {
  for (let at = firstOf(use); at <= lastOf(use); at++)
    if ((words.marksAt(at) & (IS_TERM | CASE_BITS)) === (IS_TERM | LOWER)) return true;
  return false;
}

function hasTellingCase(words: Words, use: Use): boolean {
  for (let at = firstOf(use); at <= lastOf(use); at++) if (!(words.marksAt(at) & CASE_TELLS)) return false;
  return true;
}

function isSpelledAlike(words: Words, use: Use, other: Use): boolean {
  const shift = firstOf(other) - firstOf(use);
  if (lastOf(other) !== lastOf(use) + shift) return false;
  for (let at = firstOf(use); at <= lastOf(use); at++) {
    if (!words.areSpelledAlike(at, at + shift)) return false;
    if (at > firstOf(use) && words.gapAt(at) !== words.gapAt(at + shift)) return false;
  }
  return true;
}
