//  sources, frontier, files
//            |
//         crawled$ --> analysed$ --> stored$ --------> learned$ --> event log --> webhooks, mail, feeds
//            ^        (on threads)      |             (the stages)
//            |                      documents$            |-- ontology: changes$ --> modifications$
//            |                      terms$                |-- lists:    wrappers$ --> rankings$
//            |                                            |-- topics:   classifications$
//            +------------------ free slots --------------+

import { setImmediate as nextTurn } from "node:timers/promises";
import {
  BehaviorSubject,
  connect,
  delay,
  filter,
  ignoreElements,
  map,
  merge,
  mergeMap,
  type Observable,
  pipe,
  takeUntil,
  tap,
} from "rxjs";
import { LONG_SLICE } from "../src/core/steps.js";
import { SECOND } from "../src/core/time.js";
import { withDictionary } from "../src/corpus/contents/with-dictionary.js";
import type { Outcome } from "../src/corpus/outcome.js";
import type { RetentionDeps } from "../src/corpus/retention/retention.js";
import { type CrawledDocument, crawledDocument, type DocumentTerms, documentTap, termTap } from "../src/corpus/taps.js";
import type { FeedSettings } from "../src/delivery/feed-index.js";
import { classificationOf, classificationTap, type DocumentClassification } from "../src/stages/classification.js";
import { type ListRanking, type PageWrappers, rankingTap, wrapperTap } from "../src/stages/lists/taps.js";
import { type Change, changeTap, type Modification } from "../src/stages/ontology/taps.js";
import type { OpenStage, StageViews } from "../src/stages/stages.js";
import type { Database } from "../src/store/database.js";
import type { AnalysisSettings } from "../src/text/analyse.js";
import { onThreadOf, type WorkerPool } from "../src/workers/worker-pool.js";
import { alongside, endOf } from "./alongside.js";
import { analyseItems } from "./analyse-items.js";
import { applyRetention } from "./apply-retention.js";
import { commitBatches } from "./commit-batches.js";
import { type Delivery, deliverEvents } from "./deliver-events.js";
import { indexFeeds } from "./index-feeds.js";
import type { Intake } from "./intake.js";
import { nudgeStages } from "./nudge-stages.js";
import { outcomesAfter } from "./outcomes-after.js";
import { runStages } from "./run-stages.js";
import { fromTap, publishTo } from "./taps.js";

/** A message that is cut off on its way is sent again, and every change of the config ends a run. */
const TIME_TO_FINISH = 3 * SECOND;

export interface Topology {
  pool: WorkerPool;
  analysis: AnalysisSettings;
  stages: OpenStage[];
  views: StageViews;
  retention: RetentionDeps;
  signal?: AbortSignal;
}

/** From an intake to the event log. It completes when the intake has ended and every stage has caught up. */
export function dataflow<Item>(
  intake: Intake<Item>,
  { pool, analysis, stages, views, retention, signal }: Topology,
): Observable<Outcome> {
  const { corpus, logger } = retention;
  const { isReplay = false, isBesideApi = false } = intake;
  const slice = isBesideApi ? undefined : LONG_SLICE;
  const learnedUpTo$ = new BehaviorSubject(0);
  // A commit begins a turn of its own, so that the API and the threads are served between it and the stages.
  const turns$ = learnedUpTo$.pipe(mergeMap((revision) => nextTurn(revision)));

  const crawled$ = intake.items$;
  const analysed$ = crawled$.pipe(
    analyseItems((item) => withDictionary(intake.taskOf(item), corpus.documents), pool, analysis),
  );
  const stored$ = analysed$.pipe(
    intake.batch,
    commitBatches(intake.record.bind(intake), corpus, turns$, {
      fallbackOf: intake.fallbackOf.bind(intake),
      isSliced: isBesideApi,
    }),
    publishTo(documentTap, corpus, crawledDocument),
    publishTo(termTap, corpus, ({ url, revision, terms }) => ({ url, revision, terms })),
  );
  const learned$ = stored$.pipe(
    outcomesAfter(
      pipe(
        nudgeStages(corpus),
        runStages(stages, { isReplay, signal, onThread: onThreadOf(pool) }, corpus, logger, slice),
        publishTo(classificationTap, corpus, (revision) => classificationOf(views, revision)),
        applyRetention(retention, isReplay),
        tap((batch) => intake.release(batch)),
        tap(({ head }) => learnedUpTo$.next(head)),
      ),
    ),
  );
  return learned$;
}

/** From the event log to the subscribers, for as long as `flow$` runs and a moment more. */
export function withDelivery(flow$: Observable<Outcome>, delivery: Delivery, feeds: FeedSettings): Observable<Outcome> {
  const finish = new AbortController();
  const messages$ = deliverEvents({ ...delivery, finish: finish.signal });
  return flow$.pipe(
    alongside<Outcome>(indexFeeds(delivery.database, delivery.log, feeds)),
    tap({ complete: () => finish.abort() }),
    connect((outcomes$) =>
      merge(messages$.pipe(ignoreElements(), takeUntil(endOf(outcomes$).pipe(delay(TIME_TO_FINISH)))), outcomes$),
    ),
  );
}

/** The streams that a program can subscribe to. Each tells only of what is committed, and costs nothing until then. */
export interface Streams {
  documents$: Observable<CrawledDocument>;
  terms$: Observable<DocumentTerms>;
  classifications$: Observable<DocumentClassification>;
  changes$: Observable<Change>;
  modifications$: Observable<Modification>;
  wrappers$: Observable<PageWrappers>;
  rankings$: Observable<ListRanking>;
}

export function streamsOf(database: Database): Streams {
  const changes$ = fromTap(changeTap, database);
  return {
    documents$: fromTap(documentTap, database),
    terms$: fromTap(termTap, database),
    classifications$: fromTap(classificationTap, database),
    changes$,
    // The fourth sensor reports each request that the model has taken.
    modifications$: changes$.pipe(
      filter((change) => change.type === "appliedModification"),
      map(({ request, url }) => ({ ...request, url })),
    ),
    wrappers$: fromTap(wrapperTap, database),
    rankings$: fromTap(rankingTap, database),
  };
}
