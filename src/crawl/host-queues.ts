import { hostOf } from "../core/url.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import { rootOf } from "./addresses.js";
import type { Turn } from "./job.js";
import type { FrontierEntry } from "./target.js";

type Rank = [negatedPriority: number, order: number];
type Queue = [crawl: string, lane: string, host: string];

/**
 * One priority queue on disk for each lane and host, and an index of their heads.
 * A host that must wait is passed over in one step, however many of its pages are queued.
 */
export class HostQueues {
  readonly #queues: Table<[...Queue, ...Rank], string>;
  readonly #heads: Table<[crawl: string, lane: string, ...Rank, host: string], true>;
  /** Spares most changes a cursor, which costs as much as ten look-ups. */
  readonly #headRanks: Table<Queue, Rank>;
  #last = { root: "none", host: "" };
  /** The head of the queue that was changed last. */
  #lastHead: { queue: Queue; rank: Rank | undefined } | undefined;
  /** For each lane, the first keys of its best host, until the next change. Slots become free many at a time. */
  readonly #ahead = new Map<string, { host: string; keys: string[] }>();
  #rollbacks = 0;

  constructor(
    private readonly database: Database,
    private readonly crawl: string,
  ) {
    this.#queues = database.table("frontier-queues");
    this.#heads = database.table("frontier-heads");
    this.#headRanks = database.table("frontier-head-ranks");
  }

  add(tx: Transaction, entry: FrontierEntry, key: string): void {
    const queue = this.#queueOf(entry);
    const rank = rankOf(entry);
    const head = this.#headBeforeChange(queue);
    this.#queues.put(tx, [...queue, ...rank], key);
    if (!head || compare(rank, head) < 0) this.#replaceHead(tx, queue, head, rank);
  }

  remove(tx: Transaction, entry: FrontierEntry): void {
    const queue = this.#queueOf(entry);
    const rank = rankOf(entry);
    const head = this.#headBeforeChange(queue);
    this.#queues.remove(tx, [...queue, ...rank]);
    if (!head || compare(rank, head) !== 0) return;
    this.#replaceHead(tx, queue, head, this.#queues.first({ prefix: queue })?.key.slice(3) as Rank | undefined);
  }

  /** The key of the lane's best entry whose host is open and that is not taken. */
  best(lane: string, turn: Turn): string | undefined {
    const isFree = (key: string): boolean => !turn.isTaken(key);
    if (turn.host !== undefined) return this.#frontOn(turn.host, lane, turn).find(isFree);
    this.#forgetRolledBack();
    const ahead = this.#ahead.get(lane);
    const next = ahead && turn.isOpen(ahead.host) ? ahead.keys.find(isFree) : undefined;
    if (next !== undefined) return next;

    let isBestHost = true;
    for (const [, , , , host] of this.#heads.keys({ prefix: [this.crawl, lane] })) {
      const keys = this.#frontOn(host, lane, turn);
      if (isBestHost) this.#ahead.set(lane, { host, keys });
      isBestHost = false;
      const key = keys.find(isFree);
      if (key !== undefined) return key;
    }
    return undefined;
  }

  /** The first keys of an open host, until more of them are free than taken. */
  #frontOn(host: string, lane: string, { isOpen, isTaken }: Turn): string[] {
    const keys: string[] = [];
    let taken = 0;
    for (const { value: key } of isOpen(host) ? this.#queues.entries({ prefix: [this.crawl, lane, host] }) : []) {
      keys.push(key);
      if (isTaken(key)) taken++;
      if (keys.length > 2 * taken) break;
    }
    return keys;
  }

  /** Up to `limit` keys from the fronts of the lane's best hosts, in equal parts. */
  front(lane: string, limit: number): string[] {
    const heads = [...this.#heads.keys({ prefix: [this.crawl, lane], limit: Math.ceil(Math.sqrt(limit)) })];
    const each = Math.floor(limit / heads.length);
    return heads.flatMap(([, , , , host]) => this.#queues.values({ prefix: [this.crawl, lane, host], limit: each }));
  }

  /** The key of the last entry of the lane's least promising host. */
  last(lane: string): string | undefined {
    const host = this.#heads.first({ prefix: [this.crawl, lane], reverse: true })?.key[4];
    return host && this.#queues.first({ prefix: [this.crawl, lane, host], reverse: true })?.value;
  }

  /** Up to `limit` keys of a lane, the worst of a host first: taking those leaves its head where it is. */
  some(lane: string, limit: number): string[] {
    return this.#queues.values({ prefix: [this.crawl, lane], reverse: true, limit });
  }

  holds(entry: FrontierEntry): boolean {
    return this.#queues.has([...this.#queueOf(entry), ...rankOf(entry)]);
  }

  #queueOf({ lane, url }: FrontierEntry): Queue {
    // A page's links mostly share its host, and parsing an address costs as much as storing it.
    if (!url.startsWith(this.#last.root)) this.#last = { root: rootOf(url), host: hostOf(url) };
    return [this.crawl, lane, this.#last.host];
  }

  #headBeforeChange(queue: Queue): Rank | undefined {
    this.#forgetRolledBack();
    if (this.#ahead.size > 0) this.#ahead.clear();
    const last = this.#lastHead;
    if (last?.queue[1] === queue[1] && last.queue[2] === queue[2]) return last.rank;
    this.#lastHead = { queue, rank: this.#headRanks.get(queue) };
    return this.#lastHead.rank;
  }

  #forgetRolledBack(): void {
    if (this.#rollbacks === this.database.rollbacks) return;
    this.#rollbacks = this.database.rollbacks;
    this.#lastHead = undefined;
    this.#ahead.clear();
  }

  #replaceHead(tx: Transaction, queue: Queue, before: Rank | undefined, after: Rank | undefined): void {
    const [crawl, lane, host] = queue;
    if (before) this.#heads.remove(tx, [crawl, lane, ...before, host]);
    this.#lastHead = { queue, rank: after };
    if (after) this.#heads.put(tx, [crawl, lane, ...after, host], true);
    if (after) this.#headRanks.put(tx, queue, after);
    else this.#headRanks.remove(tx, queue);
  }
}

function rankOf({ priority, order }: FrontierEntry): Rank {
  return [0 - priority, order];
}

function compare(a: Rank, b: Rank): number {
  return a[0] - b[0] || a[1] - b[1];
}
