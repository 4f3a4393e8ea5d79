// biome-ignore-all lint/suspicious/noArrayIndexKey: a diff never changes, and its rows and parts have only their places.
import { type ReactNode, useState } from "react";
import type { Answer, api } from "../../api/client.js";
import { count } from "../../ui/format.js";
import { momentText } from "../../ui/time.js";

type Comparison = Answer<typeof api.diff.$get>;
type Row = Comparison["rows"][number];

/** Unchanged lines that stay on show on each side of an edit. */
const CONTEXT = 2;

export function Diff({ diff: { from, to, changes, rows } }: { diff: Comparison }): ReactNode {
  const isSingle = from.version === to.version;
  return (
    <section className="card diff" aria-label="Comparison" data-single={isSingle}>
      <div className="diff-row diff-head">
        {(isSingle ? [to] : [from, to]).map(({ version, time }) => (
          <div key={version}>
            <b>Version {version}</b> <span className="muted">{momentText(time)}</span>
          </div>
        ))}
      </div>
      {changes === 0 && (
        <p className="diff-note">
          {isSingle
            ? "There is no earlier version to compare this one with."
            : "Nothing was edited between these versions."}
        </p>
      )}
      {stretchesOf(rows).map(({ rows: stretch, isFolded }, index) => (
        <Stretch key={index} rows={stretch} startsFolded={isFolded && changes > 0} />
      ))}
    </section>
  );
}

function isEdit({ kind }: Row): boolean {
  return kind !== "same" && kind !== "noise";
}

function stretchesOf(rows: Row[]): { rows: Row[]; isFolded: boolean }[] {
  const stretches: { rows: Row[]; isFolded: boolean }[] = [];
  for (const [index, row] of rows.entries()) {
    const isFolded = !rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(isEdit);
    const last = stretches.at(-1);
    if (last?.isFolded === isFolded) last.rows.push(row);
    else stretches.push({ rows: [row], isFolded });
  }
  return stretches;
}

function Stretch({ rows, startsFolded }: { rows: Row[]; startsFolded: boolean }): ReactNode {
  const [isFolded, setFolded] = useState(startsFolded && rows.length > 1);
  if (isFolded)
    return (
      <button type="button" className="diff-note" onClick={() => setFolded(false)}>
        Show {count(rows.length, "unchanged line")}
      </button>
    );
  return rows.map((row, index) => (
    <div key={index} className="diff-row" data-kind={row.kind}>
      <Side row={row} line={row.before} shows="removed" />
      <Side row={row} line={row.after} shows="added" />
    </div>
  ));
}

function Side({ row, line, shows }: { row: Row; line?: number; shows: "removed" | "added" }): ReactNode {
  if (line === undefined) return <div className="diff-gap" />;
  const Change = shows === "removed" ? "del" : "ins";
  return (
    <div className="diff-line" data-line={line} data-side={shows} data-edit={isEdit(row)}>
      <p dir="auto">
        {row.under && <span className="muted">{row.under}: </span>}
        {row.parts.map(({ kind, text }, index) =>
          kind === "same" ? text : kind === shows && (isEdit(row) ? <Change key={index}>{text}</Change> : text),
        )}
      </p>
    </div>
  );
}
