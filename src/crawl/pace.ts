import { SECOND } from "../core/time.js";
import type { Turn } from "./job.js";

/** The larger its budget, the less a crawl loses by a few pages that it chose too early. */
const PAGES_FOR_A_SLOT = { most: 16, least: 4 };
const SMALL_BUDGET = 500;
/** A slow server must not hold up a crawl that has few slots. */
const PATIENCE = 2 * SECOND;

/**
 * Lets a crawl follow more links at once as it goes. Links that are taken together cannot learn from each other,
 * and at the start one page may change all that is known.
 */
export class Pace {
  readonly #startedAt = new Map<string, number>();
  readonly #pagesForASlot: number;
  #pages = 0;

  constructor(maxPages: number) {
    const { most, least } = PAGES_FOR_A_SLOT;
    this.#pagesForASlot = Math.min(most, Math.max(least, (most * SMALL_BUDGET) / maxPages));
  }

  hasRoom(turn: Turn): boolean {
    const awaited = [...this.#startedAt.values()].filter((time) => time + PATIENCE > turn.now);
    if (awaited.length <= this.#pages / this.#pagesForASlot) return true;
    turn.wakeAt(Math.min(...awaited) + PATIENCE);
    return false;
  }

  start(key: string, now: number): void {
    this.#startedAt.set(key, now);
  }

  end(key: string): void {
    this.#startedAt.delete(key);
    this.#pages++;
  }
}
