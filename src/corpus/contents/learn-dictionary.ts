const MOST_BYTES = 128 * 1024;
/** Of each page. */
const SAMPLED_BYTES = 256 * 1024;
/** A tag with the text behind it, or a line or statement of a script or style sheet. */
const PIECE = /[<\n;][^<\n;]*/g;
/** So many pieces in a row may come again, so that a whole menu is one match. More would only slow compression down. */
const MOST_REPEATS = 6;

/** The template of a site: the pieces that two of these pages have, in the order in which a page has them. */
export function learnDictionary(pages: Buffer[]): Buffer {
  const piecesByPage = pages.map((page) => page.toString("latin1", 0, SAMPLED_BYTES).match(PIECE) ?? []);
  const firstPages = new Map<string, number>();
  const shared = new Set<string>();
  for (const [page, pieces] of piecesByPage.entries()) {
    for (const piece of pieces) {
      const first = firstPages.get(piece);
      if (first === undefined) firstPages.set(piece, page);
      else if (first !== page) shared.add(piece);
    }
  }
  const taken = new Set<string>();
  let repeats = 0;
  const template = piecesByPage.flat().filter((piece) => {
    if (!shared.has(piece)) return false;
    repeats = taken.has(piece) ? repeats + 1 : 0;
    taken.add(piece);
    return repeats <= MOST_REPEATS;
  });
  return Buffer.from(template.join("").slice(0, MOST_BYTES), "latin1");
}
