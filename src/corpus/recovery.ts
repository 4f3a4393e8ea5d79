import type { Logger } from "../core/logger.js";
import { backoff, type Clock, MINUTE, SECOND } from "../core/time.js";
import type { Database } from "../store/database.js";
import { DiskFullError } from "../store/failure.js";
import type { DiskGuard } from "./disk-guard.js";
import { pause } from "./waiting.js";

/** A failure that comes later than this after a recovery starts a new count. */
const FORGOTTEN_AFTER = MINUTE;
/** A store that fails again as soon as it is opened must end the run, or the silence would pass for no news. */
const MOST_FAILURES = 5;
const LONGEST_WAIT = 5 * MINUTE;

/** Brings a store back after a commit has failed. */
export class Recovery {
  #failures = 0;
  #recoveredAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly logger: Logger,
    /** Without it, a full disk is not waited out. */
    private readonly disk?: DiskGuard,
  ) {}

  /** Resolves when the store takes writes again, or `signal` aborts. Rejects if waiting cannot mend its failure. */
  async after(error: unknown, signal: AbortSignal): Promise<void> {
    const { database, disk } = this;
    const { failure } = database;
    this.#failures = this.clock() - this.#recoveredAt < FORGOTTEN_AFTER ? this.#failures + 1 : 1;
    if (disk && failure instanceof DiskFullError) {
      disk.noteRefusal(failure);
      // A pause that cannot record its deliveries repeats one at each try, so the tries grow rare.
      for (let wait = backoff(this.#failures, SECOND, LONGEST_WAIT); wait > 0; wait -= SECOND) {
        await pause(SECOND, signal);
        if (signal.aborted || disk.hasRoom()) break;
      }
    } else if (failure?.code === "commit-failed" && this.#failures <= MOST_FAILURES) {
      this.logger.error({ code: failure.code }, `${failure.message}, and the work goes on from there.`);
      await pause(SECOND, signal);
    } else throw error;
    database.reopen();
    this.#recoveredAt = this.clock();
  }
}
