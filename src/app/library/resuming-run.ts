import { type Observable, tap } from "rxjs";
import { SECOND } from "../../core/time.js";
import type { Outcome } from "../../corpus/outcome.js";
import { pause } from "../../corpus/waiting.js";
import { lendPool } from "../../workers/lend-pool.js";
import type { Run } from "./runs.js";
import { addToSummary, emptySummary, type Summary } from "./summary.js";
import type { Writer } from "./writer.js";

const MOST_FAILURES = 5;

/**
 * For work that keeps its place in the store. LMDB now and then fails a commit on a sound file, and the work then starts
 * again from what is on disk. `start` is told what the tries before it came to.
 */
export function runResuming(
  writer: Writer,
  start: (run: Run, soFar: Summary) => Observable<Outcome>,
): Promise<Summary> {
  const { database, logger } = writer;
  return writer.alone(async (signal, owner) => {
    const summary = emptySummary();
    const counted = (run: Run): Observable<Outcome> =>
      start(run, summary).pipe(tap((outcome) => addToSummary(summary, outcome)));
    for (let failures = 1; ; failures++) {
      const { pool, settled } = lendPool(owner);
      const end = new AbortController();
      try {
        await writer.drive(counted, pool, AbortSignal.any([signal, end.signal]));
        return summary;
      } catch (error) {
        end.abort();
        const { failure } = database;
        if (failure?.code !== "commit-failed" || failures > MOST_FAILURES || signal.aborted) throw error;
        logger.error({ code: failure.code }, `${failure.message}, and the work goes on from there.`);
        // A stage that still waits for a thread remembers what was rolled back, so it must meet the failure too.
        await settled();
        await pause(SECOND, signal);
        database.reopen();
        writer.readAnew();
      }
    }
  });
}
