import { digest } from "../core/hash.js";
import { type Clock, DAY } from "../core/time.js";
import { hostOf } from "../core/url.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import type { CrawlSettings } from "./settings.js";

/** After this many barren pages in a row, a pattern's other pages go to the back of the queue. */
const BARREN_UNTIL_SUSPECT = 8;
/** Enough for a calendar's twelve month names and then some. */
const SHAPES_REMEMBERED = 24;
const REST = DAY;

interface Account {
  barren: number;
  lastVisit: number;
  shapes: string[];
}

export type TrapState = "sound" | "suspect" | "pattern-budget" | "host-budget";

/**
 * Addresses that differ only in their numbers, ids, last step and parameter values share a pattern.
 * Depth is capped, because a relative link that loops adds a step each time.
 */
function urlPattern(url: string): string {
  const { host, pathname, searchParams } = new URL(url);
  const steps = pathname.split("/").filter(Boolean);
  const folders = steps.slice(0, -1).slice(0, 3);
  const parameters = searchParams.size > 0 ? `${steps.at(-1) ?? ""}?` : "*";
  return [host, ...[...folders, parameters].map((step) => (/\d/.test(step) ? "#" : step))].join("/");
}

function accountsOf(database: Database): Table<[crawl: string, name: string], Account> {
  return database.table("trap-budgets");
}

/** Forgets the accounts, of all crawls, that have had no visit since that time. */
export function expireTrapAccounts(tx: Transaction, database: Database, before: number): void {
  const accounts = accountsOf(database);
  for (const { key, value } of accounts.scan()) if (value.lastVisit < before) accounts.remove(tx, key);
}

/** Counts the pages in a row that brought nothing new, by host and by URL pattern. A fruitful page clears both. */
export class TrapBudgets {
  readonly #accounts: ReturnType<typeof accountsOf>;

  constructor(
    database: Database,
    private readonly crawl: string,
    private readonly settings: CrawlSettings,
    private readonly clock: Clock,
  ) {
    this.#accounts = accountsOf(database);
  }

  standingOf(url: string): TrapState {
    if (this.#accountOf(hostOf(url)).barren >= this.settings.hostBudget) return "host-budget";
    const { barren } = this.#accountOf(urlPattern(url));
    if (barren >= this.settings.patternBudget) return "pattern-budget";
    return barren >= BARREN_UNTIL_SUSPECT ? "suspect" : "sound";
  }

  /** `shape` is that of the page's text, and unset where the page was empty or a copy. */
  recordPage(tx: Transaction, url: string, shape: string | undefined): void {
    const [pattern, host] = [urlPattern(url), hostOf(url)];
    const [ofPattern, ofHost] = [this.#accountOf(pattern), this.#accountOf(host)];
    const isFruitful = shape !== undefined && !ofPattern.shapes.includes(shape);
    const shapes = isFruitful ? [...ofPattern.shapes, shape].slice(-SHAPES_REMEMBERED) : ofPattern.shapes;
    this.#record(tx, pattern, isFruitful ? 0 : ofPattern.barren + 1, shapes);
    if (!isFruitful || ofHost.barren > 0) this.#record(tx, host, isFruitful ? 0 : ofHost.barren + 1, []);
  }

  #record(tx: Transaction, name: string, barren: number, shapes: string[]): void {
    this.#accounts.put(tx, [this.crawl, digest(name)], { barren, lastVisit: this.clock(), shapes });
  }

  #accountOf(name: string): Account {
    const account = this.#accounts.get([this.crawl, digest(name)]);
    return account && this.clock() - account.lastVisit < REST ? account : { barren: 0, lastVisit: 0, shapes: [] };
  }
}
