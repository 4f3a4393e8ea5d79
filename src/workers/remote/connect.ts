import { Redis, type RedisOptions } from "ioredis";
import { CrosscurrentError, messageOf, UsageError } from "../../core/errors.js";
import type { Logger } from "../../core/logger.js";
import { SECOND } from "../../core/time.js";

const CONNECT_TIMEOUT = 10 * SECOND;
const RECONNECT_EVERY = SECOND / 2;
/** A server that leaves a command unanswered for this long is taken for gone. */
const LONGEST_SILENCE = 20 * SECOND;

/** Fails at once if the server cannot be used. Once connected, it reconnects for ever. */
export async function connect(url: string, options: Omit<RedisOptions, "replyMapping">): Promise<Redis> {
  const address = addressOf(url);
  const redis = new Redis(url, {
    ...options,
    lazyConnect: true,
    connectTimeout: CONNECT_TIMEOUT,
    socketTimeout: LONGEST_SILENCE,
    retryStrategy: () => RECONNECT_EVERY,
  });
  // The rejection only says "Connection is closed": the cause comes as an event. Later ones are all outages.
  let cause: Error | undefined;
  redis.on("error", (error) => {
    cause ??= error;
  });
  try {
    await redis.connect();
    // A database number that the server lacks is only reported, and the connection goes on in database 0.
    if (cause) throw cause;
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new CrosscurrentError(
      "redis-unreachable",
      `Redis at ${address} cannot be used: ${messageOf(cause ?? error)}`,
    );
  }
}

/** Has the commands of this turn of the event loop leave together. A system call costs more than the rest of a command. */
export function gatherCommands({ stream }: Redis): void {
  if (stream.writableCorked) return;
  stream.cork();
  setImmediate(() => stream.uncork());
}

/** Says once that an outage has begun, and once that it is over. */
export function reportOutages(redis: Redis, logger: Logger): void {
  const awaitOutage = (): void => {
    redis.once("reconnecting", () => {
      logger.warn({}, "the connection to Redis is lost; trying again until it is back");
      redis.once("ready", () => {
        logger.info({}, "Redis is back.");
        awaitOutage();
      });
    });
  };
  awaitOutage();
}

/** Host and port alone: the URL may hold a password. */
export function addressOf(url: string): string {
  const parsed = URL.parse(url);
  if (parsed && /^rediss?:$/.test(parsed.protocol) && parsed.hostname && /^\/?\d*$/.test(parsed.pathname)) {
    return `${parsed.hostname}:${parsed.port || 6379}`;
  }
  throw new UsageError("bad-redis-url", "expected a Redis URL such as redis://host:6379 or rediss://:password@host/2");
}
