import type { Revision } from "../../corpus/journal.js";
import type { Part } from "../../corpus/retention/part.js";
import type { Transaction } from "../../store/transaction.js";
import type { PageEdits } from "./page-edits.js";
import type { EditsDeps } from "./view.js";

/** The versions, what was learned from them and the schedule of revisits, as retention and `verify` see them. */
export class EditsUpkeep implements Part {
  readonly #edits: PageEdits;

  constructor(private readonly deps: EditsDeps) {
    this.#edits = deps.edits;
  }

  /** Without its baseline, a watched page's next edit would pass for its first sighting. */
  holds(document: number): boolean {
    const stored = this.deps.corpus.documents.get(document);
    return stored !== undefined && this.#edits.namesOf(stored).length > 0;
  }

  /** The baseline is a superseded version while the newest is a block page. */
  holdsVersion({ document, revision }: Revision): boolean {
    return this.#edits.history.memoryOf(document)?.baseline?.revision === revision;
  }

  forget(tx: Transaction, document: number): void {
    const { history, revisits } = this.#edits;
    const url = this.deps.corpus.documents.get(document)?.url;
    for (const rows of [history, this.#edits.conditions, this.#edits.figures]) rows.forget(tx, document);
    if (url !== undefined && revisits.get(url)?.lane === "followed") revisits.remove(tx, url);
  }

  forgetVersion(tx: Transaction, version: Revision): void {
    this.#edits.history.forgetVersion(tx, version);
    this.#edits.figures.forgetVersion(tx, version);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    const { documents, journal } = this.deps.corpus;
    const { history, revisits } = this.#edits;
    for (const [document, { baseline }] of history.all()) {
      if (!isStored(document)) yield `Edits are recorded for document ${document}, which is not stored.`;
      else if (baseline && !journal.get(baseline.revision))
        yield `Document ${document} is compared with revision ${baseline.revision}, which is not stored.`;
    }
    for (const document of this.#edits.conditions.documents())
      if (!isStored(document)) yield `Conditions are remembered for document ${document}, which is not stored.`;
    for (const revision of this.#edits.figures.revisions())
      if (!journal.get(revision)) yield `Figures are logged for revision ${revision}, which is not stored.`;
    for (const { url } of revisits.schedule("followed"))
      if (!documents.find(url)) yield `${url} is followed for edits, but is not stored.`;
    for (const { url } of revisits.unscheduled()) yield `${url} is watched for edits, but has no next visit.`;
  }
}
