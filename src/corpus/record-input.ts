import type { Transaction } from "../store/transaction.js";
import type { Analysis } from "../text/analyse.js";
import type { InputItem } from "../text/files/input-item.js";
import { type Outcome, recordProblem } from "./outcome.js";
import { isPassed } from "./passed-rows.js";
import { type Recorder, recordDocument } from "./record-document.js";
import type { Fallback } from "./set-aside.js";

/** All that `recordInput` needs, as it is kept while it is set aside. */
export interface Row {
  input: InputItem;
  analysis: Analysis | undefined;
  headAtStart: number;
}

export function rowFallback(row: Row): Fallback {
  return { kind: "row", subject: row.input.kind === "document" ? row.input.raw.url : row.input.where, row };
}

/** Commits one file, row or feed entry of an `ingest` that began with the journal at `headAtStart`. */
export function recordInput(
  tx: Transaction,
  deps: Recorder,
  input: InputItem,
  analysis: Analysis | undefined,
  headAtStart: number,
): Outcome {
  const { where } = input;
  if (input.kind === "problem") {
    return recordProblem(tx, deps, { kind: "skipped", where, reason: input.code, message: input.message });
  }
  if (analysis?.kind !== "document") {
    const { reason = "not-a-page", message = "it holds no document" } = analysis?.kind === "unreadable" ? analysis : {};
    return recordProblem(tx, deps, { kind: "skipped", where, reason, message });
  }
  return recordDocument(tx, deps, analysis, {
    addresses: [input.raw.url],
    time: input.date ?? deps.clock(),
    published: input.date,
    tags: input.tags,
    feed: input.feed === undefined ? undefined : { url: input.feed, alsoLists: ({ id }) => id > headAtStart },
    row: input.file && [input.file.stamp, input.file.row],
    isPassed: (known) => isPassed(deps.corpus, known, input, analysis.packedSource),
    reason: "It was ingested.",
  });
}
