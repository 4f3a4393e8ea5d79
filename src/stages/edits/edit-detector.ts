import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Observer } from "../stage.js";
import { blockedData, changedData, recoveredData, type Telling } from "./edit-events.js";
import type { PageMemory, Version } from "./history.js";
import type { EditJudgement } from "./judge.js";
import type { PageEdits } from "./page-edits.js";
import { snapshotOf } from "./snapshot.js";
import { tellingOf } from "./telling.js";
import { firstRevisit } from "./timing.js";
import type { EditsDeps } from "./view.js";

/** Fires `document.changed`, and puts relevant documents on the schedule. It follows the stage that matches topics. */
export class EditDetector implements Observer {
  readonly #edits: PageEdits;

  constructor(private readonly deps: EditsDeps) {
    this.#edits = deps.edits;
    const { database, inbox, documents } = deps.corpus;
    const isNamed = (url: string): boolean =>
      this.#edits.namesOf(documents.find(url) ?? { url, aliases: [] }).length > 0;
    database.write((tx) =>
      inbox.refilePages(tx, (url) => (isNamed(url) ? this.#edits.factsOf(url, undefined).topics : [])),
    );
  }

  observe(tx: Transaction, revision: Revision): void {
    this.#follow(tx, revision);
    const { corpus } = this.deps;
    const seen = revision.previous === undefined ? undefined : snapshotOf(corpus, revision.revision);
    if (!seen) return;
    const { history } = this.#edits;
    const memory = this.#edits.memoryOf(revision.document, revision.previous);
    if (memory.last.version === 1) history.put(tx, revision.document, memory);

    const verdict = this.#edits.judge(memory, seen, memory.confirmedAt === seen.time ? "address" : undefined);
    const telling = verdict.notice ? undefined : tellingOf(tx, this.deps, revision, verdict);
    const told =
      verdict.changes.length > 0 && !telling?.conditions ? verdict.changes : [...verdict.changes, ...verdict.held];
    const isTold = telling?.isTold && told.length > 0;
    const isWithheld = !isTold && (verdict.kind === "edit" || (verdict.kind === "return" && telling?.conditions));
    const kind = isTold && verdict.kind === "held" ? "edit" : isWithheld ? "held" : verdict.kind;
    const last: Version = {
      version: memory.last.version + 1,
      revision: revision.revision,
      kind,
      base: kind === "blocked" || kind === "baseline" ? undefined : memory.baseline?.version,
      changes: told.length,
      lookBefore: memory.look,
    };
    const next: PageMemory = {
      ...memory,
      ...verdict.learned,
      last,
      ...(kind !== "blocked" && { baseline: last }),
      ...(isTold && { lastEdit: last, edits: memory.edits + 1 }),
    };
    history.put(tx, revision.document, next);
    this.#edits.logFigures(tx, revision);
    corpus.counters.add(tx, "versions", kind);
    this.#announceStanding(tx, revision, verdict, memory);
    this.#edits.sumUp(tx, revision, next, verdict.settled);
    if (isTold) this.#announceEdit(tx, revision, { ...verdict, changes: told }, memory, telling);
  }

  #announceEdit(
    tx: Transaction,
    { url, title, time, language }: Revision,
    verdict: EditJudgement,
    memory: PageMemory,
    telling: Telling,
  ): void {
    const { corpus } = this.deps;
    const { baseline = memory.last, last } = memory;
    const since = corpus.journal.get(baseline.revision)?.time ?? time;
    const facts = { ...this.#edits.factsOf(url, memory), title, language };
    const data = changedData(facts, verdict, { from: baseline.version, to: last.version + 1, since }, telling);
    corpus.events.append(tx, { type: "document.changed", subject: url, time, data });
  }

  /** A revisit stores no block page, and tells of trouble itself. This is for the versions that come in other ways. */
  #announceStanding(tx: Transaction, { url, time }: Revision, verdict: EditJudgement, memory: PageMemory): void {
    const { events } = this.deps.corpus;
    const [{ notice }, wasBlocked] = [verdict, memory.last.kind === "blocked"];
    if (notice && (!wasBlocked || notice.isUpdated)) {
      const data = blockedData(this.#edits.factsOf(url, memory), notice, notice.since);
      events.append(tx, { type: "document.blocked", subject: url, time, data });
    } else if (!notice && wasBlocked && memory.baseline) {
      const since = memory.notice?.since ?? this.deps.corpus.journal.get(memory.last.revision)?.time ?? time;
      const data = recoveredData(this.#edits.factsOf(url, memory), since, time, verdict.loss);
      events.append(tx, { type: "document.recovered", subject: url, time, data });
    }
  }

  /** Only what `watch` fetched is followed: the address in an ingested row is not ours to contact. */
  #follow(tx: Transaction, { document, url, time, standIn, copyOf, isWatched }: Revision): void {
    const { corpus, settings } = this.deps;
    const { revisits } = this.#edits;
    if (standIn && revisits.get(url)?.lane === "followed") revisits.remove(tx, url);
    if (settings.edits.followFor === 0 || standIn || copyOf !== undefined) return;
    if (this.deps.matches.of(document).length === 0 || revisits.get(url)) return;
    const stored = corpus.documents.get(document);
    if (!stored || this.#edits.namesOf(stored).length > 0) return;
    if (isWatched) revisits.put(tx, firstRevisit(url, "followed", time, settings));
  }
}
