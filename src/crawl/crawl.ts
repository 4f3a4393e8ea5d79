import type { Logger } from "../core/logger.js";
import { detached } from "../core/text.js";
import type { Clock } from "../core/time.js";
import { siteOf } from "../core/url.js";
import type { Corpus } from "../corpus/corpus.js";
import { type ProblemOutcome, recordProblem } from "../corpus/outcome.js";
import type { Fetcher } from "../net/fetcher.js";
import type { FetchOutcome, FetchRequest } from "../net/outcome.js";
import type { Topic } from "../stages/relevance/topic.js";
import { DailyAllowance } from "../store/daily-allowance.js";
import type { Transaction } from "../store/transaction.js";
import { rootOf } from "./addresses.js";
import type { CrawlConfig, CrawlDeps } from "./deps.js";
import { CROSSREF_CRAWL, Frontier, WATCH_CRAWL } from "./frontier.js";
import { Menus } from "./menus.js";
import { Guide } from "./priority/guide.js";
import { EntryLedger } from "./sources/entry-ledger.js";
import { EntryMemory } from "./sources/entry-memory.js";
import { FeedAdoption } from "./sources/feed-adoption.js";
import type { Source } from "./sources/source.js";
import { SourceTable } from "./sources/source-table.js";
import type { Target } from "./target.js";
import { TrapBudgets } from "./trap-budgets.js";

/** A page with fewer words may be a "coming soon". */
const PLACEHOLDER_WORDS = 20;
const ROOTS_REMEMBERED = 2000;

/** One walk of the web, endless for `watch` and of a set length for `crawl`: its frontier, its scope, its budgets. */
export class Crawl {
  readonly corpus: Corpus;
  readonly settings: CrawlConfig;
  readonly clock: Clock;
  readonly logger: Logger;
  readonly classify: CrawlDeps["classify"];
  readonly changesAList: CrawlDeps["changesAList"];
  readonly sources: SourceTable;
  readonly ledger: EntryLedger;
  readonly entryMemory: EntryMemory;
  readonly frontier: Frontier;
  readonly traps: TrapBudgets;
  readonly guide: Guide;
  readonly menus = new Menus();
  /** Only `watch` adopts feeds. */
  readonly adoption: FeedAdoption | undefined;
  /** Links followed today, by lane. Only `watch` keeps to it. */
  readonly linkAllowance: DailyAllowance;
  readonly #namedSites = new Set<string>();
  /** The site of each root lately met. Links share a few roots, and finding a site costs more than scoring a link. */
  readonly #sites = new Map<string, string>();

  constructor(
    readonly name: string,
    readonly topics: Topic[],
    deps: CrawlDeps,
    readonly fetcher: Fetcher,
  ) {
    const { corpus, settings, clock, logger, classify } = deps;
    [this.corpus, this.settings, this.clock, this.logger, this.classify] = [corpus, settings, clock, logger, classify];
    this.changesAList = deps.changesAList;
    this.sources = new SourceTable(corpus.database);
    this.ledger = new EntryLedger(corpus.database);
    this.entryMemory = new EntryMemory(corpus.database);
    this.frontier = new Frontier(corpus.database, name);
    this.traps = new TrapBudgets(corpus.database, name, settings.crawl, clock);
    this.guide = new Guide(name, topics, deps);
    this.linkAllowance = new DailyAllowance(corpus.database, "links", settings.crawl.pagesPerDay);
    this.adoption = this.isWatch ? new FeedAdoption(this, topics, (url) => this.inScope(url)) : undefined;
  }

  get isWatch(): boolean {
    return this.name === WATCH_CRAWL;
  }

  /** A crawl reports every page that it comes to. The others look only for what the store lacks. */
  get skipsStored(): boolean {
    return this.isWatch || this.name.startsWith(CROSSREF_CRAWL);
  }

  /** The user named this address: its site is in scope, and its host may be private. */
  trust(url: string): void {
    this.#namedSites.add(siteOf(url));
    this.fetcher.trust(url);
  }

  /** The feeds in the user's OPML list are in scope. Only a list on the user's own disk can name private hosts. */
  admit({ url, parent, isWanted }: Source): void {
    if (parent?.startsWith("file:")) this.trust(url);
    else if (isWanted && parent && this.sources.get(parent)?.kind === "opml") this.#namedSites.add(siteOf(url));
  }

  inScope(url: string): boolean {
    if (this.settings.fetch.scope === "web") return true;
    const root = rootOf(url);
    const site = this.#sites.get(root) ?? siteOf(root);
    if (this.#sites.size >= ROOTS_REMEMBERED) this.#sites.clear();
    if (!this.#sites.has(root)) this.#sites.set(detached(root), site);
    return this.#namedSites.has(site);
  }

  async fetch(request: Omit<FetchRequest, "inScope">, signal: AbortSignal): Promise<FetchOutcome> {
    if (!this.inScope(request.url))
      return { kind: "refused", reason: "out-of-scope", message: "it is outside the named sites" };
    return this.fetcher.fetch({ ...request, inScope: (target) => this.inScope(target) }, signal);
  }

  /** Whether the store has the page itself, and neither a summary nor the placeholder that came before it. */
  holdsPage(url: string): boolean {
    const { documents, journal } = this.corpus;
    const revision = journal.get(documents.find(url)?.revision ?? 0);
    return revision !== undefined && !revision.standIn && revision.words >= PLACEHOLDER_WORDS;
  }

  /** Queues a link that is in scope and new to the frontier. In a topic's share that is full, it can only take a worse one's place. */
  queueLink(tx: Transaction, link: Target): void {
    const { frontier, topics, corpus, settings } = this;
    const hasRoom =
      frontier.sizeOf(link.lane) < settings.crawl.maxQueued / topics.length ||
      frontier.makeRoom(tx, link.lane, link.priority);
    if (hasRoom) frontier.add(tx, link);
    else corpus.counters.add(tx, "links", "frontier-full");
  }

  /** Closes a page's frontier entry without reading it. */
  skip(tx: Transaction, target: Target, reason: string, message: string): ProblemOutcome {
    this.frontier.finish(tx, target, { state: "skipped", reason, message, time: this.clock() });
    return recordProblem(tx, this, { kind: "skipped", where: target.url, reason, message });
  }
}
