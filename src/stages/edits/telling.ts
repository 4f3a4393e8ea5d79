import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { EditJudgement } from "./judge.js";
import type { EditsDeps } from "./view.js";

export interface Telling {
  isTold: boolean;
  /** A sentence that goes before the event's own. */
  reason?: string;
}

/** Whether a version is reported. It is asked of each that is not blocked, but for a document's first. */
export function tellingOf(
  _tx: Transaction,
  { settings }: EditsDeps,
  _revision: Revision,
  { kind }: EditJudgement,
): Telling {
  return { isTold: kind === "edit" || (kind === "return" && settings.edits.reportReturns) };
}
