import { SECOND } from "../core/time.js";
import { hostOf } from "../core/url.js";
import type { Turn } from "./job.js";

/** With more than this overdue, reading the schedule for every request would cost more than the requests. */
const SHORT_BACKLOG = 32;
/** A longer backlog is kept at hand for longer, so that reading it takes a small share of the time at any length. */
const KEPT_FOR = { least: SECOND, each: 0.5 };

/** Addresses with a time each, as the store has them. */
export interface Schedule {
  /** The longest overdue first. */
  entries(): Iterable<{ url: string; dueAt: number }>;
  dueAtOf(url: string): number | undefined;
  /** That of the job which would fetch it. */
  keyOf(url: string): string;
}

/** What is due on a schedule, by host: a host that must wait is passed over in one step, however much of it is due. */
export class DueList {
  #urlsByHost = new Map<string, Set<string>>();
  #size = 0;
  #readAt = 0;
  #keptUntil = 0;
  #nextDueAt = Number.POSITIVE_INFINITY;

  constructor(private readonly schedule: Schedule) {}

  /** An address that may be fetched now, from the open host that has waited longest. */
  take(turn: Turn): string | undefined {
    const isKept = this.#size > SHORT_BACKLOG && turn.now >= this.#readAt && turn.now < this.#keptUntil;
    if (!isKept) this.#read(turn);
    turn.wakeAt(isKept ? this.#keptUntil : this.#nextDueAt);
    for (const [host, urls] of this.#urlsByHost) {
      const url = turn.isOpen(host) ? this.#takeFrom(urls, turn) : undefined;
      if (url !== undefined || urls.size === 0) this.#urlsByHost.delete(host);
      if (url === undefined) continue;
      // Its host must now wait, and at the front it would be asked again for every other address.
      if (urls.size > 0) this.#urlsByHost.set(host, urls);
      return url;
    }
    return undefined;
  }

  #takeFrom(urls: Set<string>, turn: Turn): string | undefined {
    for (const url of urls) {
      if (turn.isTaken(this.schedule.keyOf(url))) continue;
      urls.delete(url);
      this.#size--;
      // It may have been put off or removed since the schedule was read.
      if ((this.schedule.dueAtOf(url) ?? Number.POSITIVE_INFINITY) <= turn.now) return url;
    }
    return undefined;
  }

  #read({ now, isTaken }: Turn): void {
    this.#urlsByHost = new Map();
    this.#size = 0;
    this.#nextDueAt = Number.POSITIVE_INFINITY;
    for (const { url, dueAt } of this.schedule.entries()) {
      if (dueAt > now) {
        this.#nextDueAt = dueAt;
        break;
      }
      if (isTaken(this.schedule.keyOf(url))) continue;
      const host = hostOf(url);
      this.#urlsByHost.set(host, (this.#urlsByHost.get(host) ?? new Set<string>()).add(url));
      this.#size++;
    }
    this.#readAt = now;
    this.#keptUntil = now + Math.max(KEPT_FOR.least, KEPT_FOR.each * this.#size);
  }
}
