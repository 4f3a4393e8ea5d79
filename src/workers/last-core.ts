import { type EventLoopUtilization, performance } from "node:perf_hooks";
import { SECOND } from "../core/time.js";

/** Long enough for a new thread to get up to speed. */
const WINDOW = 3 * SECOND;
/** A main thread that is busier than this needs a core of its own. */
const BUSY_SHARE = 0.5;

/**
 * Says when the main thread's core is better used by one more worker thread. A thread costs over 100 MB and seconds of
 * compiling, so that is only once tasks have been waiting for a while, and the main thread for them.
 */
export class LastCore {
  #since: EventLoopUtilization | undefined;

  constructor(private readonly usage: () => EventLoopUtilization = () => performance.eventLoopUtilization()) {}

  /** To be asked for each task, with whether it has to wait for a thread. */
  isSpare(mustWait: boolean): boolean {
    const now = this.usage();
    if (!mustWait || !this.#since) this.#since = now;
    const active = now.active - this.#since.active;
    const elapsed = active + now.idle - this.#since.idle;
    if (elapsed < WINDOW) return false;
    this.#since = now;
    return active < elapsed * BUSY_SHARE;
  }
}
