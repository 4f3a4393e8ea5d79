const COMPARED_CHARACTERS = 4000;
/** Room for a credit line, a caption or an editor's note before the text. */
const PREAMBLE_CHARACTERS = 500;
const SHINGLE_WORDS = 4;
/** Independent writers do hit on the same few words. */
const FEWEST_SHINGLES = 4;
const FNV_PRIME = 0x01000193;

const LETTER = /[\p{L}\p{N}\p{M}]/u;
/** In scripts without spaces, each character stands for a word. */
const WORD_BY_ITSELF = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** A hash of each run of four words, whatever their case and the punctuation between them. Sorted. */
function shinglesOf(text: string): Int32Array {
  const words = wordHashes(`${text.toLowerCase()} `);
  const shingles = new Int32Array(Math.max(0, words.length - SHINGLE_WORDS + 1));
  for (let start = 0; start < shingles.length; start++) {
    let hash = 0;
    for (let at = start; at < start + SHINGLE_WORDS; at++) hash = Math.imul(hash, 0x9e3779b1) + (words[at] as number);
    shingles[start] = hash;
  }
  return shingles.sort();
}

/**
 * The share of the shorter text that the other opens with. News is cut from the end, so a wire story cut to length
 * counts in full, while a statement that a long report quotes on its way does not.
 */
export function sharedWording(one: string, other: string): number {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  const length = Math.min(short.length, COMPARED_CHARACTERS);
  const [a, b] = [shinglesOf(short.slice(0, length)), shinglesOf(long.slice(0, 1.5 * length + PREAMBLE_CHARACTERS))];
  const shorter = Math.min(a.length, b.length);
  if (shorter < FEWEST_SHINGLES) return 0;
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / shorter;
}

/** Hashed in passing: cutting a page into strings would cost several times as much. */
function wordHashes(text: string): number[] {
  const words: number[] = [];
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isAscii = code < 0x80;
    const isLetter = isAscii ? isAsciiLetterOrDigit(code) : LETTER.test(text.charAt(at));
    if (isLetter) hash = Math.imul(hash ^ code, FNV_PRIME);
    if (hash !== 0 && (!isLetter || (!isAscii && WORD_BY_ITSELF.test(text.charAt(at))))) {
      words.push(hash);
      hash = 0;
    }
  }
  return words;
}

function isAsciiLetterOrDigit(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39);
}
