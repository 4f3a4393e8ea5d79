import type { Command } from "commander";
import { fetchSettings } from "../../../net/settings.js";
import type { GlobalOptions } from "../global-options.js";
import { parsedAs, positiveInteger, redisOption } from "../options.js";
import { Output } from "../output.js";
import { stopSignal } from "../stop-signal.js";
import { tuneV8 } from "../tune-v8.js";

interface WorkerOptions {
  redis: string;
  concurrency: number;
}

export function addWorker(program: Command): void {
  const concurrency = parsedAs(fetchSettings.shape.concurrency, positiveInteger);
  program
    .command("worker")
    .description("fetch and analyse pages for a watch or crawl on another machine, until stopped")
    .addOption(redisOption("the Redis or Valkey server that the watch or crawl uses").makeOptionMandatory())
    .option("--concurrency <n>", "requests under way at once", concurrency, 32)
    .action(work);
}

/** It opens no store and reads no config: each job brings its settings. */
async function work({ redis, concurrency }: WorkerOptions, command: Command): Promise<void> {
  const { json = false, verbose = false } = command.optsWithGlobals<GlobalOptions>();
  const output = new Output(json);
  const signal = stopSignal();
  const [{ runWorker }, { createLogger }] = await Promise.all([
    import("../../../workers/remote/run-worker.js"),
    import("../logger.js"),
  ]);
  tuneV8();
  const logger = createLogger(output, verbose);
  const requests = await runWorker({ url: redis, concurrency, env: process.env, logger, signal });
  await output.result({ requests }, () => `Requests made: ${requests}`);
}
