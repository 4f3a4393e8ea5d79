import { Worker } from "node:worker_threads";
import { InputError } from "../core/errors.js";
import { MINUTE } from "../core/time.js";
import type { TaskMarks, TaskReply, TaskRequest } from "./serve-tasks.js";

export interface Task extends Omit<TaskRequest, "id"> {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface ThreadOptions {
  script: string;
  /** After this long over one task, the thread counts as stuck. */
  patience: number;
  /** A task past either limit ends its thread, and fails alone. */
  timeLimit: number;
  heapMb: number;
  /** A thread that has had no task for this long ends, which frees its memory. */
  idleLifetime: number;
}

interface ThreadListener {
  /** At each check, for as long as it lasts. */
  onStuck(): void;
  /** The tasks that were not to blame. */
  onEnd(waiting: Task[]): void;
}

/** One worker thread and the tasks that it has been sent. */
export class TaskThread {
  readonly #worker: Worker;
  readonly #tasks = new Map<number, Task>();
  readonly #marks: TaskMarks = { started: sharedNumber(), withdrawn: sharedNumber() };
  #lastId = 0;
  #timer: NodeJS.Timeout | undefined;
  /** Counted in checks rather than read off a clock, so a machine that slept fails no task. */
  #watched = { id: 0, time: 0 };

  constructor(
    private readonly options: ThreadOptions,
    private readonly listener: ThreadListener,
  ) {
    this.#worker = new Worker(options.script, {
      workerData: this.#marks,
      resourceLimits: { maxOldGenerationSizeMb: options.heapMb },
    })
      .on("message", (reply: TaskReply) => this.#settle(reply))
      .on("error", (error) => this.#crash(error))
      .on("exit", () => this.#crash(new Error("its thread ended")));
    this.#rest();
  }

  get load(): number {
    return this.#tasks.size;
  }

  get isStuck(): boolean {
    return this.#watched.time > 0 && this.#tasks.has(this.#watched.id);
  }

  get #started(): number {
    return Number(Atomics.load(this.#marks.started, 0));
  }

  send(task: Task): void {
    const { name, input, isUrgent } = task;
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, name, input, isUrgent } satisfies TaskRequest);
    this.#tasks.set(id, task);
    if (this.#tasks.size > 1) return;
    this.#worker.ref();
    clearTimeout(this.#timer);
    this.#timer = setInterval(() => this.#check(), this.options.patience);
  }

  /** Takes back the tasks that wait. */
  withdraw(): Task[] {
    Atomics.store(this.#marks.withdrawn, 0, BigInt(this.#lastId));
    const current = this.#started;
    const waiting = [...this.#tasks].filter(([id]) => id !== current);
    for (const [id] of waiting) this.#tasks.delete(id);
    return waiting.map(([, task]) => task);
  }

  /** Fails the tasks in hand. */
  async close(): Promise<void> {
    for (const task of this.#tasks.values()) task.reject(new Error("the worker pool is closed"));
    this.#tasks.clear();
    await this.#end();
  }

  #settle(reply: TaskReply): void {
    const task = this.#tasks.get(reply.id);
    this.#tasks.delete(reply.id);
    if ("error" in reply) task?.reject(reply.error);
    else task?.resolve(reply.result);
    if (this.#tasks.size === 0) this.#rest();
  }

  #rest(): void {
    this.#worker.unref();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#end(), this.options.idleLifetime).unref();
  }

  #check(): void {
    const { patience, timeLimit } = this.options;
    const id = this.#started;
    const isSameTask = id === this.#watched.id && id !== 0;
    this.#watched = { id, time: isSameTask ? this.#watched.time + patience : 0 };
    if (this.#watched.time >= timeLimit) {
      this.#crash(new InputError("too-slow", `working on it took more than ${timeLimit / MINUTE} minutes`));
    } else if (this.isStuck) {
      this.listener.onStuck();
    }
  }

  #crash(error: unknown): void {
    const culprit = this.#started;
    for (const [id, task] of this.#tasks) {
      // A thread that could not even start would fare no better the next time.
      if (id !== culprit && culprit !== 0) continue;
      task.reject(error);
      this.#tasks.delete(id);
    }
    void this.#end();
  }

  async #end(): Promise<void> {
    clearTimeout(this.#timer);
    // An error may still come, and one that nobody listens for would end the process.
    this.#worker.removeAllListeners("message").removeAllListeners("exit").removeAllListeners("error");
    this.#worker.on("error", () => {});
    this.listener.onEnd([...this.#tasks.values()]);
    await this.#worker.terminate();
  }
}

function sharedNumber(): BigInt64Array {
  return new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT));
}
