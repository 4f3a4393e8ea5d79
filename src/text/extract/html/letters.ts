const NO_LETTERS = /[^\p{L}\p{N}]+/gu;

/** Text reduced for comparison: quotation marks, dashes and case differ between a title and its heading. */
export function lettersOf(text: string): string {
  return text.normalize().toLowerCase().replace(NO_LETTERS, "");
}

/** Pieces of words, so that endings and compounds matter little, and scripts without spaces have them too. */
const PIECE = /[\u3040-\u9fff\uac00-\ud7af]{2}|[\p{L}\p{N}]{3,5}/gu;

/** How much of a text's wording is found among another's letters, from 0 to 1. */
export function shareIn(text: string, letters: string): number {
  const pieces = text.normalize().toLowerCase().match(PIECE) ?? [];
  return pieces.filter((piece) => letters.includes(piece)).length / (pieces.length || 1);
}
