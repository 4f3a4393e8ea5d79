import { shorten } from "../core/text.js";
import type { EditedLine } from "./brief.js";

/** Of the unchanged words, this many characters are kept on each side of a change. */
const CONTEXT = 60;
const [LONGEST_SIDE, LONGEST_HEADING] = [250, 80];

/** A line before and after its edit. One that was added has no `before`, and one that was removed no `after`. */
export function sidesOf({ parts }: EditedLine, context: number): { before: string; after: string } {
  const near = parts.map(({ kind, text }) => {
    if (kind !== "same" || text.length <= 3 * context) return { kind, text };
    const [start, end] = [shorten(text, context), text.slice(-context).replace(/^\S* |^\p{Cs}/u, "")];
    return { kind, text: `${start} ${end}` };
  });
  const without = (other: string): string => near.flatMap(({ kind, text }) => (kind === other ? [] : text)).join("");
  return { before: without("added").trim(), after: without("removed").trim() };
}

/** For plain text, in which nothing can be struck out. */
export function editInWords(line: EditedLine): string {
  const { before, after } = sidesOf(line, CONTEXT);
  const [was, is] = [before, after].map((side) => `“${shorten(side, LONGEST_SIDE)}”`);
  const edit = before && after ? `${was} → ${is}` : after ? `Added: ${is}` : `Removed: ${was}`;
  return line.under ? `${shorten(line.under, LONGEST_HEADING)}: ${edit}` : edit;
}
