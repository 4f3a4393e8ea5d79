import type { Corpus } from "../corpus/corpus.js";
import type { Part } from "../corpus/retention/part.js";
import type { Transaction } from "../store/transaction.js";
import { linkKey } from "../text/link-key.js";
import { Frontier, WATCH_CRAWL } from "./frontier.js";
import { type EntryKey, FrontierEntries } from "./frontier-entries.js";
import { type FrontierEntry, isFollowed } from "./target.js";
import { expireTrapAccounts } from "./trap-budgets.js";

const STEP = 1000;

/** What retention and `verify` ask of the link database and the frontiers. */
export class CrawlUpkeep implements Part {
  readonly #entries: FrontierEntries;
  /** Where the next step of `expire` begins. */
  #next: EntryKey | undefined;

  constructor(private readonly corpus: Corpus) {
    this.#entries = new FrontierEntries(corpus.database);
  }

  /** The document's addresses stay known as removed, which keeps it from being fetched again. */
  forget(tx: Transaction, document: number): void {
    const { links, documents } = this.corpus;
    const stored = documents.get(document);
    links.forget(tx, document);
    for (const url of stored ? [stored.url, ...stored.aliases] : []) {
      const visits = [...this.#entries.within({ prefix: [linkKey(url)] })];
      for (const { key, entry } of visits) if (entry.status === "done") this.#entries.remove(tx, key);
    }
  }

  expire(tx: Transaction, before: number): boolean {
    const step = [...this.#entries.within({ start: this.#next, limit: STEP + 1 })];
    this.#next = step[STEP]?.key;
    for (const { key, entry } of step.slice(0, STEP))
      if (this.#isSpent(key, entry, before)) this.#entries.remove(tx, key);
    if (!this.#next) expireTrapAccounts(tx, this.corpus.database, before);
    return this.#next !== undefined;
  }

  *verify(isStored: (document: number) => boolean): Iterable<string> {
    yield* this.corpus.links.verify(isStored);
    yield* Frontier.verify(this.corpus.database);
  }

  /** What a source lists is remembered for good, or its next poll would take it for news. */
  #isSpent([, crawl]: EntryKey, { url, status, origin, result }: FrontierEntry, before: number): boolean {
    if (status !== "done" || (result?.time ?? 0) >= before) return false;
    const mayBeForgotten = crawl !== WATCH_CRAWL || isFollowed(origin) || origin.kind === "searched";
    return mayBeForgotten && this.corpus.documents.find(url) === undefined;
  }
}
