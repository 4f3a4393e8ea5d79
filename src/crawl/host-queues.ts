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

  constructor(
    database: Database,
    private readonly crawl: string,
  ) {
    this.#queues = database.table("frontier-queues");
    this.#heads = database.table("frontier-heads");
    this.#headRanks = database.table("frontier-head-ranks");
  }

  add(tx: Transaction, entry: FrontierEntry, key: string): void {
    const queue = this.#queueOf(entry);
    const rank = rankOf(entry);
    const head = this.#headRanks.get(queue);
    this.#queues.put(tx, [...queue, ...rank], key);
    if (!head || compare(rank, head) < 0) this.#replaceHead(tx, queue, head, rank);
  }

  remove(tx: Transaction, entry: FrontierEntry): void {
    const queue = this.#queueOf(entry);
    const rank = rankOf(entry);
    const head = this.#headRanks.get(queue);
    this.#queues.remove(tx, [...queue, ...rank]);
    if (!head || compare(rank, head) !== 0) return;
    this.#replaceHead(tx, queue, head, this.#queues.first({ prefix: queue })?.key.slice(3) as Rank | undefined);
  }

  /** The key of the lane's best entry whose host is open and that is not taken. */
  best(lane: string, turn: Turn): string | undefined {
    if (turn.host !== undefined) return this.#bestOn(turn.host, lane, turn);
    for (const [, , , , host] of this.#heads.keys({ prefix: [this.crawl, lane] })) {
      const key = this.#bestOn(host, lane, turn);
      if (key !== undefined) return key;
    }
    return undefined;
  }

  #bestOn(host: string, lane: string, { isOpen, isTaken }: Turn): string | undefined {
    if (!isOpen(host)) return undefined;
    for (const { value: key } of this.#queues.entries({ prefix: [this.crawl, lane, host] })) {
      if (!isTaken(key)) return key;
    }
    return undefined;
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

  #replaceHead(tx: Transaction, queue: Queue, before: Rank | undefined, after: Rank | undefined): void {
    const [crawl, lane, host] = queue;
    if (before) this.#heads.remove(tx, [crawl, lane, ...before, host]);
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
