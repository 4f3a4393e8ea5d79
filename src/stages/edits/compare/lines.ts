import type { PageValue } from "../../../text/values/value.js";
import { type Couple, Leftovers, type Line, likeness, wordsOf } from "./pairing.js";
import { sharedEnds } from "./words.js";

/** A price or other figure on a line of its own, such as "$12", "4.5 GB" or "EUR 9 / month". */
const BARE_FIGURE =
  /^(?:[A-Z]{2,3} ?)?[^\p{L}\d]{0,3}\d[\d.,' ]{0,14}(?:[^\d\s]{1,3})?(?: ?(?:\/|per |a )[\p{L}/ ]{1,20})?$/u;
/** The lines after these count as one. */
const MAX_LINES = 100_000;
/** A line this short is a label or a value, which many parts of a page may share. */
const SHORT_LINE = 40;

export interface OwnedLine extends Line {
  value: PageValue;
  /** The path of what it belongs to. Unset if the other version lacks that, as after a heading is reworded. */
  owner?: string;
}

export function ownedLines(before: PageValue[], after: PageValue[]): Couple<OwnedLine[]> {
  const owned = (values: PageValue[], others: PageValue[]): OwnedLine[] => {
    const paths = pathsIn(others);
    return bounded(values).map((value, index) => {
      const path = value.under.join("\n");
      return { text: value.text, index, value, owner: paths.has(path) ? path : undefined };
    });
  };
  return [owned(before, after), owned(after, before)];
}

/** Matches the lines that are the same letter for letter. Of a line that occurs twice, the one that stayed put is taken. */
export function keptLines(
  before: OwnedLine[],
  after: OwnedLine[],
  mayMove: boolean,
): [Couple<OwnedLine>[], Leftovers<OwnedLine>] {
  const [old, current] = [
    before.map((line) => identityOf(line, line.text)),
    after.map((line) => identityOf(line, line.text)),
  ];
  const [start, end] = sharedEnds(old, current);
  const rest = new Leftovers(before.slice(start, before.length - end), after.slice(start, after.length - end));
  const atEnds = after.flatMap((line, index): Couple<OwnedLine>[] => {
    const partner = before[index < start ? index : index + before.length - after.length];
    return partner && (index < start || index >= after.length - end) ? [[partner, line]] : [];
  });
  const inPlace =
    old.length === current.length ? rest.pairBy((line) => identityOf(line, `${line.index} ${line.text}`)) : [];
  return [[...atEnds, ...inPlace, ...(mayMove ? sameLines(rest, ({ text }) => text) : [])], rest];
}

/**
 * Takes out the lines that say the same of the same thing, wherever they stand. A line that has gone from one owner to
 * another is not among them, unless one of the two is new or gone: then that is the edit.
 */
export function sameLines<L extends OwnedLine>(rest: Leftovers<L>, textOf: (line: L) => string): Couple<L>[] {
  const same = rest.pairBy((line) => identityOf(line, textOf(line)));
  const across = (loose: "before" | "after"): Couple<L>[] => {
    // "In stock" has not moved to a new card if its own card now says something else.
    const contested = new Set(rest[loose].flatMap(({ owner, value }) => (value.heads ? [] : owner)));
    return rest.pairBy((line, side) => {
      const isFree =
        side === loose ? line.owner === undefined : line.text.length > SHORT_LINE || !contested.has(line.owner);
      return isFree ? `${line.value.field}\n${textOf(line)}` : undefined;
    });
  };
  return [...same, ...across("before"), ...across("after")];
}

/** Values that trade places under labels that stay put have changed their meaning, though no mark-up ties them together. */
export function differsOnlyInValues(before: OwnedLine[], after: OwnedLine[]): boolean {
  if (before.length !== after.length) return false;
  const isPlain = ({ text, value }: OwnedLine): boolean =>
    text.length <= SHORT_LINE && !value.isListed && !value.heads && !value.field;
  return before.every((old, index) => {
    const [current = old, label] = [after[index], before[index - 1]];
    if (old.text === current.text) return old.owner === current.owner;
    if (!label || label.text !== after[index - 1]?.text) return false;
    if (BARE_FIGURE.test(old.text) && BARE_FIGURE.test(current.text)) return true;
    // The items of a list resemble each other, and a label does not resemble its value.
    return [label, old, current].every(isPlain) && likeness(wordsOf(label), wordsOf(old)) === 0;
  });
}

function identityOf({ owner, value }: OwnedLine, text: string): string {
  return `${owner ?? `\0${value.field}`}\0${text}`;
}

function pathsIn(values: PageValue[]): Set<string> {
  const paths = new Set([""]);
  for (const { under, heads } of values) {
    paths.add(under.join("\n"));
    if (heads) paths.add([...under, heads].join("\n"));
  }
  return paths;
}

function bounded(values: PageValue[]): PageValue[] {
  if (values.length <= MAX_LINES) return values;
  const rest = values.slice(MAX_LINES).map(({ text }) => text);
  return [...values.slice(0, MAX_LINES), { text: rest.join(" "), under: [] }];
}
