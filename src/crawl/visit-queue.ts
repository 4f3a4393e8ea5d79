import { MINUTE } from "../core/time.js";
import type { Transaction } from "../store/transaction.js";
import { linkKey } from "../text/link-key.js";
import type { Crawl } from "./crawl.js";
import type { Job, JobQueue, Turn } from "./job.js";
import type { Pace } from "./pace.js";
import { recordVisit } from "./record-visit.js";
import { closeEntry, MISREAD } from "./sources/entry-health.js";
import { hasNoPage, NO_PAGE, taskAhead, taskFor } from "./stand-in.js";
import { BACKLOG_LANE, DEMOTED, FRESH_LANE, type FrontierEntry, isListed, isNamed, topicLane } from "./target.js";

/** A run of pages that need no request is closed this many at a time, so that the event loop stays prompt. */
const SKIPS_AT_ONCE = 200;
const WAIT_FOR_EXAMPLES = 2 * MINUTE;

/** The frontier's pages, as two queues: the news, and the backlog and each topic's links in turn. */
export class VisitQueue {
  readonly fresh: JobQueue = { next: (turn: Turn) => this.#nextFresh(turn) };
  readonly others: JobQueue = { next: (turn: Turn) => this.#nextOther(turn) };
  readonly #lanes: string[];
  #examplesDueBy: number;

  constructor(
    private readonly crawl: Crawl,
    private readonly pace?: Pace,
  ) {
    this.#lanes = [BACKLOG_LANE, ...crawl.topics.map(({ name }) => topicLane(name))];
    const { frontier, topics } = crawl;
    this.#examplesDueBy = topics.some(({ settings }) => settings.examples.length > 0)
      ? crawl.clock() + WAIT_FOR_EXAMPLES
      : 0;
    crawl.corpus.database.write((tx) => frontier.serveOnly(tx, [FRESH_LANE, ...this.#lanes]));
  }

  #nextFresh(turn: Turn): Job | undefined {
    const { frontier } = this.crawl;
    const nextRetryAt = frontier.nextRetryAt(turn.now);
    if (nextRetryAt <= turn.now) this.crawl.corpus.database.write((tx) => frontier.wakeRetries(tx, turn.now));
    turn.wakeAt(nextRetryAt);
    if (this.#awaitsExamples(turn)) {
      const entry = frontier.best(FRESH_LANE, turn);
      return entry?.origin.kind === "example" ? this.#visit(entry) : undefined;
    }
    const entry = this.#best(FRESH_LANE, turn);
    return entry && this.#visit(entry);
  }

  #nextOther(turn: Turn): Job | undefined {
    if (this.#awaitsExamples(turn)) return undefined;
    for (const lane of this.#lanes) {
      const holdsLinks = lane !== BACKLOG_LANE;
      const entry = holdsLinks && !this.#mayFollow(lane, turn) ? undefined : this.#best(lane, turn);
      if (!entry) continue;
      this.#lanes.push(...this.#lanes.splice(this.#lanes.indexOf(lane), 1));
      if (holdsLinks) this.pace?.start(linkKey(entry.url), turn.now);
      return this.#visit(entry);
    }
    return undefined;
  }

  /** Other pages are judged by the examples, so they wait until each of those has been tried once. */
  #awaitsExamples(turn: Turn): boolean {
    const isUnread = (): boolean => this.crawl.frontier.front(FRESH_LANE, 1)[0]?.origin.kind === "example";
    if (turn.now < this.#examplesDueBy && isUnread()) turn.wakeAt(this.#examplesDueBy);
    else this.#examplesDueBy = 0;
    return this.#examplesDueBy > 0;
  }

  #mayFollow(lane: string, turn: Turn): boolean {
    const { isWatch, linkAllowance, frontier } = this.crawl;
    if (frontier.sizeOf(lane) === 0) return false;
    return isWatch ? !linkAllowance.isSpent(lane, turn.now) : (this.pace?.hasRoom(turn) ?? true);
  }

  #visit(entry: FrontierEntry): Job {
    const { crawl } = this;
    const { url } = entry;
    return {
      kind: "visit",
      key: linkKey(url),
      url,
      fetch: async (signal) =>
        hasNoPage(entry)
          ? NO_PAGE
          : crawl.fetch({ url, task: taskAhead(entry, crawl.corpus.documents.dictionaryFor(url)) }, signal),
      taskOf: (answer) => taskFor(entry, answer),
      record: (tx, answer, analysis) => recordVisit(tx, crawl, entry, answer, analysis),
      postpone: (tx, until) => crawl.frontier.postpone(tx, url, until),
    };
  }

  #best(lane: string, turn: Turn): FrontierEntry | undefined {
    const { frontier } = this.crawl;
    let entry = frontier.best(lane, turn);
    if (!entry || !this.#objectionTo(entry)) return entry;
    return this.crawl.corpus.database.write((tx) => {
      for (let skips = 0; entry && skips < SKIPS_AT_ONCE; skips++, entry = frontier.best(lane, turn)) {
        const setAside = this.#objectionTo(entry);
        if (!setAside) return entry;
        setAside(tx);
      }
      if (entry) turn.wakeAt(turn.now);
      return undefined;
    });
  }

  /** What to do with an entry instead of fetching it, if there is cause. Judged late, on all that is known by now. */
  #objectionTo(entry: FrontierEntry): ((tx: Transaction) => unknown) | undefined {
    const { crawl } = this;
    const { documents, journal } = crawl.corpus;
    const skip =
      (reason: string, message: string, fate: "read" | "skipped" | "lost") =>
      (tx: Transaction): void => {
        crawl.skip(tx, entry, reason, message);
        closeEntry(tx, crawl, entry, fate, { reason, message });
      };
    if (isNamed(entry.origin)) return undefined;
    if (crawl.skipsStored && documents.wasRemoved(entry.url))
      return skip("removed", "it was read before, and removed under the retention setting", "skipped");
    const known = crawl.skipsStored ? documents.find(entry.url) : undefined;
    const isHeld =
      known && (isListed(entry.origin) ? crawl.holdsPage(entry.url) : !journal.get(known.revision)?.standIn);
    if (isHeld && entry.result?.reason !== MISREAD) return skip("known", "it is stored already", "read");
    if (entry.origin.kind === "feed") return undefined;
    const standing = crawl.traps.standingOf(entry.url);
    if (standing === "sound" || (standing === "suspect" && entry.priority === DEMOTED)) return undefined;
    if (standing === "suspect") return (tx) => crawl.frontier.revise(tx, entry, { priority: DEMOTED });
    const what = standing === "host-budget" ? "host" : "URL pattern";
    return skip(standing, `too many pages in a row of its ${what} brought nothing new`, "lost");
  }
}
