import { type Observable, tap } from "rxjs";
import type { Outcome } from "../../corpus/outcome.js";
import { Recovery } from "../../corpus/recovery.js";
import { lendPool } from "../../workers/lend-pool.js";
import type { WorkerPool } from "../../workers/worker-pool.js";
import type { Run } from "./runs.js";
import { addToSummary, emptySummary, type Summary } from "./summary.js";
import type { Writer } from "./writer.js";

interface Try {
  /** To abort `end` stops this try alone. */
  start(run: Run, end: AbortController): Observable<Outcome>;
  recovery: Recovery;
  /** Told at once, before the wait for the store. */
  onFailure?(error: unknown): void;
}

/** For `alone`'s work. Gives false if a commit has failed and the store is ready for another try, from what is on disk. */
export async function tryRun(
  writer: Writer,
  signal: AbortSignal,
  owner: WorkerPool,
  { start, recovery, onFailure }: Try,
): Promise<boolean> {
  const { pool, settled } = lendPool(owner);
  const end = new AbortController();
  try {
    await writer.drive((run) => start(run, end), pool, AbortSignal.any([signal, end.signal]));
    return true;
  } catch (error) {
    end.abort();
    onFailure?.(error);
    // A stage that still waits for a thread remembers what was rolled back, so it must meet the failure too.
    if (writer.database.failure) await settled();
    await recovery.after(error, signal);
    writer.readAnew();
    return false;
  }
}

/**
 * For work that keeps its place, since LMDB now and then fails a commit on a sound file. `prepare` is called once, and
 * gives what starts each try, which is told what the tries before it came to.
 */
export function runResuming(
  writer: Writer,
  prepare: (signal: AbortSignal) => (run: Run, soFar: Summary) => Observable<Outcome>,
): Promise<Summary> {
  return writer.alone(async (signal, pool) => {
    const [summary, resume] = [emptySummary(), prepare(signal)];
    const recovery = new Recovery(writer.database, Date.now, writer.logger);
    const start = (run: Run): Observable<Outcome> =>
      resume(run, summary).pipe(tap((outcome) => addToSummary(summary, outcome)));
    for (;;) if (await tryRun(writer, signal, pool, { start, recovery })) return summary;
  });
}
