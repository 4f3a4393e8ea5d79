import { shorten } from "../../../core/text.js";
import { AMOUNT_OF_MONEY } from "../../../text/price.js";
import type { PageValue } from "../../../text/values/value.js";
import type { Change } from "./compare.js";
import { holdsNoise, withoutNoise } from "./noise.js";
import type { Line } from "./pairing.js";
import { diffEnds, diffWords, type Part } from "./words.js";

/** What one event carries at most. The `diff` command shows the rest. */
export const MAX_PASSAGES = 50;
const MAX_CHARACTERS = 20_000;
const MAX_PARTS = 60;
const MAX_PART_LENGTH = 2000;
/** Unchanged text that is kept on each side of a change. */
const CONTEXT = 80;
/** A line this short says little without the label above it. */
const SHORT_LINE = 20;
/** Telling noise from edits within a line costs its length for each replacement. */
const LONGEST_SIFTED_LINE = 500;

/** One changed line, with its unchanged stretches cut short. */
export interface Passage {
  /** What it belongs to: its heading, card or JSON item, or the label above it. */
  under?: string;
  parts: Part[];
}

export function partsOf({ before, after, isRough }: { before?: Line; after?: Line; isRough?: boolean }): Part[] {
  if (before && after) return (isRough ? diffEnds : diffWords)(before.text, after.text);
  return [{ kind: before ? "removed" : "added", text: (before ?? after)?.text ?? "" }];
}

/** The first changes, as many as fit an event. `lines` are the newer version's. */
export function passagesOf(changes: Change[], lines: PageValue[]): Passage[] {
  const passages: Passage[] = [];
  let characters = 0;
  for (const change of changes.slice(0, MAX_PASSAGES)) {
    const parts = abridged(withNoiseUnmarked(partsOf(change), change.after?.key ?? "").slice(0, MAX_PARTS));
    characters += parts.reduce((sum, { text }) => sum + text.length, 0);
    if (characters > MAX_CHARACTERS && passages.length > 0) break;
    const under = labelOf(change, lines);
    passages.push(under ? { under, parts } : { parts });
  }
  return passages;
}

/** What a changed line belongs to. A bare figure under a wide heading has its own label just above it. */
export function labelOf({ before, after }: Change, lines: PageValue[]): string {
  const { under = [], field, isListed, heads } = (after ?? before)?.value ?? {};
  const above =
    after && after.text.length <= SHORT_LINE && field === undefined && !isListed && !heads
      ? lines[after.index - 1]
      : undefined;
  const isLabel = above && above.text.length <= CONTEXT && !holdsNoise(above.text) && !AMOUNT_OF_MONEY.test(above.text);
  const needsLabel = !above?.heads && (under.length === 0 || !/\p{L}{4}/u.test(after?.text ?? ""));
  return pathOf(isLabel && needsLabel ? [...under, above.text] : under);
}

export function pathOf(names: string[]): string {
  return names.slice(-2).join(" › ");
}

/** A diff as plain text, in the marks of `git diff --word-diff`. */
export function markedUp(parts: Part[]): string {
  return parts.map(({ kind, text }) => ({ same: text, removed: `[-${text}-]`, added: `{+${text}+}` })[kind]).join("");
}

/** Shows as unchanged, in its new wording, each replacement that the line would be the same without. */
function withNoiseUnmarked(parts: Part[], key: string): Part[] {
  if (key.length > LONGEST_SIFTED_LINE) return parts;
  const newText = (some: Part[]): string => some.map(({ kind, text }) => (kind === "removed" ? "" : text)).join("");
  const isNoise = (index: number): boolean =>
    parts[index]?.kind === "removed" &&
    parts[index + 1]?.kind === "added" &&
    withoutNoise(newText(parts.slice(0, index)) + parts[index].text + newText(parts.slice(index + 2))) === key;
  const sifted: Part[] = [];
  for (const [index, { kind, text }] of parts.entries()) {
    if (isNoise(index)) continue;
    const isSame = kind === "same" || isNoise(index - 1);
    const last = sifted.at(-1);
    if (isSame && last?.kind === "same") last.text += text;
    else sifted.push({ kind: isSame ? "same" : kind, text });
  }
  return sifted.some(({ kind }) => kind !== "same") ? sifted : parts;
}

function abridged(parts: Part[]): Part[] {
  return parts.map(({ kind, text }, index) => {
    if (kind !== "same") return { kind, text: shorten(text, MAX_PART_LENGTH) };
    const head = index === 0 ? "" : text.slice(0, CONTEXT).replace(/ \S{0,20}$|\p{Cs}$/u, "");
    const tail = index === parts.length - 1 ? "" : text.slice(-CONTEXT).replace(/^\S{0,20} |^\p{Cs}/u, "");
    const isShort = text.length <= CONTEXT + (head && tail ? CONTEXT : 0);
    return { kind, text: isShort ? text : `${head} … ${tail}`.replace(/^ (?=…)|(?<=…) $/g, "") };
  });
}
