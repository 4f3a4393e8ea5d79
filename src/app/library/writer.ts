import { AsyncSubject, lastValueFrom, type Observable, reduce, Subject, tap } from "rxjs";
import { CrosscurrentError } from "../../core/errors.js";
import { type Logger, silentLogger } from "../../core/logger.js";
import type { Outcome } from "../../corpus/outcome.js";
import { maskedLogger } from "../../corpus/secrets/masked-logger.js";
import { SecretMask } from "../../corpus/secrets/secret-mask.js";
import { Fetcher } from "../../net/fetcher.js";
import type { Environment } from "../../net/proxy.js";
import { Database } from "../../store/database.js";
import { dropRetiredTables } from "../../store/retired-tables.js";
import { lockForWriting, type WriterLock } from "../../store/writer-lock.js";
import { openPool } from "../../workers/open-pool.js";
import type { WorkerPool } from "../../workers/worker-pool.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Settings } from "../config/settings.js";
import { openViews } from "../queries/views.js";
import type { Run } from "./runs.js";
import { addToSummary, emptySummary, type Summary } from "./summary.js";

export interface Surroundings {
  /** By default nothing is logged. */
  logger?: Logger;
  /** Where secrets and the proxy variables are read. By default `process.env`. */
  env?: Record<string, string | undefined>;
  /** The URL of a Redis server whose workers fetch and analyse the pages. By default this process does. */
  redis?: string;
  /** @internal The file that the settings came from. */
  configPath?: string;
}

/** An "owner" takes the store's lock as it opens. A "guest" takes it when it has something to run, if it is free then. */
export type Tenure = "owner" | "guest";

/** An open store, its lock, and the one run of the dataflow that it allows at a time. */
export class Writer {
  readonly mask: SecretMask;
  readonly logger: Logger;
  readonly env: Environment;
  readonly outcomes$ = new Subject<Outcome>();
  /** Emits when the last run has ended, just before the store closes. */
  readonly closed$ = new AsyncSubject<true>();
  readonly #stop = new AbortController();
  current: Pick<Run, "settings" | "views" | "stages">;
  /** Set once it holds the lock. */
  pool: WorkerPool | undefined;
  #lock: WriterLock | undefined;
  #running: { stop: AbortController; done: Promise<unknown> } | undefined;
  #closed: Promise<void> | undefined;

  private constructor(
    readonly database: Database,
    settings: Settings,
    private readonly surroundings: Surroundings,
  ) {
    this.mask = new SecretMask(database);
    this.mask.remember(namedAddresses(settings));
    this.logger = maskedLogger(surroundings.logger ?? silentLogger, this.mask.hide);
    this.env = surroundings.env ?? process.env;
    this.current = { ...openViews(database, settings, { logger: this.logger }), settings };
  }

  static async open(folder: string, settings: Settings, surroundings: Surroundings, tenure: Tenure): Promise<Writer> {
    const lock = tenure === "owner" ? await lockForWriting(folder) : undefined;
    let database: Database | undefined;
    try {
      database = new Database(folder, "write");
      const writer = new Writer(database, settings, surroundings);
      if (lock) await writer.#hold(lock);
      return writer;
    } catch (error) {
      await database?.close();
      await lock?.release();
      throw error;
    }
  }

  /** Aborts as soon as `close` is called. */
  get closing(): AbortSignal {
    return this.#stop.signal;
  }

  /** The store and the config, which `ingest` leaves out: they hold secrets. */
  get ownPaths(): string[] {
    return [this.database.folder, this.surroundings.configPath ?? []].flat();
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Takes the lock, unless another process has it. */
  async claim(): Promise<boolean> {
    if (this.#lock) return true;
    try {
      await this.#hold(await lockForWriting(this.database.folder));
    } catch (error) {
      if (error instanceof CrosscurrentError && error.code === "store-in-use") return false;
      throw error;
    }
    this.readAnew();
    return true;
  }

  /** Drops all that is remembered of the store. A run under way goes on with what it was lent. */
  readAnew(settings = this.current.settings): void {
    const { events } = this.current.views.corpus;
    this.current = { ...openViews(this.database, settings, { logger: this.logger, events }), settings };
  }

  /** Runs a dataflow to its end. */
  run(start: (run: Run) => Observable<Outcome>): Promise<Summary> {
    return this.alone((signal, pool) => this.drive(start, pool, signal));
  }

  /** Refuses other runs until `work` has ended. `stopRun` and `close` abort its signal. */
  async alone<T>(work: (signal: AbortSignal, pool: WorkerPool) => Promise<T>): Promise<T> {
    this.requireIdle();
    if (!this.pool) throw new Error("a guest must claim the store before it runs anything");
    const stop = new AbortController();
    const done = work(stop.signal, this.pool);
    this.#running = { stop, done };
    try {
      return await done;
    } finally {
      stop.abort();
      this.#running = undefined;
    }
  }

  /** For `alone`'s work. */
  async drive(start: (run: Run) => Observable<Outcome>, pool: WorkerPool, signal: AbortSignal): Promise<Summary> {
    const { current, database, env, logger } = this;
    const { views, settings } = current;
    // A query without a word must fail before anything is fetched.
    views.topics();
    const transport = pool.transport?.(settings);
    const fetcher = new Fetcher({ settings: settings.fetch, database, clock: Date.now, env, transport });
    try {
      const outcomes$ = start({ ...current, logger, pool, fetcher, env, signal }).pipe(
        tap((outcome) => this.outcomes$.next(outcome)),
      );
      return await lastValueFrom(outcomes$.pipe(reduce(addToSummary, emptySummary())));
    } finally {
      await fetcher.close();
    }
  }

  requireOpen(): void {
    if (this.closing.aborted) throw new CrosscurrentError("monitor-closed", "the monitor is closed");
  }

  requireIdle(): void {
    this.requireOpen();
    if (this.#running)
      throw new CrosscurrentError("monitor-busy", "the monitor is already watching, crawling or ingesting");
  }

  async stopRun(): Promise<void> {
    this.#running?.stop.abort();
    // A failure has gone to whoever started the run.
    await Promise.allSettled([this.#running?.done]);
  }

  close(): Promise<void> {
    this.#closed ??= this.#shutDown();
    return this.#closed;
  }

  async #hold(lock: WriterLock): Promise<void> {
    this.#lock = lock;
    dropRetiredTables(this.database);
    this.pool = await openPool(this.surroundings.redis, this.logger);
  }

  async #shutDown(): Promise<void> {
    this.#stop.abort();
    await this.stopRun();
    this.closed$.next(true);
    this.closed$.complete();
    await this.pool?.close();
    await this.database.close();
    await this.#lock?.release();
  }
}
