import { LRUCache } from "lru-cache";
import { type Clock, SECOND } from "../core/time.js";
import { hostOf } from "../core/url.js";
import type { Job, JobQueue, Turn } from "./job.js";

/** A host may be busy with another crawl's request, so having none under way does not mean that all is done. */
const BUSY_HOST_RETRY = SECOND;
/** After this many polls in a row, one page of the host goes next, or polls that are always due would starve them. */
const POLLS_IN_A_ROW = 3;

/** Nothing can start now. Ask again at that time, or when a slot or a host has become free. */
export interface Idle {
  kind: "idle";
  until: number;
}

export interface JobQueues {
  /** These and the fresh entries take turns. */
  polls: JobQueue[];
  fresh: JobQueue;
  /** Backlogs, links, and second looks at old pages. */
  background: JobQueue[];
}

/** Picks the next request, news first. It only ever picks one whose host is open, so no slot is held while a host waits. */
export class Scheduler {
  readonly #news: JobQueue[];
  readonly #taken = new Set<string>();
  readonly #inBackground = new Set<string>();
  readonly #pollsInARow = new LRUCache<string, number>({ max: 10_000 });
  /** Hosts whose next request is for a page, if they have one waiting, and the time before which each cannot be open. */
  readonly #owed = new Map<string, number>();

  constructor(
    private readonly queues: JobQueues,
    /** How many jobs of the background may be under way. The other slots are kept free for news. */
    private readonly backgroundSlots: number,
    private readonly readyAt: (host: string) => number,
    private readonly clock: Clock,
  ) {
    this.#news = [...queues.polls, queues.fresh];
  }

  next(): Job | Idle {
    const idle: Idle = { kind: "idle", until: Number.POSITIVE_INFINITY };
    const turn = this.#turn(idle);
    const job = this.#nextOwed(turn) ?? inTurn(this.#news, turn) ?? this.#nextInBackground(turn);
    if (!job) return idle;
    this.#taken.add(job.key);
    const host = hostOf(job.url);
    const polls = job.kind === "poll" ? (this.#pollsInARow.get(host) ?? 0) + 1 : 0;
    if (polls === POLLS_IN_A_ROW) this.#owed.set(host, 0);
    this.#pollsInARow.set(host, polls % POLLS_IN_A_ROW);
    return job;
  }

  /** The job's outcome is committed. */
  release(job: Job): void {
    this.#taken.delete(job.key);
    this.#inBackground.delete(job.key);
  }

  #nextOwed(turn: Turn): Job | undefined {
    for (const [host, closedUntil] of this.#owed) {
      if (closedUntil > turn.now) continue;
      const readyAt = this.readyAt(host);
      if (Number.isFinite(readyAt)) this.#owed.set(host, readyAt);
      if (readyAt > turn.now) continue;
      this.#owed.delete(host);
      const onHost = { ...turn, host, isOpen: (other: string): boolean => other === host };
      const job = this.queues.fresh.next(onHost) ?? this.#nextInBackground(onHost);
      if (job) return job;
    }
    return undefined;
  }

  #nextInBackground(turn: Turn): Job | undefined {
    const job = this.#inBackground.size < this.backgroundSlots ? inTurn(this.queues.background, turn) : undefined;
    if (job) this.#inBackground.add(job.key);
    return job;
  }

  #turn(idle: Idle): Turn {
    const now = this.clock();
    const wakeAt = (time: number): void => {
      idle.until = Math.min(idle.until, time);
    };
    const isOpen = (host: string): boolean => {
      const readyAt = this.readyAt(host);
      if (readyAt > now) wakeAt(Number.isFinite(readyAt) ? readyAt : now + BUSY_HOST_RETRY);
      return readyAt <= now;
    };
    return { now, wakeAt, isOpen, isTaken: (key) => this.#taken.has(key) };
  }
}

/** The first job that any of the queues has. The one that gave it goes to the back. */
function inTurn(queues: JobQueue[], turn: Turn): Job | undefined {
  for (const [place, queue] of queues.entries()) {
    const job = queue.next(turn);
    if (!job) continue;
    queues.push(...queues.splice(place, 1));
    return job;
  }
  return undefined;
}
