import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../core/errors.js";
import type { Logger } from "../../core/logger.js";
import { HOUR, MINUTE, SECOND } from "../../core/time.js";
import { PACKAGE_NAME, VERSION } from "../../core/version.js";
import { abortable } from "../../net/abortable.js";
import { ExchangeLostError, type Reply } from "../../net/transport.js";
import { connect, gatherCommands, reportOutages } from "./connect.js";
import { type JobData, keyOf, type Order, QUEUE, take, VERSION_KEY } from "./protocol.js";

const ROUND_EVERY = 2 * SECOND;
const VERSION_LIFETIME = 5 * ROUND_EVERY;
/** A job that has had no reply for this long is looked for. */
const OVERDUE = 5 * SECOND;
const READY_POLL = 100;
/** Clears up after a coordinator that was killed. A job that waits longer for a worker is lost, and made again. */
const ORDER_LIFETIME = HOUR;

/** A command is never kept for later or sent twice: a job that turned up late would bypass its host's gate. */
const NO_REPEATS = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  maxRetriesPerRequest: 0,
};

interface Pending {
  sentAt: number;
  /** With nothing if the job is lost. */
  settle: (reply?: Buffer) => void;
  isCollecting: boolean;
}

/**
 * The coordinator's end of the queue. Redis holds nothing that matters: a job that goes missing there is reported
 * as lost, and is still on its queue in the store.
 */
export class Dispatcher {
  readonly #queue: Queue<JobData>;
  /** As many as there are requests under way. */
  readonly #pending = new Map<string, Pending>();
  readonly #rounds: NodeJS.Timeout;
  /** A new one for each connection, which voids the jobs that a restarted Redis restores. */
  #channel: string | undefined;
  #repliedAt = 0;
  #warnedAt = 0;

  private constructor(
    private readonly redis: Redis,
    private readonly subscriber: Redis,
    private readonly logger: Logger,
  ) {
    this.#queue = new Queue<JobData>(QUEUE.name, {
      connection: redis,
      prefix: QUEUE.prefix,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on("error", (error) => this.#complain(error));
    subscriber
      .on("message", (_channel, id) => void this.#collect(id))
      .on("ready", () => this.#listen().catch((error) => this.#complain(error)))
      .on("close", () => this.#giveUpAll());
    reportOutages(subscriber, logger);
    this.#rounds = setInterval(() => this.#round().catch((error) => this.#complain(error)), ROUND_EVERY);
  }

  static async open(url: string, logger: Logger): Promise<Dispatcher> {
    const redis = await connect(url, NO_REPEATS);
    let dispatcher: Dispatcher | undefined;
    try {
      dispatcher = new Dispatcher(redis, await connect(url, NO_REPEATS), logger);
      await Promise.all([dispatcher.#queue.waitUntilReady(), dispatcher.#listen(), dispatcher.#round()]);
      return dispatcher;
    } catch (error) {
      await dispatcher?.close();
      redis.disconnect();
      throw error;
    }
  }

  /** Waits for as long as Redis or the workers are away. */
  async send(order: Order, signal: AbortSignal): Promise<Reply> {
    while (!this.#channel || this.redis.status !== "ready") await sleep(READY_POLL, undefined, { signal });
    const jobId = randomUUID();
    const replied = new Promise<Buffer | undefined>((settle) => {
      this.#pending.set(jobId, { sentAt: Date.now(), settle, isCollecting: false });
    });
    gatherCommands(this.redis);
    // One connection keeps them in order, so the job need not wait for the answer to the first.
    Promise.all([
      this.redis.set(keyOf("order", jobId), serialize(order), "PX", ORDER_LIFETIME),
      this.#queue.add("fetch", { replyTo: this.#channel }, { jobId }),
    ]).catch((error) => {
      this.#complain(error);
      this.#pending.get(jobId)?.settle();
    });
    try {
      const reply = await abortable(replied, signal);
      if (!reply) throw new ExchangeLostError();
      this.#repliedAt = Date.now();
      return deserialize(reply);
    } catch (error) {
      this.redis.del(keyOf("order", jobId)).catch((refusal) => this.#complain(refusal));
      throw error;
    } finally {
      this.#pending.delete(jobId);
      if (signal.aborted) this.#queue.remove(jobId).catch((error) => this.#complain(error));
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#rounds);
    this.subscriber.disconnect();
    // Otherwise the workers of the next version would be refused for a while.
    await this.redis.del(VERSION_KEY).catch((error) => this.#complain(error));
    await this.#queue.close();
    this.redis.disconnect();
  }

  async #listen(): Promise<void> {
    const channel = `${PACKAGE_NAME}:replies:${randomUUID()}`;
    await this.subscriber.subscribe(channel);
    this.#channel = channel;
  }

  #giveUpAll(): void {
    this.#channel = undefined;
    for (const { settle } of this.#pending.values()) settle();
  }

  /** The job has ended, with a reply or without. */
  async #collect(jobId: string): Promise<void> {
    const pending = this.#pending.get(jobId);
    if (!pending || pending.isCollecting) return;
    pending.isCollecting = true;
    gatherCommands(this.redis);
    const reply = await take(this.redis, keyOf("reply", jobId)).catch((error) => this.#complain(error));
    if (!reply) this.logger.warn({ jobId }, "a worker dropped a request, which will be made again");
    pending.settle(reply);
  }

  async #round(): Promise<void> {
    // The ping shows up a subscription whose connection has died without a word.
    await Promise.all([this.redis.set(VERSION_KEY, VERSION, "PX", VERSION_LIFETIME), this.subscriber.ping()]);
    const overdue = [...this.#pending].filter(([, { sentAt }]) => Date.now() - sentAt > OVERDUE).map(([id]) => id);
    const states = await Promise.all(overdue.map((id) => this.#queue.getJobState(id)));
    await Promise.all(overdue.filter((_, index) => states[index] === "unknown").map((id) => this.#collect(id)));
    if (states.includes("waiting") && Date.now() - this.#repliedAt > OVERDUE) {
      this.#warn(`requests are waiting for a worker: start "${PACKAGE_NAME} worker --redis URL", version ${VERSION}`);
    }
  }

  /** An outage is reported by itself. What is left is a server that refuses, such as one that is out of memory. */
  #complain(error: unknown): undefined {
    if (this.#channel && this.redis.status === "ready") this.#warn(`Redis refused a command: ${messageOf(error)}`);
  }

  #warn(message: string): void {
    if (Date.now() - this.#warnedAt < MINUTE) return;
    this.#warnedAt = Date.now();
    this.logger.warn({}, message);
  }
}
