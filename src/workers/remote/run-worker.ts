import { setTimeout as sleep } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { CrosscurrentError, messageOf } from "../../core/errors.js";
import type { Logger } from "../../core/logger.js";
import { MINUTE, SECOND } from "../../core/time.js";
import { VERSION } from "../../core/version.js";
import { abortable } from "../../net/abortable.js";
import type { Environment } from "../../net/proxy.js";
import { addressOf, connect, reportOutages } from "./connect.js";
import { type JobData, keyOf, type Order, QUEUE, take, VERSION_KEY } from "./protocol.js";
import { Workbench } from "./workbench.js";

const CHECK_VERSION_EVERY = 2 * SECOND;
const REPLY_LIFETIME = 5 * MINUTE;

const RECOVERY = {
  lockDuration: 10 * SECOND,
  stalledInterval: 2 * SECOND,
  // The job of a dead worker must not simply run again: only the coordinator knows when its host may be asked.
  maxStalledCount: 0,
  runRetryDelay: SECOND,
};

export interface WorkerOptions {
  url: string;
  concurrency: number;
  env: Environment;
  logger: Logger;
  signal: AbortSignal;
}

/** Does jobs until `signal` aborts, finishes those in hand and gives their number. It throws if it is refused. */
export async function runWorker({ url, concurrency, env, logger, signal }: WorkerOptions): Promise<number> {
  const redis = await connect(url, { maxRetriesPerRequest: null });
  const workbench = new Workbench(env);
  let worker: Worker<JobData> | undefined;
  let done = 0;

  const doJob = async ({ id = "", data }: Job<JobData>): Promise<void> => {
    const [[, listeners], packed] = await Promise.all([
      redis.pubsub("NUMSUB", data.replyTo),
      take(redis, keyOf("order", id)),
    ]);
    if (!Number(listeners) || !packed) return;
    const order: Order = deserialize(packed);
    const reply = await workbench.carryOut(order);
    await Promise.all([
      redis.set(keyOf("reply", id), serialize(reply), "PX", REPLY_LIFETIME),
      redis.publish(data.replyTo, id),
    ]);
    logger.debug({ url: order.exchange.url }, `${order.exchange.url}: ${reply.answer.kind}`);
    done++;
  };

  try {
    await requireSameVersion(redis);
    reportOutages(redis, logger);
    worker = new Worker<JobData>(QUEUE.name, doJob, {
      connection: redis,
      prefix: QUEUE.prefix,
      concurrency,
      ...RECOVERY,
    })
      .on("failed", (_job, error) => logger.warn({}, `a job goes back to its coordinator: ${messageOf(error)}`))
      .on("error", (error) => logger.debug({}, messageOf(error)));
    await worker.waitUntilReady();
    logger.info({}, `Working for Redis at ${addressOf(url)}, on up to ${concurrency} requests at once.`);
    await watchVersion(redis, signal);
  } finally {
    // Without Redis, the jobs in hand could not be handed in.
    await worker?.close(redis.status !== "ready");
    await workbench.close();
    redis.disconnect();
  }
  return done;
}

/** A coordinator may start, or be upgraded, at any time. */
async function watchVersion(redis: Redis, signal: AbortSignal): Promise<void> {
  try {
    for (;;) {
      await sleep(CHECK_VERSION_EVERY, undefined, { signal });
      if (redis.status === "ready") await abortable(requireSameVersion(redis), signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

async function requireSameVersion(redis: Redis): Promise<void> {
  const version = await redis.get(VERSION_KEY);
  if (version === null || version === VERSION) return;
  throw new CrosscurrentError(
    "version-mismatch",
    `this worker is version ${VERSION} and the coordinator is version ${version}: install the same on both`,
  );
}
