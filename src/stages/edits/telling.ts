import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Telling } from "./edit-events.js";
import type { EditJudgement } from "./judge.js";
import type { EditsDeps } from "./view.js";

/** Whether a version is reported. It is asked of each that is not blocked, but for a document's first. */
export function tellingOf(tx: Transaction, deps: EditsDeps, revision: Revision, judgement: EditJudgement): Telling {
  const { settings, edits } = deps;
  const { document, url, title } = revision;
  const { kind, before, after, changes, held } = judgement;
  const lost = lostChoices(deps, revision);
  const conditions = edits.conditionsOf(url);
  if (conditions.length === 0) {
    // Conditions that come back must not measure from before they left.
    edits.conditions.forget(tx, document);
    return {
      isTold: lost.length > 0 || kind === "edit" || (kind === "return" && settings.edits.reportReturns),
      reasons: lost,
    };
  }
  if (changes.length + held.length === 0) return { isTold: false, reasons: [] };

  const ruling = edits.conditions.rule(tx, document, conditions, { title, values: before }, { title, values: after });
  const reasons = [...ruling.reasons, ...lost];
  if (reasons.length === 0) edits.conditions.countUnmet(tx, document);
  return { isTold: reasons.length > 0, reasons, conditions: ruling.met };
}

/** The parts that were to be watched, and that the last version had. Their loss would pass for an ordinary edit, or for none. */
function lostChoices({ corpus, edits }: EditsDeps, { document, focus, unmatched = [] }: Revision): string[] {
  if (unmatched.length === 0) return [];
  const before = corpus.journal.get(edits.history.memoryOf(document)?.baseline?.revision ?? 0);
  return unmatched
    .filter(
      (selector) =>
        [focus, before?.focus].every((options) => options?.select.includes(selector)) &&
        !before?.unmatched?.includes(selector),
    )
    .map((selector) => `Nothing on the page matches the choice ${selector} any more.`);
}
