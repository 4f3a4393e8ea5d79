import { digest } from "../core/hash.js";
import { SECOND } from "../core/time.js";
import { withoutCredentials } from "../core/url.js";
import type { StoredDocument } from "../corpus/document-store.js";
import { isDocument, type Outcome } from "../corpus/outcome.js";
import type { Fetcher } from "../net/fetcher.js";
import { topicSettings } from "../stages/topic-settings.js";
import type { Transaction } from "../store/transaction.js";
import type { AnalysedDocument } from "../text/analyse.js";
import { Crawl } from "./crawl.js";
import type { CrawlDeps } from "./deps.js";
import { CROSSREF_CRAWL } from "./frontier.js";
import { ItemQueue } from "./item-queue.js";
import type { Job } from "./job.js";
import type { Idle } from "./scheduler.js";
import { seedTarget } from "./seeds.js";
import { queueKnownSources } from "./sources/known-sources.js";
import { studyPage } from "./study-page.js";
import { Walk } from "./walk.js";
import type { Work, WorkRequest } from "./work.js";

/** Finds have dried up after this many pages in a row without one. */
const DRY_PAGES = 40;

/** The names of each run's cross-references. Two of one item would share a frontier, so the second waits. */
const underWay = new WeakMap<CrawlDeps, Set<string>>();

interface CrossrefOptions {
  url: string;
  /** The item itself is not counted. */
  maxPages: number;
  /** Whether a page reports the same thing. Asked once every stage has seen it. */
  isFind(document: number): boolean;
}

/**
 * SemXDM's cross-reference query: reads an item, then crawls with it as the topic, from its links, the known sources
 * and the search provider. If the item cannot be had or has no text, the only outcome is a problem at its address.
 */
export function crossrefWork(options: CrossrefOptions): WorkRequest {
  return (crawl, fetcher) => new Crossref(options, crawl, fetcher);
}

class Crossref implements Work {
  readonly #crawl: Crawl;
  readonly #item: ItemQueue;
  readonly #others: Set<string>;
  #hasBegun = false;
  #walk: Walk | undefined;
  #dryPages = 0;

  constructor(
    private readonly options: CrossrefOptions,
    deps: CrawlDeps,
    fetcher: Fetcher,
  ) {
    this.#others = underWay.get(deps) ?? new Set();
    underWay.set(deps, this.#others);
    const url = withoutCredentials(options.url);
    const settings = { ...topicSettings.parse({ query: "item" }), query: "", examples: [url] };
    const topic = deps.topicOf("cross-reference", settings);
    this.#crawl = new Crawl(`${CROSSREF_CRAWL}:${digest(url)}`, [topic], deps, fetcher);
    if (!url.startsWith("file:")) this.#crawl.trust(options.url);
    this.#item = new ItemQueue(this.#crawl, url, (tx, document, page) => this.#setOut(tx, url, document, page));
  }

  next(): Job | Idle | undefined {
    const { name, clock } = this.#crawl;
    if (!this.#hasBegun && this.#others.has(name)) return { kind: "idle", until: clock() + SECOND / 4 };
    this.#hasBegun = true;
    this.#others.add(name);
    return this.#item.isOver ? this.#walk?.next() : this.#item.next();
  }

  release(job: Job, outcomes: Outcome[]): void {
    if (!this.#item.isOver) {
      this.#item.release();
      return;
    }
    this.#walk?.release(job, outcomes);
    for (const page of outcomes.filter(isDocument))
      this.#dryPages = this.options.isFind(page.document) ? 0 : this.#dryPages + 1;
    if (this.#dryPages >= DRY_PAGES) this.#walk?.stop();
  }

  /** Nobody goes on with this crawl, so only its visits are kept, for `explain`. */
  close(): void {
    if (!this.#hasBegun) return;
    const { frontier, guide, name } = this.#crawl;
    this.#others.delete(name);
    this.#crawl.corpus.database.write((tx) => {
      frontier.dropUnvisited(tx);
      guide.discard(tx);
    });
  }

  #setOut(tx: Transaction, url: string, document: StoredDocument, page: AnalysedDocument): void {
    const crawl = this.#crawl;
    const target = seedTarget(url);
    crawl.frontier.dropUnvisited(tx);
    crawl.frontier.finish(tx, target, { state: "fetched", reason: "query", time: crawl.clock() });
    studyPage(tx, crawl, target, document, page);
    queueKnownSources(tx, crawl);
    // A walk opens a transaction as it begins.
    tx.afterCommit(() => {
      this.#walk = new Walk(crawl, { maxPages: this.options.maxPages });
    });
  }
}
