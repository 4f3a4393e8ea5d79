import { asyncScheduler, Observable, type Subscription } from "rxjs";
import { MINUTE } from "../src/core/time.js";
import type { Idle } from "../src/crawl/scheduler.js";

/** Timers overflow after 24 days, and clocks are set and laptops sleep. */
const LONGEST_SLEEP = MINUTE;
/** Opening a connection takes a millisecond of the main thread, and hundreds may be due at once. */
const JOBS_A_TURN = 8;
const AGAIN_AT_ONCE: Idle = { kind: "idle", until: 0 };

/**
 * Asks `next` for work until it has none, then sleeps until the time that it names or until `changes$` says that a slot
 * or a host has become free. Nothing is ever queued here. The stream ends when `next` gives nothing at all.
 */
export function pullJobs<Job extends { kind: string }>(
  next: () => Job | Idle | undefined,
  changes$: Observable<unknown>,
): Observable<Job> {
  return new Observable((subscriber) => {
    let alarm: Subscription | undefined;
    let alarmAt = Number.POSITIVE_INFINITY;
    const wakeIn = (delay: number): void => {
      const time = asyncScheduler.now() + delay;
      if (time >= alarmAt || subscriber.closed) return;
      alarm?.unsubscribe();
      alarmAt = time;
      alarm = asyncScheduler.schedule(pull, delay);
      subscriber.add(alarm);
    };
    const pull = (): void => {
      alarm?.unsubscribe();
      alarmAt = Number.POSITIVE_INFINITY;
      try {
        for (let count = 0; !subscriber.closed; count++) {
          const job = count < JOBS_A_TURN ? next() : AGAIN_AT_ONCE;
          if (!job) subscriber.complete();
          else if (!isIdle(job)) subscriber.next(job);
          else {
            wakeIn(Math.max(0, Math.min(LONGEST_SLEEP, job.until - asyncScheduler.now())));
            break;
          }
        }
      } catch (error) {
        subscriber.error(error);
      }
    };
    wakeIn(0);
    return changes$.subscribe(() => wakeIn(0));
  });
}

function isIdle(job: { kind: string }): job is Idle {
  return job.kind === "idle";
}
