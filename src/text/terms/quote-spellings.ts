/** Where a spelling is looked for, in characters from the one before it. The bounds keep the work linear. */
const REACH = { back: 100, aWord: 12, most: 2000 };

/** Spellings as places in their text, which take half the room of their compressed letters. */
export interface Quotations {
  /** For each spelling, or 0 for one that is written out. */
  lengths: number[];
  /** For each that is quoted, how far its start is from that of the last. */
  distances: number[];
  writtenOut: string[];
}

/** `steps` says by how many words each spelling comes behind the one before it. It is only a hint. */
export function quote(spellings: string[], steps: number[], text: string): Quotations {
  const quotations: Quotations = { lengths: [], distances: [], writtenOut: [] };
  let [start, words] = [0, 0];
  for (const [at, spelling] of spellings.entries()) {
    words += steps[at] as number;
    const found = findNear(text, spelling, start, Math.min(REACH.most, (words + 1) * REACH.aWord));
    quotations.lengths.push(found === undefined ? 0 : spelling.length);
    if (found === undefined) {
      quotations.writtenOut.push(spelling);
      continue;
    }
    quotations.distances.push(found - start);
    // What lay behind may have been an earlier use, so the next one may be that much further off.
    words = found < start ? words + Math.ceil((start - found) / REACH.aWord) : 0;
    start = found;
  }
  return quotations;
}

export function unquote({ lengths, distances, writtenOut }: Quotations, text: string): string[] {
  let [start, quoted, written] = [0, 0, 0];
  return lengths.map((length) => {
    if (length === 0) return writtenOut[written++] as string;
    start += distances[quoted++] as number;
    return text.slice(start, start + length);
  });
}

function findNear(text: string, spelling: string, start: number, reach: number): number | undefined {
  if (spelling === "") return undefined;
  const ahead = text.slice(start, start + reach + spelling.length).indexOf(spelling);
  if (ahead >= 0) return start + ahead;
  const from = Math.max(0, start - REACH.back);
  const behind = text.slice(from, start + spelling.length).lastIndexOf(spelling);
  return behind >= 0 ? from + behind : undefined;
}
