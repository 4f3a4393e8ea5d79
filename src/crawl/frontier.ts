import { isDeepStrictEqual } from "node:util";
import { SECOND } from "../core/time.js";
import { Counters } from "../store/counters.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import { idOfLinkKey, linkId, linkKey } from "../text/link-key.js";
import { FrontierEntries } from "./frontier-entries.js";
import { FrontierMemory } from "./frontier-memory.js";
import { HostQueues } from "./host-queues.js";
import type { Turn } from "./job.js";
import { LaneSizes } from "./lane-sizes.js";
import { type FrontierEntry, outranks, type Target, type VisitResult } from "./target.js";

/** `watch` has one frontier, and each query given to `crawl` another, so that neither takes the other's work. */
export const WATCH_CRAWL = "watch";
/** How the name of each cross-reference's crawl begins. */
export const CROSSREF_CRAWL = "crossref";

const ORDERS_RESERVED = 1024;
const STEP = 1000;

/** Every page that a crawl has met: queued best first, waiting for a retry, or done and remembered. */
export class Frontier {
  readonly #entries: FrontierEntries;
  readonly #sizes: LaneSizes;
  readonly #retries: Table<[crawl: string, retryAt: number, address: string], true>;
  readonly #queues: HostQueues;
  readonly #counters: Counters;
  readonly #memory: FrontierMemory;
  #nextRetry: { at: number; readAt: number } | undefined;
  #lastOrder = 0;
  #idleLanes = new Set<string>();

  constructor(
    database: Database,
    readonly crawl: string,
  ) {
    this.#entries = new FrontierEntries(database);
    this.#sizes = new LaneSizes(database, crawl, crawl === WATCH_CRAWL);
    this.#retries = database.table("frontier-retries");
    this.#queues = new HostQueues(database, crawl);
    this.#counters = new Counters(database);
    this.#memory = new FrontierMemory(database, (tx, entry) =>
      this.#entries.put(tx, [linkKey(entry.url), crawl], entry),
    );
  }

  /** What every crawl knows of an address. */
  static history(database: Database, url: string): (FrontierEntry & { crawl: string })[] {
    const visits = new FrontierEntries(database).within({ prefix: [linkKey(url)] });
    return Array.from(visits, ({ key, entry }) => ({ ...entry, crawl: key[1] }));
  }

  /** Where the entries of any crawl are at odds with its queues, retries or sizes. */
  static *verify(database: Database): Generator<string> {
    const crawls = new Map<string, { frontier: Frontier; sizes: Map<string, number> }>();
    for (const { key, entry } of new FrontierEntries(database).within({})) {
      const [address, name] = key;
      if (entry.status === "done") continue;
      const { frontier, sizes } = crawls.get(name) ?? { frontier: new Frontier(database, name), sizes: new Map() };
      crawls.set(name, { frontier, sizes: sizes.set(entry.lane, (sizes.get(entry.lane) ?? 0) + 1) });
      const isPlaced =
        entry.retryAt === undefined
          ? frontier.#queues.holds(entry)
          : frontier.#retries.has([name, entry.retryAt, address]);
      if (!isPlaced) yield `${entry.url} is ${entry.status} in the frontier, but in no queue`;
    }
    for (const [name, { frontier, sizes }] of crawls) {
      if (!isDeepStrictEqual(sizes, frontier.#sizes.all())) yield `the frontier of ${name} has miscounted its pages`;
    }
  }

  /** Queued or waiting. */
  get size(): number {
    return [...this.#sizes.all().values()].reduce((sum, size) => sum + size, 0);
  }

  sizeOf(lane: string): number {
    return this.#sizes.of(lane);
  }

  /** Asked before every request. What another process has made due is seen within a second. */
  nextRetryAt(now: number): number {
    if (!this.#nextRetry || Math.abs(now - this.#nextRetry.readAt) >= SECOND)
      this.#nextRetry = {
        at: this.#retries.first({ prefix: [this.crawl] })?.key[1] ?? Number.POSITIVE_INFINITY,
        readAt: now,
      };
    return this.#nextRetry.at;
  }

  get(url: string, id = linkId(url)): FrontierEntry | undefined {
    return this.#find(linkKey(url), id);
  }

  /** From memory alone, so false says nothing. Most links of a page lead to pages that were met a moment ago. */
  isKnownToBeDone(id: number): boolean {
    return this.#memory.isDone(id);
  }

  /** Makes many changes at less cost than one by one. */
  together(tx: Transaction, changes: () => void): void {
    this.#sizes.together(tx, changes);
  }

  /** Queues a page that `get` has just not found. */
  add(tx: Transaction, target: Target): void {
    this.#replace(tx, undefined, { order: this.#nextOrder(tx), attempts: 0, status: "queued", ...target });
  }

  /** Queues a page that is new to the crawl, or lifts a queued one for which there is now a better reason. */
  offer(tx: Transaction, target: Target): "queued" | "lifted" | "known" {
    const known = this.get(target.url);
    const mayBeLifted = known?.status === "queued" && (this.#idleLanes.has(known.lane) || outranks(target, known));
    if (known && !mayBeLifted) return "known";
    this.#replace(tx, known, {
      ...target,
      url: known?.url ?? target.url,
      ...this.#progressOf(tx, known),
      status: "queued",
    });
    return known ? "lifted" : "queued";
  }

  /** Changes a queued entry that has just been read. */
  revise(tx: Transaction, entry: FrontierEntry, changes: Partial<Omit<Target, "url" | "lane">>): void {
    const revised = { ...entry, ...changes };
    const key = linkKey(entry.url);
    if (revised.priority === entry.priority) this.#write(tx, key, revised);
    else this.#replace(tx, entry, revised);
    // A new origin holds views of its page's strings, which must not be kept.
    if (revised.origin === entry.origin) this.#memory.remember(idOfLinkKey(key), revised);
  }

  /** The evidence of a queued entry has a vote more, which need not be written yet. */
  holdVote(tx: Transaction, id: number, entry: FrontierEntry): void {
    this.#memory.hold(tx, id, entry);
  }

  writeHeldVotes(tx: Transaction): void {
    this.#memory.flush(tx);
  }

  /** Forgets one of a lane's worst entries, if the given priority is higher. */
  makeRoom(tx: Transaction, lane: string, priority: number): boolean {
    const [worst] = this.#read([this.#queues.last(lane)]);
    if (!worst || worst.priority >= priority) return false;
    this.#replace(tx, worst, undefined);
    return true;
  }

  /** Sets aside all lanes but these. Their pages stay for a topic that comes back, and go to any other that wants them. */
  serveOnly(tx: Transaction, lanes: string[]): void {
    this.#idleLanes = new Set([...this.#sizes.all().keys()].filter((lane) => !lanes.includes(lane)));
    this.#sizes.countAllBut(tx, this.#idleLanes);
  }

  /** Forgets every page that is queued or waiting. */
  dropUnvisited(tx: Transaction): void {
    const lanes = [...this.#sizes.all().keys()];
    const drop = (entries: FrontierEntry[]): number => {
      for (const entry of entries) this.#replace(tx, entry, undefined);
      return entries.length;
    };
    if (lanes.length === 0) return;
    this.together(tx, () => {
      drop(this.#read(Array.from(this.#retries.keys({ prefix: [this.crawl] }), ([, , key]) => key)));
      for (const lane of lanes) while (drop(this.#read(this.#queues.some(lane, STEP))) > 0);
    });
  }

  /** Queues a page whatever became of it before, and gives its place in the order of discovery. */
  requeue(tx: Transaction, target: Target): number {
    const known = this.get(target.url);
    const { order } = this.#progressOf(tx, known);
    this.#replace(tx, known, { ...target, order, attempts: 0, status: "queued", retryAt: undefined });
    return order;
  }

  /** The lane's best page on an open host. It stays queued until its outcome is committed, so a kill loses nothing. */
  best(lane: string, turn: Turn): FrontierEntry | undefined {
    // Most lanes are empty most of the time, and a look-up costs less than a cursor.
    return this.sizeOf(lane) === 0 ? undefined : this.#read([this.#queues.best(lane, turn)])[0];
  }

  /** Up to `limit` of the entries that are next in a lane. */
  front(lane: string, limit: number): FrontierEntry[] {
    return this.#read(this.#queues.front(lane, limit));
  }

  finish(tx: Transaction, target: Target, result: VisitResult, mayBeWall = false): void {
    const known = this.get(target.url);
    // An entry whose page was not read, or may not have been, keeps its words, for the next try.
    const isSpent =
      target.origin.kind === "feed" && !mayBeWall && (result.state === "fetched" || result.reason === "known");
    const origin = isSpent ? { ...target.origin, entry: { url: target.url } } : target.origin;
    const done = { status: "done", retryAt: undefined, evidence: undefined, origin, result } as const;
    this.#replace(tx, known, { ...target, ...this.#progressOf(tx, known), ...done });
  }

  retryLater(tx: Transaction, entry: FrontierEntry, result: VisitResult, retryAt: number): void {
    this.#replace(tx, this.get(entry.url), {
      ...entry,
      status: "waiting",
      attempts: entry.attempts + 1,
      retryAt,
      result,
    });
  }

  /** The pages whose wait ends by the given time. */
  *waitingUntil(time: number): Generator<FrontierEntry> {
    const keys = [...this.#retries.keys({ prefix: [this.crawl], end: [this.crawl, time + 1] })];
    for (const [, , key] of keys) yield* this.#read([key]);
  }

  /** Has a page wait, without counting an attempt. */
  postpone(tx: Transaction, url: string, retryAt: number): void {
    const entry = this.get(url);
    if (entry && entry.status !== "done") this.#replace(tx, entry, { ...entry, status: "waiting", retryAt });
  }

  /** Moves some of the pages whose wait is over back into their queues. */
  wakeRetries(tx: Transaction, now: number): void {
    const due = [...this.#retries.keys({ prefix: [this.crawl], end: [this.crawl, now + 1], limit: STEP })];
    for (const entry of this.#read(due.map(([, , key]) => key))) {
      this.#replace(tx, entry, { ...entry, status: "queued", retryAt: undefined });
    }
  }

  #read(keys: (string | undefined)[]): FrontierEntry[] {
    return keys.flatMap((key) => (key === undefined ? [] : (this.#find(key, idOfLinkKey(key)) ?? [])));
  }

  #find(key: string, id: number): FrontierEntry | undefined {
    const remembered = this.#memory.queued(id);
    // Ids are hashes, so only the key says that it is the same page.
    if (remembered && (remembered.url === key || linkKey(remembered.url) === key)) return remembered;
    const entry = this.#entries.get([key, this.crawl]);
    if (entry) this.#memory.remember(id, entry);
    return entry;
  }

  #write(tx: Transaction, key: string, entry: FrontierEntry | undefined): void {
    this.#memory.forget(idOfLinkKey(key));
    if (entry) this.#entries.put(tx, [key, this.crawl], entry);
    else this.#entries.remove(tx, [key, this.crawl]);
  }

  #progressOf(tx: Transaction, known: FrontierEntry | undefined): Pick<FrontierEntry, "order" | "attempts"> {
    return { order: known?.order ?? this.#nextOrder(tx), attempts: known?.attempts ?? 0 };
  }

  #nextOrder(tx: Transaction): number {
    if (this.#lastOrder % ORDERS_RESERVED === 0) {
      tx.onRollback(() => (this.#lastOrder = 0));
      this.#lastOrder = this.#counters.get("frontier-orders", "reserved");
      this.#counters.add(tx, "frontier-orders", "reserved", ORDERS_RESERVED);
    }
    return ++this.#lastOrder;
  }

  /** The one place that changes an entry's state, so that queues, retries and counts always agree with it. */
  #replace(tx: Transaction, before: FrontierEntry | undefined, after: FrontierEntry | undefined): void {
    const key = linkKey((after ?? before)?.url ?? "");
    if (before?.status === "queued") this.#queues.remove(tx, before);
    if (before?.retryAt !== undefined) this.#retries.remove(tx, [this.crawl, before.retryAt, key]);
    if (after?.status === "queued") this.#queues.add(tx, after, key);
    if (after?.retryAt !== undefined) this.#retries.put(tx, [this.crawl, after.retryAt, key], true);
    if (before?.retryAt !== after?.retryAt) this.#nextRetry = undefined;
    this.#write(tx, key, after);

    const [left, entered] = [countedLane(before), countedLane(after)];
    if (left === entered) return;
    if (left) this.#sizes.add(tx, left, -1);
    if (entered) this.#sizes.add(tx, entered, 1);
  }
}

function countedLane(entry: FrontierEntry | undefined): string | undefined {
  return entry?.status === "done" ? undefined : entry?.lane;
}
