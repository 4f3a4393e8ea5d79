import type { Revision } from "../documents/journal.js";

/**
 * Something that is learned from the journal. The dataflow hands a stage each revision once, in order, and commits
 * what the stage writes together with its new position, so that a kill loses no event and repeats none.
 */
export interface Stage<Decision = unknown> {
  /** Its position is stored under this name. */
  readonly name: string;
  /** Slow work for the revisions that come next, before the transaction opens. It must not write. */
  prepare?(revisions: Revision[]): Promise<void>;
  observe(revision: Revision): void;
  /** Acts on what the user posted to the inbox under the stage's name. */
  decide?(decision: Decision): void;
  /** The last step of each transaction. */
  flush?(): void;
  /** Runs in a transaction of its own at a clean stop: the moment for a checkpoint. */
  close?(): void;
}

/** A stage that is far behind catches up in transactions of this many revisions. */
export const REVISIONS_A_STEP = 64;
