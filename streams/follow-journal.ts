import { setImmediate as nextTurn } from "node:timers/promises";
import { concatMap, type MonoTypeOperatorFunction, pipe, tap } from "rxjs";
import { messageOf } from "../src/common/errors.js";
import type { Context } from "../src/knowledge/context.js";
import { REVISIONS_A_STEP, type Stage } from "../src/knowledge/stage.js";
import type { Batch } from "./intake.js";

/**
 * Passes a batch on once the stages have seen all of the journal up to it, and have acted on the user's decisions.
 * They take their turns in one transaction: a commit of its own costs more than most stages do.
 */
export function followJournal<B extends Batch>(stages: Stage[], context: Context): MonoTypeOperatorFunction<B> {
  const { database, journal, inbox, counters } = context.knowledge;
  const rearmost = (): number => Math.min(...stages.map(({ name }) => journal.positionOf(name)));

  // A stage that threw on the same revision at every restart would stop the monitor for good.
  const guarded = (stage: Stage, what: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      counters.add("failed", `stage-${stage.name}`);
      context.logger.error({ err: error }, `the ${stage.name} stage failed on ${what}: ${messageOf(error)}`);
    }
  };

  const step = async (head: number): Promise<void> => {
    const goal = Math.min(head, rearmost() + REVISIONS_A_STEP);
    const turns = stages.map((stage) => {
      const position = journal.positionOf(stage.name);
      const through = Math.max(position, goal);
      return { stage, through, revisions: journal.between(position, through) };
    });
    await Promise.all(turns.map(({ stage, revisions }) => stage.prepare?.(revisions) ?? nextTurn()));
    database.write(() => {
      for (const { stage, through, revisions } of turns) {
        for (const decision of inbox.take(stage.name)) guarded(stage, "a decision", () => stage.decide?.(decision));
        for (const revision of revisions) guarded(stage, revision.url, () => stage.observe(revision));
        stage.flush?.();
        journal.advance(stage.name, through);
      }
    });
  };

  const close = (): void => {
    for (const stage of stages) stage.close?.();
  };

  return pipe(
    concatMap(async (batch: B) => {
      while (rearmost() < batch.head || stages.some(({ name }) => inbox.hasAny(name))) await step(batch.head);
      return batch;
    }),
    tap({ complete: () => database.write(close) }),
  );
}
