import { SECOND } from "../../core/time.js";
import { hostOf } from "../../core/url.js";
import type { FetchOutcome, FetchRequest } from "../../net/outcome.js";
import { failed } from "../../net/setbacks.js";
import { sourceSizeLimit } from "../../net/settings.js";
import type { Crawl } from "../crawl.js";
import { DueList } from "../due-list.js";
import { contentOf, type Job, type JobQueue, type Turn } from "../job.js";
import { readLocalSource } from "./local-source.js";
import { LongListings } from "./long-listings.js";
import { recordEarlierPage } from "./record-earlier-page.js";
import { PollRecord } from "./record-poll.js";

/** Most polls find nothing, and a commit of its own would cost each more than its request. */
const PATIENCE = { longest: 2 * SECOND, ofInterval: 0.02 };

/** The sources that are due, the longest overdue first. */
export class PollQueue implements JobQueue {
  readonly #due: DueList;
  readonly #listings: LongListings;

  constructor(private readonly crawl: Crawl) {
    const { sources } = crawl;
    this.#listings = new LongListings(crawl);
    this.#due = new DueList({
      entries: () => sources.schedule(),
      dueAtOf: (url) => sources.get(url)?.dueAt,
      keyOf: (url) => url,
    });
  }

  next(turn: Turn): Job | undefined {
    this.#listings.next(turn);
    const url = this.#due.take({ ...turn, isTaken: (key) => turn.isTaken(key) || this.#listings.isWaiting(key) });
    return url === undefined ? undefined : this.#poll(url);
  }

  #poll(url: string): Job {
    const { crawl } = this;
    const { sources } = crawl;
    const { catchUp, isWanted, validators, kind, interval = 0 } = sources.get(url) ?? {};
    const earlierPage = catchUp?.url;
    const task = { isCrawled: true, isSource: isWanted };
    // A site is read again even if its page is the same, since its robots.txt may name other sitemaps by now.
    const request = { url, task, validators, wantsDigest: kind !== "site" };
    return {
      kind: "poll",
      key: url,
      url,
      patience: Math.min(PATIENCE.longest, interval * PATIENCE.ofInterval),
      fetch: (signal) => this.#fetch(request, earlierPage, signal),
      taskOf: (answer) => (answer.kind === "fetched" ? { ...task, content: contentOf(answer) } : undefined),
      record: (tx, answer, analysis) => {
        if (earlierPage) return recordEarlierPage(tx, crawl, this.#listings, url, answer, analysis);
        const source = sources.get(url);
        return source?.dueAt === undefined
          ? []
          : new PollRecord(tx, crawl, this.#listings, source).commit(answer, analysis);
      },
      postpone: (tx, until) => {
        const source = sources.get(url);
        if (source?.dueAt !== undefined) sources.put(tx, { ...source, dueAt: until });
      },
    };
  }

  async #fetch(
    { url, task, ...conditions }: FetchRequest,
    earlierPage: string | undefined,
    signal: AbortSignal,
  ): Promise<FetchOutcome> {
    const { crawl } = this;
    const { settings } = crawl;
    const request = { maxSize: sourceSizeLimit(settings.fetch), task };
    if (earlierPage) {
      const answer = await crawl.fetch({ ...request, url: earlierPage }, signal);
      // The schedule goes by the source's own host, and would ask again at once.
      const isElsewhere = answer.kind === "deferred" && hostOf(earlierPage) !== hostOf(url);
      return isElsewhere ? failed("host-waiting", "its host must wait") : answer;
    }
    if (url.startsWith("file:")) return readLocalSource(url, request.maxSize);
    return crawl.fetch({ ...request, ...conditions, url }, signal);
  }
}
