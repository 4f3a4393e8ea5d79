import { isWordCharacter } from "../../../text/lists/scripts.js";
import type { Span } from "./instances.js";
import { literal } from "./occurrences.js";

/** In characters: how far a passage reaches on each side of a seed, and how much further its paragraph may. */
const [REACH, PARAGRAPH] = [70, 600];
const MAX_PASSAGES = 100;

/** The stretches around the last word of each seed, which is what a text shortens a person's name to. */
export function passagesAround(text: string, keys: Set<string>): Span[] {
  const words = [...keys].map((key) =>
    literal(key.split(" ").findLast((word) => word.length > 1) ?? key).replaceAll(" ", "\\.? ?"),
  );
  const passages: Span[] = [];
  for (const { index, 0: word } of text.matchAll(new RegExp(words.join("|"), "gi"))) {
    if (isWordCharacter(text, index - 1) || isWordCharacter(text, index + word.length)) continue;
    const [former, start, end] = [passages.at(-1), Math.max(0, index - REACH), index + word.length + REACH];
    if (former && start <= former.end) former.end = end;
    else if (passages.push({ start, end }) === MAX_PASSAGES) break;
  }
  return passages;
}

/** Only the paragraphs of the passages, each at its own offset. */
export function blankedBetween(text: string, passages: Span[]): string {
  let kept = "";
  for (const { start, end } of passages) {
    const from = Math.max(kept.length, start - PARAGRAPH, text.lastIndexOf("\n\n", start));
    const to = Math.min(end + PARAGRAPH, (text.indexOf("\n\n", end) + 1 || text.length + 1) - 1);
    kept += "\n".repeat(from - kept.length) + text.slice(from, to);
  }
  return kept;
}
