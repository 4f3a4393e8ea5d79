import { catchError, defer, EMPTY, map, merge, mergeMap, type Observable, Subject, tap, throwError } from "rxjs";
import type { Outcome } from "../src/corpus/outcome.js";
import type { Fallback } from "../src/corpus/set-aside.js";
import { isQuiet, type Job } from "../src/crawl/job.js";
import type { Idle } from "../src/crawl/scheduler.js";
import type { Work } from "../src/crawl/work.js";
import type { FetchOutcome } from "../src/net/outcome.js";
import type { Transaction } from "../src/store/transaction.js";
import type { Analysis, AnalysisTask } from "../src/text/analyse.js";
import { batchBriefly } from "./batch-briefly.js";
import type { Analysed, Batch, Intake } from "./intake.js";
import { pullJobs } from "./pull-jobs.js";
import { untilAborted } from "./until-aborted.js";

/** How long a page waits for others to share its commit, and so its flushes to disk. Only `watch` has alerts to send. */
const BATCH_WINDOW = { besideApi: 200, alone: 1000 };
/** A commit takes only so many answers with something to read, and so many in all. */
const FULL_BATCH = { read: 32, all: 128 };
const NO_BODY = new Uint8Array();

interface JobIntakeOptions {
  /** More work, which may come at any time. */
  joiners$?: Observable<Work>;
  isBesideApi?: boolean;
}

interface Attempt {
  job: Job;
  work: Work;
  response: FetchOutcome;
  isQuiet: boolean;
  /** Known after the commit. */
  outcomes: Outcome[];
}

/** Runs the jobs of one piece of work, and of any that join it, until they have all ended or `signal` aborts. */
export class JobIntake implements Intake<Attempt> {
  readonly items$: Observable<Attempt>;
  readonly isBesideApi: boolean;
  readonly batch = batchBriefly<Analysed<Attempt>>(
    ({ item }, batch) => this.#patienceOf(item, batch),
    (batch) =>
      batch.length >= FULL_BATCH.all ||
      batch.filter(({ item }) => item.response.kind === "fetched").length >= FULL_BATCH.read,
  );
  readonly #changes$ = new Subject<void>();
  /** The jobs under way, less those whose answer was quiet. */
  #pressing = 0;

  constructor(
    work: Work,
    private readonly signal: AbortSignal,
    { joiners$ = EMPTY, isBesideApi = false }: JobIntakeOptions = {},
  ) {
    this.isBesideApi = isBesideApi;
    this.items$ = merge(
      joiners$.pipe(
        untilAborted(signal),
        mergeMap((joiner) => this.#attemptsOf(joiner)),
      ),
      this.#attemptsOf(work),
    );
  }

  /** A task takes the body over, so that it is freed while the page waits for its commit. */
  taskOf(attempt: Attempt): AnalysisTask | undefined {
    const { job, response } = attempt;
    const task = response.kind === "deferred" || analysisIn(response) ? undefined : job.taskOf(response);
    if (task?.content && response.kind === "fetched") attempt.response = { ...response, body: NO_BODY };
    return task;
  }

  record(tx: Transaction, { item, analysis }: Analysed<Attempt>): Outcome[] {
    if (item.response.kind !== "deferred")
      item.outcomes = item.job.record(tx, item.response, analysisIn(item.response) ?? analysis);
    return item.outcomes;
  }

  fallbackOf({ item }: Analysed<Attempt>): Fallback | undefined {
    if (item.response.kind === "deferred") return undefined;
    const postpone = (tx: Transaction, until: number): void => {
      item.outcomes = [];
      item.job.postpone?.(tx, until);
    };
    return { kind: "page", subject: item.job.url, postpone };
  }

  release({ items }: Batch<Attempt>): void {
    for (const { work, job, outcomes } of items) work.release(job, outcomes);
    this.#pressing -= items.filter((item) => !item.isQuiet).length;
    this.#changes$.next();
  }

  /** Half of the jobs are committed while the other half are fetched and analysed. */
  #patienceOf(item: Attempt, batch: Analysed<Attempt>[]): number {
    const pressing = batch.filter(({ item }) => !item.isQuiet).length;
    if (pressing > 0 && 2 * pressing >= this.#pressing) return 0;
    if (item.isQuiet) return item.job.patience ?? 0;
    return this.isBesideApi ? BATCH_WINDOW.besideApi : BATCH_WINDOW.alone;
  }

  #attemptsOf(work: Work): Observable<Attempt> {
    const { signal } = this;
    return pullJobs((): Job | Idle | undefined => work.next(), this.#changes$).pipe(
      untilAborted(signal),
      tap(() => this.#pressing++),
      mergeMap((job) =>
        defer(() => job.fetch(signal)).pipe(
          map((response): Attempt => ({ job, work, response, isQuiet: isQuiet(job, response), outcomes: [] })),
          tap((attempt) => {
            if (attempt.isQuiet) this.#pressing--;
            this.#changes$.next();
          }),
          // A request that a stop cut short is still on its queue at the next start.
          catchError((error) => (signal.aborted ? EMPTY : throwError(() => error))),
        ),
      ),
      tap({ complete: () => work.close() }),
    );
  }
}

/** A remote worker reads a page where it fetches it. */
function analysisIn(response: FetchOutcome): Analysis | undefined {
  return response.kind === "fetched" ? response.analysis : undefined;
}
