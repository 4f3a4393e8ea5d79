import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { MINUTE, SECOND } from "../core/time.js";
import type { Transport } from "../net/transport.js";
import type { StageRun } from "../stages/stage.js";
import { LastCore } from "./last-core.js";
import type { WorkerSettings } from "./settings.js";
import type { Tasks } from "./thread.js";
import { Threads } from "./threads.js";

const MAX_THREADS = 8;
/** Enough to last a thread through a commit. */
const TASKS_A_THREAD = 32;
/** From a limit of 2048 MB, V8 would let a heap grow twice as far between collections. */
const LIMITS = { patience: SECOND, timeLimit: 2 * MINUTE, heapMb: 2000, idleLifetime: 30 * SECOND };

/** Where CPU work runs, so that the API and the politeness timers stay prompt: on threads, or also on other machines. */
export interface WorkerPool {
  /** How many tasks keep it busy. Its queue has no bound, so callers keep to this. */
  readonly capacity: number;
  run<Name extends keyof Tasks>(
    name: Name,
    ...input: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** For one run of a pool that also fetches, so that a page is analysed where it arrives. */
  transport?(settings: WorkerSettings): Transport;
  close(): Promise<void>;
}

export function threadPool(): WorkerPool {
  const cores = availableParallelism();
  const count = Math.min(MAX_THREADS, cores);
  const lastCore = cores > 1 && count === cores ? new LastCore() : undefined;
  // Threads load JavaScript, so this names the built file also where the caller runs from source.
  const script = createRequire(import.meta.url).resolve("#worker-thread");
  const threads = new Threads(lastCore ? count - 1 : count, { script, ...LIMITS }, lastCore);
  return {
    capacity: TASKS_A_THREAD * count,
    // Bodies are analysed ahead of their commit. Any other task is a stage's, and the dataflow waits for it.
    run: (name, ...input) => threads.run(name, input, name !== "analyse") as Promise<never>,
    close: () => threads.close(),
  };
}

/** The pool as a stage sees it, which does not know what other tasks there are. */
export function onThreadOf(pool: WorkerPool): StageRun["onThread"] {
  return pool.run as StageRun["onThread"];
}
