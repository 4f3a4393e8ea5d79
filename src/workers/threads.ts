import type { LastCore } from "./last-core.js";
import { type Task, TaskThread, type ThreadOptions } from "./task-thread.js";

/**
 * Up to `limit` worker threads, started as they are needed. Each is sent its tasks ahead, which Tinypool
 * does not do for tasks that have a time limit: its threads would stand idle through each of the main thread's commits.
 * While all of them are stuck, one more keeps the other tasks moving. With `lastCore`, one more is also started when that says so.
 */
export class Threads {
  readonly #threads = new Set<TaskThread>();
  #hasLastCore = false;
  #isClosed = false;

  constructor(
    private readonly limit: number,
    private readonly options: ThreadOptions,
    private readonly lastCore?: Pick<LastCore, "isSpare">,
  ) {}

  run(name: string, input: unknown[], isUrgent: boolean): Promise<unknown> {
    if (this.#isClosed) return Promise.reject(new Error("the worker pool is closed"));
    const mustWait = this.#threads.size >= this.limit && this.#inUse().every(({ load }) => load > 0);
    this.#hasLastCore ||= this.lastCore?.isSpare(mustWait) ?? false;
    return new Promise((resolve, reject) => this.#leastBusy().send({ name, input, isUrgent, resolve, reject }));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#threads].map((thread) => thread.close()));
  }

  get #wanted(): number {
    return this.limit + Number(this.#hasLastCore);
  }

  /** A thread that stood in for a stuck one is given nothing afterwards, so that it ends. */
  #inUse(): TaskThread[] {
    return [...this.#threads].sort((a, b) => Number(a.isStuck) - Number(b.isStuck)).slice(0, this.#wanted);
  }

  #leastBusy(): TaskThread {
    const [best] = this.#inUse().sort((a, b) => Number(a.isStuck) - Number(b.isStuck) || a.load - b.load);
    const limit = this.#wanted + Number(best?.isStuck ?? false);
    return best && (best.load === 0 || this.#threads.size >= limit) ? best : this.#start();
  }

  #start(): TaskThread {
    const thread: TaskThread = new TaskThread(this.options, {
      onStuck: (): void => {
        if (thread.load > 1 && !this.#leastBusy().isStuck) this.#resend(thread.withdraw());
      },
      onEnd: (waiting): void => {
        this.#threads.delete(thread);
        this.#hasLastCore = false;
        this.#resend(waiting);
      },
    });
    this.#threads.add(thread);
    return thread;
  }

  #resend(tasks: Task[]): void {
    for (const task of tasks) this.#leastBusy().send(task);
  }
}
