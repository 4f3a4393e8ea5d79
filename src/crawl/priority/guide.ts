import { LRUCache } from "lru-cache";
import { digest } from "../../core/hash.js";
import type { Topic } from "../../stages/relevance/topic.js";
import type { LongValues } from "../../store/long-values.js";
import type { Transaction } from "../../store/transaction.js";
import type { ListingEntry } from "../../text/listings/listing.js";
import { wordsInUrl } from "../../text/packed-links.js";
import { wordKeys } from "../../text/terms/analyse-text.js";
import type { CrawlDeps } from "../deps.js";
import type { WebGraph } from "./context-graph.js";
import { cuesOfTopic } from "./cues.js";
import { type PageScore, type SavedFocus, TopicModel, type Visited } from "./focus.js";
import { itemOf, type StudiedPage } from "./studied-page.js";

/** A kill or a rollback loses what was learned from at most this many pages. */
const PAGES_BETWEEN_SAVES = 500;
/** Topics take turns at learning from the pages that they neither chose nor match, so that many cost little more than few. */
const ONLOOKERS = 4;
const ITEMS_REMEMBERED = 2000;

/** SemXDM's Priority module: what one crawl has learned of where its topics are. */
export class Guide {
  readonly #saved: LongValues<[crawl: string, topic: string], SavedFocus & { definition: string }>;
  /** A relevant page moves up those that link to it, which are mostly recent, and costly to read from the store. */
  readonly #items = new LRUCache<number, StudiedPage>({ max: ITEMS_REMEMBERED });
  #focuses: TopicModel[] | undefined;
  #pages = 0;

  constructor(
    private readonly crawl: string,
    private readonly topics: Topic[],
    private readonly deps: Pick<CrawlDeps, "corpus" | "settings" | "ontology" | "lists" | "topicIndex">,
  ) {
    this.#saved = deps.corpus.database.longValues("focuses");
  }

  get focuses(): TopicModel[] {
    this.#focuses ??= this.topics.map((topic) => {
      const saved = this.#saved.get([this.crawl, topic.name]);
      // What was learned under other words would lead the wrong way.
      const isCurrent = saved?.definition === definitionOf(topic);
      return new TopicModel(
        topic,
        this.deps.settings.crawl,
        cuesOfTopic(topic, this.deps),
        webGraphOf(this.deps, this.#items),
        this.topics.length,
        isCurrent ? saved : undefined,
      );
    });
    return this.#focuses;
  }

  /** Tells what the title and address of a source's entry promise, from 0 to 1. One is good for a whole listing. */
  promises(): (entry: ListingEntry) => number {
    let coverages: ((keys: string[]) => number)[] | undefined;
    return ({ url, title = "" }): number => {
      coverages ??= this.focuses.map(({ topic }) => topic.coverageIn("en"));
      const keys = [...wordKeys(title, "en"), ...wordKeys(wordsInUrl(url), "en")];
      return coverages.reduce((best, coverageOf) => Math.max(best, coverageOf(keys)), 0);
    };
  }

  /** Each topic judges a stored page and learns from it. */
  study(tx: Transaction, page: Omit<Visited, "item">): PageScore[] {
    if (this.focuses.length === 0) return [];
    // The models know pages by their ids, which a rollback gives to other pages.
    tx.onRollback(() => {
      this.#focuses = undefined;
      this.#items.clear();
    });
    const item = itemOf(this.deps, page.revision);
    this.#items.set(item.document, item);
    const isSampled = (at: number): boolean => (at + page.revision.revision) % this.focuses.length < ONLOOKERS;
    const isForeign = this.deps.topicIndex.foreignTo(page.revision);
    const verdicts = this.focuses.map((focus, at) =>
      isSampled(at) || !isForeign(focus.topic) || page.target.lane === focus.lane
        ? focus.study({ ...page, item }, isSampled(at))
        : focus.passOver(page.revision),
    );
    this.#pages++;
    // One topic after another: all at once would be a long pause, and a commit of many megabytes.
    const stride = Math.ceil(PAGES_BETWEEN_SAVES / this.focuses.length);
    for (const [at, focus] of this.focuses.entries()) {
      if ((this.#pages + at * stride) % PAGES_BETWEEN_SAVES === 0) this.#save(tx, focus);
    }
    return verdicts;
  }

  save(tx: Transaction): void {
    if (this.#pages > 0) for (const focus of this.focuses) this.#save(tx, focus);
  }

  /** Frees the store of what was learned. */
  discard(tx: Transaction): void {
    for (const { topic } of this.focuses) this.#saved.remove(tx, [this.crawl, topic.name]);
  }

  #save(tx: Transaction, focus: TopicModel): void {
    this.#saved.put(tx, [this.crawl, focus.topic.name], { ...focus.save(), definition: definitionOf(focus.topic) });
  }
}

/** The same for topics that ask for the same thing, whatever their names. */
export function definitionOf({ settings }: Topic): string {
  return digest([settings.query, ...settings.examples].join("\n"));
}

function webGraphOf(
  deps: Pick<CrawlDeps, "corpus" | "ontology" | "settings">,
  items: LRUCache<number, StudiedPage>,
): WebGraph {
  const { corpus } = deps;
  const { documents, links } = corpus;
  return {
    parentsOf(document): number[] {
      const stored = documents.get(document);
      return stored ? links.inlinksOf(stored.url, ...stored.aliases) : [];
    },
    itemOf(document): StudiedPage | undefined {
      const stored = documents.get(document);
      return stored && (items.get(document) ?? itemOf(deps, corpus.current(stored)));
    },
  };
}
