import { ignoreElements, type Observable, type Subscription, tap, timer } from "rxjs";
import { alongside } from "../../../streams/alongside.js";
import { untilAborted } from "../../../streams/until-aborted.js";
import { CrosscurrentError } from "../../core/errors.js";
import { SECOND } from "../../core/time.js";
import { DiskGuard } from "../../corpus/disk-guard.js";
import type { Outcome } from "../../corpus/outcome.js";
import { Recovery } from "../../corpus/recovery.js";
import type { WorkRequest } from "../../crawl/work.js";
import type { WorkerPool } from "../../workers/worker-pool.js";
import { tryRun } from "./resuming-run.js";
import { pausedRun, type Run, watchRun } from "./runs.js";
import { WorkRequests } from "./work-requests.js";
import type { Writer } from "./writer.js";

const DISK_CHECK_INTERVAL = SECOND;

/** A `watch`: one run after another. The next begins when the settings or the room on the disk change, or a commit fails. */
export class Watch {
  readonly #requests = new WorkRequests();
  readonly #disk: DiskGuard;
  readonly #recovery: Recovery;
  #serving: Subscription | undefined;

  /** `guests$` runs what other processes hand over. */
  constructor(
    private readonly writer: Writer,
    private readonly guests$: Observable<never>,
  ) {
    const { database, logger, current } = writer;
    this.#disk = new DiskGuard(database, current.views.corpus.events, Date.now, logger);
    this.#recovery = new Recovery(database, Date.now, logger, this.#disk);
  }

  async untilClosed(): Promise<void> {
    try {
      while (!this.writer.closing.aborted) await this.writer.alone((signal, pool) => this.#runOnce(signal, pool));
    } finally {
      this.#serving?.unsubscribe();
    }
  }

  join(request: WorkRequest): Observable<Outcome> {
    if (this.#disk.isPaused) throw pausedError();
    return this.#requests.post(request);
  }

  async #runOnce(signal: AbortSignal, pool: WorkerPool): Promise<void> {
    if (!this.#serving || this.#serving.closed) this.#serving = this.#serveGuests();
    const hasEnded = await tryRun(this.writer, signal, pool, {
      start: (run, end) => this.#watchOrPause(run, end),
      recovery: this.#recovery,
      onFailure: (error) => this.#requests.abandon(error),
    });
    if (hasEnded && this.#disk.isPaused) this.#requests.abandon(pausedError());
  }

  /** Watches while the disk has room, or pauses while it has none. It aborts `end` when that changes. */
  #watchOrPause(run: Run, end: AbortController): Observable<Outcome> {
    const { database } = this.writer;
    const hadRoom = this.#disk.hasRoom();
    // The first comes after a turn, so that a new subscription is there to hear of it.
    const checks$ = timer(0, DISK_CHECK_INTERVAL).pipe(
      tap(() => {
        // A commit outside the dataflow, such as the API's, may have failed.
        if (database.failure) throw database.failure;
        if (this.#disk.hasRoom() !== hadRoom) end.abort();
        this.#disk.announce();
      }),
      ignoreElements(),
    );
    return (hadRoom ? watchRun(run, this.#requests) : pausedRun(run)).pipe(alongside<Outcome>(checks$));
  }

  /** It ends before the last run does, so that a crawl that is cut short is not reported as complete. */
  #serveGuests(): Subscription {
    const { database, logger, closing } = this.writer;
    return this.guests$.pipe(untilAborted(closing)).subscribe({
      error: (err) => {
        // After a failed commit, serving starts again with the next run.
        if (err !== database.failure) logger.error({ err }, "cross-references are no longer run for other processes");
      },
    });
  }
}

function pausedError(): CrosscurrentError {
  return new CrosscurrentError("disk-full", "nothing is fetched until the store's disk has room again");
}
