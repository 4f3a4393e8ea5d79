import { concatMap, type MonoTypeOperatorFunction } from "rxjs";
import type { Logger } from "../src/core/logger.js";
import { startSlice } from "../src/core/steps.js";
import type { Corpus } from "../src/corpus/corpus.js";
import { REVISIONS_A_STEP, type StartedStage } from "../src/stages/stage.js";
import { prepareAndAttempt, Turn } from "../src/stages/turn.js";
import type { Batch } from "./intake.js";

/**
 * Passes a batch on once the stages have seen all of the journal up to it, and have acted on the user's decisions.
 * They take their turns in one transaction, since a commit of its own costs more than most stages do, and go on in another
 * once its slice of time is over. If one of them throws, that is rolled back, and they do the rest piece by piece.
 */
export function followJournal<B extends Batch>(
  stages: StartedStage[],
  corpus: Corpus,
  logger: Logger,
  slice?: number,
): MonoTypeOperatorFunction<B> {
  const { database, journal, decisions } = corpus;
  const positionOf = ({ name, observer }: StartedStage): number =>
    observer.observe ? journal.positionOf(name) : journal.head;
  const rearmost = (): number => Math.min(...stages.map(positionOf));

  const isCold = (): boolean => stages.some(({ observer }) => observer.isCold);
  /** What throws here throws again in a stage's turn, where it is set aside. */
  const warmUp = (): Promise<unknown> =>
    Promise.allSettled(stages.map(({ observer }) => observer.isCold && observer.warmUp?.()));

  /** Gives the turns that are left unfinished. */
  const together = async (turns: Turn[]): Promise<Turn[]> => {
    if (turns.some((turn) => turn.hasReplays)) return turns;
    let left = turns;
    for (let preparations = turns.map((turn) => turn.prepare()); left.length > 0; preparations = []) {
      let finished = 0;
      const failure = await prepareAndAttempt(database, preparations, (tx) => {
        const isLate = startSlice(slice);
        const isOver = (): boolean => isLate() || isCold();
        for (finished = 0; left[finished]?.takeSome(tx, isOver); ) if (++finished < left.length && isOver()) break;
      });
      if (failure) {
        logger.warn({ err: failure.error }, "a stage failed on a batch, which is now tried piece by piece");
        break;
      }
      left = left.slice(finished);
      await warmUp();
    }
    return left;
  };

  const step = async (head: number): Promise<void> => {
    const goal = Math.min(head, rearmost() + REVISIONS_A_STEP);
    const turns = stages.map((stage) => new Turn(stage, positionOf(stage), goal, corpus, logger));
    for (const turn of await together(turns)) await turn.takePieceByPiece();
  };

  return concatMap(async (batch: B) => {
    await warmUp();
    while (rearmost() < batch.head || stages.some(({ name }) => decisions.hasAny(name))) await step(batch.head);
    return batch;
  });
}
