import { LRUCache } from "lru-cache";
import { digest } from "../../core/hash.js";
import { backoff, type Clock, DAY, MINUTE, SECOND } from "../../core/time.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { abortable } from "../abortable.js";
import type { Failed } from "../outcome.js";
import type { Setback } from "../setbacks.js";
import { sweepAfter } from "../sweep.js";
import type { RobotsPolicy } from "./parse.js";

const FRESH_FOR = DAY;
const KEPT_FOR = 30 * DAY;
const RETRY = { first: SECOND / 2, cap: 5 * MINUTE };
/** A commit for each new origin would cost more than its request. What a kill loses is only fetched again. */
const BETWEEN_SAVES = 2 * SECOND;
const MAX_UNSAVED = 128;
const MEMORY = { origins: 5000, bytes: 16 * 2 ** 20 };

interface Copy {
  policy: RobotsPolicy;
  fetchedAt: number;
}

interface Outage {
  outcome: Failed;
  failures: number;
  retryAt: number;
}

/** Each origin's robots.txt: fetched once a day, by one request at a time, and kept in the store. */
export class RobotsCache {
  readonly #stored: Table<string, Copy>;
  readonly #copies = new LRUCache<string, Copy>({
    max: MEMORY.origins,
    maxSize: MEMORY.bytes,
    sizeCalculation: sizeOf,
  });
  readonly #outages = new LRUCache<string, Outage>({ max: MEMORY.origins });
  readonly #downloads = new Map<string, Promise<unknown>>();
  readonly #unsaved = new Map<string, Copy>();
  #savedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {
    this.#stored = database.table("robots");
  }

  /** The copy that is held, however old. */
  held(origin: string): RobotsPolicy | undefined {
    return this.#copyOf(origin)?.policy;
  }

  async get(
    origin: string,
    download: () => Promise<RobotsPolicy | Setback>,
    signal: AbortSignal,
  ): Promise<RobotsPolicy | Setback> {
    // If the fetch that is downloading is aborted, the next in line takes over.
    while (this.#downloads.has(origin)) await abortable(Promise.allSettled([this.#downloads.get(origin)]), signal);
    const copy = this.#copyOf(origin);
    if (copy && Math.abs(this.clock() - copy.fetchedAt) < FRESH_FOR) return copy.policy;
    const outage = this.#outages.get(origin);
    if (outage && this.clock() < outage.retryAt) return copy?.policy ?? outage.outcome;

    const pending = download()
      .then((result) => ("kind" in result ? this.#noteSetback(origin, result, copy) : this.#keep(origin, result)))
      .finally(() => this.#downloads.delete(origin));
    this.#downloads.set(origin, pending);
    return pending;
  }

  forgetOutages(): void {
    this.#outages.clear();
  }

  /** The copy still serves if no new one can be had. */
  expire(tx: Transaction, origin: string): void {
    const copy = this.#copyOf(origin);
    if (copy) this.#stored.put(tx, digest(origin), { ...copy, fetchedAt: this.clock() - FRESH_FOR });
    this.#unsaved.delete(origin);
    this.#copies.delete(origin);
    this.#outages.delete(origin);
  }

  /** Stores the copies that are only in memory so far. */
  save(): void {
    if (this.#unsaved.size === 0 || this.database.failure) return;
    const now = this.clock();
    this.database.write((tx) => {
      for (const [origin, copy] of this.#unsaved) {
        sweepAfter(tx, this.#stored, digest(origin), ({ fetchedAt }) => now - fetchedAt > KEPT_FOR);
        this.#stored.put(tx, digest(origin), copy);
      }
    });
    this.#unsaved.clear();
    this.#savedAt = now;
  }

  #copyOf(origin: string): Copy | undefined {
    if (this.#unsaved.has(origin)) return this.#unsaved.get(origin);
    const copy = this.#copies.get(origin) ?? this.#stored.get(digest(origin));
    if (copy && !this.#copies.has(origin)) this.#copies.set(origin, copy);
    return copy;
  }

  #keep(origin: string, policy: RobotsPolicy): RobotsPolicy {
    const now = this.clock();
    this.#unsaved.set(origin, { policy, fetchedAt: now });
    if (this.#unsaved.size >= MAX_UNSAVED || Math.abs(now - this.#savedAt) >= BETWEEN_SAVES) this.save();
    // Read back when needed: the parser's strings are slices, which would pin the whole file in memory.
    this.#copies.delete(origin);
    this.#outages.delete(origin);
    return policy;
  }

  #noteSetback(origin: string, setback: Setback, stale: Copy | undefined): RobotsPolicy | Setback {
    if (setback.kind === "refused") return setback;
    const failures = (this.#outages.get(origin)?.failures ?? 0) + 1;
    const message = `robots.txt cannot be read, so nothing is fetched from ${origin} for now: ${setback.message}`;
    // The status stays out, since it is not the page's.
    const { status: _, ...cause } = setback;
    const outcome = { ...cause, reason: "robots-unreachable", message };
    // With a stale copy, pages get their turns at the gate between two attempts.
    const wait = stale ? RETRY.cap : backoff(failures, RETRY.first, RETRY.cap);
    this.#outages.set(origin, { outcome, failures, retryAt: this.clock() + wait });
    return stale?.policy ?? outcome;
  }
}

function sizeOf({ policy }: Copy): number {
  const overhead = 64;
  const texts = [...policy.rules.map((rule) => rule.pattern), ...policy.sitemaps];
  return texts.reduce((sum, text) => sum + text.length + overhead, overhead);
}
