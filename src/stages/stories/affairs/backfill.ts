import { setImmediate as nextTurn } from "node:timers/promises";
import type { Revision } from "../../../corpus/journal.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Chore } from "../../stage.js";
import { earlierNeighbours } from "../place.js";
import { type StoriesDeps, type StoryTables, storiesView } from "../view.js";
import { gather, reportOf } from "./gather.js";

const REVISIONS = { aStep: 128, atOnce: 8192 };

/** The last revision that has been gone through, or "done" once reports are gathered as they come. */
type Progress = Table<"affairs-backfill", number | "done">;

/** How many revisions of an older store have yet to be gone through for affairs. */
export function leftToGather({ corpus: { database, journal } }: Pick<StoryTables, "corpus">): number {
  const through = (database.table("meta") as Progress).get("affairs-backfill") ?? 0;
  return through === "done" ? 0 : journal.positionOf(storiesView.name) - through;
}

/** Gives affairs to a store that has stories from before there were any, in the order of their coming and beside the dataflow. */
export class Backfill implements Chore {
  readonly #progress: Progress;

  constructor(
    private readonly deps: StoriesDeps,
    private readonly signal: AbortSignal | undefined,
  ) {
    const { database } = deps.corpus;
    this.#progress = database.table("meta");
    if (!this.isDone && leftToGather(deps) === 0)
      database.write((tx) => this.#progress.put(tx, "affairs-backfill", "done"));
  }

  /** Until then, new reports wait their turn. */
  get isDone(): boolean {
    return this.#progress.get("affairs-backfill") === "done";
  }

  isBehind(): boolean {
    return !this.signal?.aborted && !this.isDone;
  }

  async catchUp(): Promise<void> {
    for (let done = 0; done < REVISIONS.atOnce && this.isBehind(); done += REVISIONS.aStep) {
      this.#step();
      await nextTurn();
    }
  }

  #step(): void {
    const { database, journal } = this.deps.corpus;
    const end = journal.positionOf(storiesView.name);
    const after = end - leftToGather(this.deps);
    // Retention leaves gaps.
    const through = Math.min(end, (journal.next(after)?.revision ?? end) + REVISIONS.aStep - 1);
    const advance = (tx: Transaction): void =>
      this.#progress.put(tx, "affairs-backfill", through === end ? "done" : through);
    const attempt = database.attempt((tx) => {
      for (const revision of journal.between(after, through)) this.#gather(tx, revision);
      advance(tx);
    });
    if (!("error" in attempt)) return;
    this.deps.logger.error(
      { err: attempt.error },
      `revisions ${after + 1} to ${through} could not be gathered into affairs`,
    );
    database.write(advance);
  }

  #gather(tx: Transaction, revision: Revision): void {
    const { stories } = this.deps;
    const member = stories.timelines.memberOf(revision.document);
    const profile = stories.profileOf(revision.document);
    if (!member || profile?.revision !== revision.revision || stories.originalOf(member.document) !== undefined) return;
    const report = reportOf(this.deps, member.story, profile);
    gather(tx, this.deps, report, earlierNeighbours(stories, member.document, profile));
  }
}
