import { type Comparison, couplesOf, positionsInAfter } from "./compare.js";
import type { OwnedLine } from "./lines.js";
import { partsOf, pathOf } from "./passages.js";
import type { Part } from "./words.js";

/** One row of a side-by-side view: its left side is the parts that are not added, its right those not removed. */
export interface DiffRow {
  /** "noise" is a line that differs, but not by an edit. */
  kind: "same" | "noise" | "changed" | "removed" | "added";
  /** Line numbers in the two versions, from 1. */
  before?: number;
  after?: number;
  /** What an edited line, or any value of JSON, belongs to. */
  under?: string;
  parts: Part[];
}

/** Every line of both versions, in the order of the newer one. */
export function rowsOf({ before, after, changes, kept }: Comparison): DiffRow[] {
  const rows = [
    ...kept.map(([old, current]) => rowOf(old.text === current.text ? "same" : "noise", old, current)),
    ...changes.map((line) =>
      rowOf(line.after ? (line.before ? "changed" : "added") : "removed", line.before, line.after, line.isRough),
    ),
  ];
  const unlisted = (lines: OwnedLine[], side: "before" | "after"): OwnedLine[] => {
    const listed = new Set(rows.map((row) => row[side]));
    return lines.filter(({ index }) => !listed.has(index + 1));
  };
  const rewrapped = [
    ...unlisted(before, "before").map((line) => rowOf("noise", line, undefined)),
    ...unlisted(after, "after").map((line) => rowOf("noise", undefined, line)),
  ];
  const positionOf = positionsInAfter([...kept, ...couplesOf(changes)], before.length);
  const orderOf = (shown: DiffRow): number => (shown.after ? shown.after - 1 : positionOf((shown.before ?? 1) - 1));
  return [...rows, ...rewrapped].sort((a, b) => orderOf(a) - orderOf(b));
}

function rowOf(kind: DiffRow["kind"], old?: OwnedLine, current?: OwnedLine, isRough?: boolean): DiffRow {
  const { under = [], field } = (current ?? old)?.value ?? {};
  const showsOwner = under.length > 0 && (field !== undefined || (kind !== "same" && kind !== "noise"));
  return {
    kind,
    before: old && old.index + 1,
    after: current && current.index + 1,
    ...(showsOwner && { under: pathOf(under) }),
    parts: kind === "same" ? [{ kind, text: current?.text ?? "" }] : partsOf({ before: old, after: current, isRough }),
  };
}
