import type { Redis } from "ioredis";
import { PACKAGE_NAME, VERSION } from "../../core/version.js";
import type { Exchange } from "../../net/transport.js";
import type { AnalysisSettings } from "../../text/analyse.js";

/** Another version may extract other terms from the same page, so each version has a queue of its own. */
export const QUEUE = { name: `fetch-${VERSION}`, prefix: PACKAGE_NAME };

/** Holds the version of the coordinator, for as long as one is running. */
export const VERSION_KEY = `${PACKAGE_NAME}:coordinator-version`;

/** All that a worker needs for one job, so that it has no config of its own. */
export interface Order {
  exchange: Exchange;
  timeout: number;
  settings: AnalysisSettings;
}

export interface JobData {
  /** The channel on which the coordinator waits for the job's id. A job that nobody waits for is not done. */
  replyTo: string;
}

/**
 * Orders and replies are structured clones, so that a remote worker is given exactly what a thread is. They are binary
 * and large, so they lie beside BullMQ's jobs, which are JSON.
 */
export function keyOf(part: "order" | "reply", jobId: string): string {
  return `${PACKAGE_NAME}:${part}:${jobId}`;
}

/** Reads and deletes in one round trip. GETDEL would need Redis 6.2, and BullMQ accepts 5. */
export async function take(redis: Redis, key: string): Promise<Buffer | undefined> {
  const [value] = await Promise.all([redis.getBuffer(key), redis.del(key)]);
  return value ?? undefined;
}
