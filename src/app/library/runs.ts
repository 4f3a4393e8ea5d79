import { finalize, ignoreElements, merge, NEVER, type Observable, startWith } from "rxjs";
import { applyRetention } from "../../../streams/apply-retention.js";
import { type Delivery, deliverEvents } from "../../../streams/deliver-events.js";
import { FileIntake } from "../../../streams/file-intake.js";
import { InputQueue } from "../../../streams/input-queue.js";
import type { Batch } from "../../../streams/intake.js";
import { JobIntake } from "../../../streams/job-intake.js";
import { dataflow, type Topology, withDelivery } from "../../../streams/monitor.js";
import { untilAborted } from "../../../streams/until-aborted.js";
import type { Logger } from "../../core/logger.js";
import type { Outcome } from "../../corpus/outcome.js";
import type { RetentionDeps } from "../../corpus/retention/retention.js";
import type { CrawlDeps } from "../../crawl/deps.js";
import { openCrawl } from "../../crawl/open-crawl.js";
import { openWatch } from "../../crawl/open-watch.js";
import { Walk } from "../../crawl/walk.js";
import type { WorkRequest } from "../../crawl/work.js";
import { enrolSubscriptions } from "../../delivery/outbox/enrol.js";
import { removeOldEvents } from "../../delivery/remove-old-events.js";
import type { Fetcher } from "../../net/fetcher.js";
import type { Topic } from "../../stages/relevance/topic.js";
import type { OpenStage } from "../../stages/stages.js";
import { readInputs } from "../../text/files/read-inputs.js";
import { analysisSettings } from "../../workers/settings.js";
import type { WorkerPool } from "../../workers/worker-pool.js";
import type { Settings } from "../config/settings.js";
import { partsOf, type Views } from "../queries/views.js";
import type { WorkRequests } from "./work-requests.js";

/** What a run is lent. When `signal` aborts it takes no more work, commits what it has, and completes. */
export interface Run {
  settings: Settings;
  views: Views;
  stages: OpenStage[];
  pool: WorkerPool;
  fetcher: Fetcher;
  logger: Logger;
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

/** Polls the topics' sources, follows the promising links and delivers events, until it is stopped. */
export function watchRun(run: Run, workRequests: WorkRequests): Observable<Outcome> {
  const { settings, fetcher, env, signal } = run;
  const { crawl, ...queues } = openWatch(crawlDepsOf(run), fetcher, env);
  const walk = new Walk(crawl, queues);
  const joiners$ = workRequests.accept(crawlDepsOf(run), fetcher);
  const intake = new JobIntake(walk, signal, { joiners$, isBesideApi: true });
  return withDelivery(dataflow(intake, topologyOf(run)), deliveryOf(run), settings);
}

/** A watch on a full disk reads nothing new. Events are still delivered, and retention may make room. */
export function pausedRun(run: Run): Observable<never> {
  const { journal } = run.views.corpus;
  const head = Math.min(journal.head, ...journal.positions().map(([, position]) => position));
  return merge(
    deliverEvents(deliveryOf(run)),
    NEVER.pipe(startWith<never, [Batch]>({ items: [], outcomes: [], head }), applyRetention(retentionOf(run))),
  ).pipe(untilAborted(run.signal), ignoreElements());
}

/** One focused crawl. Its frontier is kept, so the same query goes on where it stopped. */
export function crawlRun(run: Run, topic: Topic, seeds: string[], maxPages: number): Observable<Outcome> {
  enrol(run);
  run.views.addTopic(topic);
  const crawl = openCrawl(topic, seeds, crawlDepsOf(run), run.fetcher);
  const intake = new JobIntake(new Walk(crawl, { maxPages }), run.signal);
  return dataflow(intake, topologyOf(run)).pipe(finalize(() => run.views.addTopic(undefined)));
}

/** A work request, such as a cross-reference, when there is no `watch` for it to join. */
export function requestRun(run: Run, workRequest: WorkRequest): Observable<Outcome> {
  enrol(run);
  return dataflow(new JobIntake(workRequest(crawlDepsOf(run), run.fetcher), run.signal), topologyOf(run));
}

export function queueInputs(
  { settings, views }: Pick<Run, "settings" | "views">,
  paths: string[],
  ownPaths: string[],
  signal: AbortSignal,
): InputQueue {
  const options = { ...settings.documents, maxBytes: settings.fetch.maxBodySize, ownPaths };
  return new InputQueue(readInputs(paths, options, signal), views.corpus.journal.head);
}

/** Files, folders and rows. It never uses the network, so its events wait in the log for the next `watch`. */
export function ingestRun(run: Run, inputs: InputQueue): Observable<Outcome> {
  const { views, signal } = run;
  enrol(run);
  const recorder = { ...views, clock: Date.now };
  return dataflow(new FileIntake(inputs, recorder, views.edits.named, signal), topologyOf(run));
}

export function retentionOf({ settings, views: { corpus }, stages, logger }: Run): RetentionDeps {
  return {
    corpus,
    settings: settings.retention,
    parts: Object.values(partsOf(corpus, stages)),
    removeEvents: (tx, span) => removeOldEvents(tx, corpus.database, corpus.events, settings.subscriptions, span),
    clock: Date.now,
    logger,
  };
}

function deliveryOf({ settings, views, env, logger }: Run): Delivery {
  const { database, events: log } = views.corpus;
  return { database, log, tables: views, subscriptions: settings.subscriptions, env, clock: Date.now, logger };
}

function topologyOf(run: Run): Topology {
  const { pool, settings, stages, views, signal } = run;
  return { pool, analysis: analysisSettings(settings), stages, views, retention: retentionOf(run), signal };
}

function crawlDepsOf({ views, settings, logger }: Run): CrawlDeps {
  return { ...views, settings, logger, clock: Date.now };
}

/** A run that delivers nothing must still see that its events are owed to the subscriptions. */
function enrol({ settings, views: { corpus }, env }: Run): void {
  enrolSubscriptions(corpus.database, corpus.events, settings.subscriptions, { env, now: Date.now() });
}
