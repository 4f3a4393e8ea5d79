import { defer, type MonoTypeOperatorFunction, map, type Observable } from "rxjs";
import type { Logger } from "../src/core/logger.js";
import type { Corpus } from "../src/corpus/corpus.js";
import type { StageRun, StartedStage } from "../src/stages/stage.js";
import type { OpenStage } from "../src/stages/stages.js";
import { followJournal } from "./follow-journal.js";
import type { Batch } from "./intake.js";
import { rankAlongside } from "./rank-alongside.js";
import { rankInStep } from "./rank-in-step.js";

/** Passes each batch through the stages, in their order. */
export function runStages<B extends Batch>(
  stages: OpenStage[],
  run: StageRun,
  corpus: Corpus,
  logger: Logger,
  slice?: number,
): MonoTypeOperatorFunction<B> {
  const through = (batches$: Observable<B>, group: StartedStage[]): Observable<B> => {
    const learn = followJournal<B>(group, corpus, logger, slice);
    const chores = group.flatMap(({ observer }) => observer.chores ?? []);
    if (group[0]?.observer.appends)
      return batches$.pipe(
        learn,
        map((batch) => ({ ...batch, head: corpus.journal.head })),
      );
    if (chores.length === 0) return batches$.pipe(learn);
    return run.isReplay ? batches$.pipe(rankInStep(learn, chores)) : batches$.pipe(learn, rankAlongside(chores));
  };
  const names = stages.map(({ name }) => name);
  return (batches$) =>
    defer(() =>
      sharingCommits(
        stages.map(({ name, start }, at) => ({ name, observer: start(run), earlier: names.slice(0, at) })),
      ).reduce(through, batches$),
    );
}

/** Neighbours share a transaction, but for a stage that appends or prepares: it needs those before it to have committed. */
function sharingCommits(stages: StartedStage[]): StartedStage[][] {
  const groups = stages.filter(({ observer }) => observer.appends).map((stage) => [stage]);
  let shared: StartedStage[] | undefined;
  for (const stage of stages.filter(({ observer }) => !observer.appends)) {
    if (shared && !stage.observer.prepare) shared.push(stage);
    else {
      groups.push([stage]);
      shared = stage.observer.prepare ? undefined : groups.at(-1);
    }
  }
  return groups;
}
