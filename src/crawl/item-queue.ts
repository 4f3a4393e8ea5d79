import { MINUTE } from "../core/time.js";
import type { StoredDocument } from "../corpus/document-store.js";
import { type Outcome, recordProblem } from "../corpus/outcome.js";
import { recordDocument } from "../corpus/record-document.js";
import type { Fetched, FetchOutcome } from "../net/outcome.js";
import type { Transaction } from "../store/transaction.js";
import type { AnalysedDocument, Analysis } from "../text/analyse.js";
import { NO_LINKS } from "../text/packed-links.js";
import { addressesOf } from "./addresses.js";
import type { Crawl } from "./crawl.js";
import { type Answer, contentOf, type Job } from "./job.js";
import type { Idle } from "./scheduler.js";
import { BUSY } from "./work.js";

const LONGEST_WAIT = MINUTE;

/** Reads one item with its links: from the store if it is there, or else from the web, and stores it. */
export class ItemQueue {
  #isTaken = false;
  #isRecorded = false;
  #deferredUntil = 0;

  constructor(
    private readonly crawl: Crawl,
    private readonly url: string,
    private readonly onRead: (tx: Transaction, document: StoredDocument, page: AnalysedDocument) => void,
  ) {}

  get isOver(): boolean {
    return this.#isRecorded && !this.#isTaken;
  }

  next(): Job | Idle {
    const { corpus, clock } = this.crawl;
    if (this.#isTaken) return BUSY;
    if (this.#deferredUntil > clock()) return { kind: "idle", until: this.#deferredUntil };
    this.#isTaken = true;
    const stored = corpus.documents.find(this.url);
    return {
      kind: "visit",
      key: this.url,
      url: this.url,
      fetch: async (signal) => (stored ? this.#asFetched(stored) : this.#fetch(signal)),
      taskOf: (answer) => (answer.kind === "fetched" ? { content: contentOf(answer), isCrawled: true } : undefined),
      record: (tx, answer, analysis) => this.#record(tx, stored, answer, analysis),
    };
  }

  release(): void {
    this.#isTaken = false;
  }

  async #fetch(signal: AbortSignal): Promise<FetchOutcome> {
    // Whoever names a short link means the page behind it, on whatever site.
    const answer = await this.crawl.fetcher.fetch({ url: this.url }, signal);
    if (answer.kind !== "deferred") return answer;
    if (answer.until > this.crawl.clock() + LONGEST_WAIT)
      return { kind: "failed", reason: "rate-limited", message: "its host is being given a rest; try again later" };
    this.#deferredUntil = answer.until;
    return answer;
  }

  #asFetched(stored: StoredDocument): Fetched {
    const { corpus } = this.crawl;
    const { mediaType } = corpus.current(stored);
    const type = `${/html|markdown/.test(mediaType) ? mediaType : "text/plain"}; charset=utf-8`;
    const body = Buffer.from(corpus.documents.sourceOf(stored.revision));
    return { kind: "fetched", url: stored.url, redirects: [], type, body, validators: {}, nofollow: false };
  }

  #record(
    tx: Transaction,
    stored: StoredDocument | undefined,
    answer: Answer,
    analysis: Analysis | undefined,
  ): Outcome[] {
    const problem = (kind: "failed" | "skipped", reason: string, message: string): Outcome[] => [
      recordProblem(tx, this.crawl, { kind, where: this.url, reason, message }),
    ];
    this.#isRecorded = true;
    if (answer.kind === "failed") return problem("failed", answer.reason, answer.message);
    if (answer.kind === "refused") return problem("skipped", answer.reason, answer.message);
    if (analysis?.kind === "unreadable") return problem("skipped", analysis.reason, analysis.message);
    if (analysis?.kind === "listing")
      return problem("skipped", "not-a-page", `it is a ${analysis.listing.kind}, not a page`);
    if (answer.kind !== "fetched" || !analysis?.text) return problem("skipped", "no-text", "it has no text to compare");

    const reason = "You asked who else reports it.";
    const sighting = { addresses: addressesOf(this.url, answer), time: this.crawl.clock(), reason };
    const outcomes = stored ? [] : [recordDocument(tx, this.crawl, analysis, sighting)];
    const document = this.crawl.corpus.documents.find(this.url);
    if (document) this.onRead(tx, document, answer.nofollow ? { ...analysis, links: NO_LINKS } : analysis);
    return outcomes;
  }
}
