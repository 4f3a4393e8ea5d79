import { MINUTE } from "../core/time.js";
import { isDocument, type Outcome } from "../corpus/outcome.js";
import { SearchProvider } from "../net/search/provider.js";
import type { Connectivity } from "./connectivity.js";
import type { Crawl } from "./crawl.js";
import { CROSSREF_CRAWL } from "./frontier.js";
import type { Job, JobQueue } from "./job.js";
import { Pace } from "./pace.js";
import { type Idle, Scheduler } from "./scheduler.js";
import { queueExamples } from "./seeds.js";
import { Slots } from "./slots.js";
import { SearchQueue } from "./sources/search-queue.js";
import { VisitQueue } from "./visit-queue.js";
import { BUSY, type Work } from "./work.js";

/** Somebody waits for a crawl, so it ends rather than sit out a longer pause. What is left stays queued. */
const LONGEST_CRAWL_PAUSE = 2 * MINUTE;
/** Slow backlogs must not fill every slot of a `watch`. */
const BACKGROUND_SHARE = 0.75;

export interface WalkOptions {
  /** What is asked for again and again, beside the frontier's pages. */
  polls?: JobQueue[];
  /** What takes turns with the backlog and the links. */
  background?: JobQueue[];
  connectivity?: Connectivity;
  maxPages?: number;
}

/** A crawl at work: its polls, searches and pages, for ever or until it has its pages. */
export class Walk implements Work {
  readonly #scheduler: Scheduler;
  readonly #pace: Pace | undefined;
  readonly #connectivity: Connectivity | undefined;
  readonly #slots: Slots;
  #pagesLeft: number;

  constructor(
    private readonly crawl: Crawl,
    { polls = [], background = [], connectivity, maxPages = Number.POSITIVE_INFINITY }: WalkOptions,
  ) {
    // A cross-reference has read its one example before it walks.
    if (!crawl.name.startsWith(CROSSREF_CRAWL)) crawl.corpus.database.write((tx) => queueExamples(tx, crawl));
    const { fetcher, isWatch, settings, clock } = crawl;
    const provider = SearchProvider.of(settings, fetcher, clock);
    const searches = provider ? [new SearchQueue(crawl, provider)] : [];
    this.#pagesLeft = maxPages;
    this.#pace = isWatch || settings.crawl.strategy === "breadth-first" ? undefined : new Pace(maxPages);
    const visits = new VisitQueue(crawl, this.#pace);
    const queues = {
      polls: [...polls, ...searches],
      fresh: visits.fresh,
      background: [visits.others, ...background],
    };
    const { concurrency } = settings.fetch;
    this.#slots = new Slots(concurrency);
    const backgroundSlots = isWatch ? Math.ceil(concurrency * BACKGROUND_SHARE) : this.#slots.capacity;
    this.#scheduler = new Scheduler(queues, backgroundSlots, (host) => fetcher.readyAt(host), clock);
    this.#connectivity = connectivity;
  }

  next(): Job | Idle | undefined {
    const { isWatch } = this.crawl;
    if (this.#pagesLeft <= 0) return this.#slots.taken === 0 ? undefined : BUSY;
    if (!this.#slots.hasRoom || this.#slots.taken >= this.#pagesLeft) return BUSY;
    const job = this.#scheduler.next();
    if (job.kind === "idle") {
      const isOver = !isWatch && this.#slots.taken === 0 && job.until > this.crawl.clock() + LONGEST_CRAWL_PAUSE;
      return isOver ? undefined : job;
    }
    return this.#slots.take(this.#connectivity?.observed(job) ?? job);
  }

  release(job: Job, outcomes: Outcome[]): void {
    this.#scheduler.release(job);
    this.#pace?.end(job.key);
    this.#slots.release(job);
    this.#pagesLeft -= outcomes.filter(isDocument).length;
  }

  /** No more jobs start. Those under way are still committed. */
  stop(): void {
    this.#pagesLeft = 0;
  }

  close(): void {
    const { corpus, guide, frontier } = this.crawl;
    corpus.database.write((tx) => {
      guide.save(tx);
      frontier.writeHeldVotes(tx);
    });
  }
}
