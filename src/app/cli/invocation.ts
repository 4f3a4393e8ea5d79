import { existsSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../../core/errors.js";
import type { Logger } from "../../core/logger.js";
import { SecretMask } from "../../corpus/secrets/secret-mask.js";
import type { OpenStage } from "../../stages/stages.js";
import { Database, DEFAULT_FOLDER, hasStore } from "../../store/database.js";
import { loadSettings } from "../config/load-settings.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Settings } from "../config/settings.js";
import type { Monitor } from "../library/monitor.js";
import type { Decided } from "../library/verbs.js";
import type { Tenure } from "../library/writer.js";
import { openViews, type Views } from "../queries/views.js";
import { onceThereIsRoom } from "./full-disk.js";
import { DEFAULT_CONFIG, type GlobalOptions, outputOf } from "./global-options.js";
import type { Output } from "./output.js";
import { stopSignal } from "./stop-signal.js";
import { tuneV8 } from "./tune-v8.js";

/** What every command starts from. */
export interface Invocation {
  data: string;
  /** The config file in use, if there is one. */
  configPath: string | undefined;
  settings: Settings;
  output: Output;
  isVerbose: boolean;
  redis: string | undefined;
  /** Such a command outlasts a full disk, which ends any other. */
  runsUntilStopped: boolean;
}

export function invocationOf(command: Command, load: (path?: string) => Settings = loadSettings): Invocation {
  const options = command.optsWithGlobals<GlobalOptions>();
  const { data = DEFAULT_FOLDER, config, verbose = false, redis } = options;
  const configPath = config ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined);
  const [settings, output] = [load(configPath), outputOf(command)];
  return {
    data,
    configPath,
    settings,
    output,
    isVerbose: verbose,
    redis,
    runsUntilStopped: command.name() === "watch",
  };
}

/** Opens the store read-only, which works beside a running writer. */
export async function reading<T>(
  invocation: Invocation,
  work: (views: Views, stages: OpenStage[]) => T | Promise<T>,
): Promise<T> {
  const { data, settings, output } = invocation;
  const database = new Database(data, "read");
  if (!existsSync(database.path)) output.note(`There is no store in ${data} yet: watch, crawl or ingest makes one.`);
  try {
    const mask = new SecretMask(database);
    mask.learn(namedAddresses(settings));
    output.hide = mask.hide;
    const { views, stages } = openViews(database, settings);
    return await work(views, stages);
  } finally {
    await database.close();
  }
}

export interface Writer {
  monitor: Monitor;
  logger: Logger;
  /** Aborted when the user has asked for a stop; the monitor is then closing. */
  signal: AbortSignal;
}

/** Opens the store as its one writer. */
export async function writing<T>(invocation: Invocation, work: (writer: Writer) => Promise<T>): Promise<T> {
  const signal = stopSignal();
  return withMonitor(invocation, "owner", signal, (monitor, logger) => {
    tuneV8();
    signal.addEventListener("abort", () => void monitor.close());
    signal.throwIfAborted();
    return work({ monitor, logger, signal });
  });
}

/** Lends `work` the library's verbs, whether or not a `watch` holds the store. */
export function acting<T>(invocation: Invocation, work: (monitor: Monitor) => Promise<T>): Promise<T> {
  return withMonitor(invocation, "guest", undefined, work);
}

/** `acting` for one decision. It tells the user if that has to wait. */
export async function deciding<T extends Decided>(
  invocation: Invocation,
  verb: (monitor: Monitor) => Promise<T>,
): Promise<Omit<T, "done">> {
  const { done, ...decision } = await acting(invocation, verb);
  if (!done) invocation.output.note("The running monitor is busy, and will act on this soon.");
  return decision;
}

/** For a verb that needs something stored, so that a mistyped folder does not become an empty store. */
export function requireStore({ data }: Invocation): void {
  if (!hasStore(data))
    throw new UsageError("no-store", `there is no store in ${data} yet: watch, crawl or ingest makes one`);
}

/** The dataflow is loaded only now, so that reading commands start quickly. */
async function withMonitor<T>(
  { data, configPath, settings, output, isVerbose, redis, runsUntilStopped }: Invocation,
  tenure: Tenure,
  signal: AbortSignal | undefined,
  work: (monitor: Monitor, logger: Logger) => Promise<T>,
): Promise<T> {
  const [{ Monitor }, { createLogger }] = await Promise.all([import("../library/monitor.js"), import("./logger.js")]);
  const logger = createLogger(output, isVerbose);
  const open = (): Promise<Monitor> => Monitor.open(data, settings, { logger, redis, configPath }, tenure);
  const monitor = await (signal && runsUntilStopped ? onceThereIsRoom(open, logger, signal) : open());
  try {
    output.hide = monitor.mask.hide;
    return await work(monitor, logger);
  } finally {
    await monitor.close();
  }
}
