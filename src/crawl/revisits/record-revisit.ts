import { isDeepStrictEqual } from "node:util";
import { type Outcome, recordProblem } from "../../corpus/outcome.js";
import type { Failed, Fetched, Refused } from "../../net/outcome.js";
import type { Doubt } from "../../stages/edits/doubt.js";
import { blockedData, blockedReason, goneData, recoveredData } from "../../stages/edits/edit-events.js";
import type { Notice } from "../../stages/edits/notice.js";
import type { Loss } from "../../stages/edits/outage.js";
import type { PageEdits } from "../../stages/edits/page-edits.js";
import type { Revisit, Trouble } from "../../stages/edits/revisit-table.js";
import { SECOND_LOOK_WAIT, waitAfter, waitToConfirm } from "../../stages/edits/timing.js";
import type { Transaction } from "../../store/transaction.js";
import type { Analysis } from "../../text/analyse.js";
import type { Obstacle } from "../../text/obstacles.js";
import { addressesOf } from "../addresses.js";
import type { CrawlDeps } from "../deps.js";
import type { Answer } from "../job.js";
import { longestWaitForLists } from "./list-pages.js";
import { recordLook, recordNotModified } from "./record-look.js";

/** One bad answer is weather. */
const CONFIRMED_AFTER = { notFound: 2, failures: 3 };

/** Commits one visit to a watched page: its version or its trouble, and its next time. */
export class RevisitRecord {
  readonly #now: number;

  constructor(
    private readonly tx: Transaction,
    private readonly deps: CrawlDeps,
    private readonly page: Revisit,
  ) {
    this.#now = deps.clock();
  }

  commit(answer: Answer, analysis: Analysis | undefined): Outcome[] {
    const { corpus, edits } = this.deps;
    // What was followed has turned out to be a wall. Its feed tries for the article, which is then followed anew.
    if (
      this.page.lane === "followed" &&
      corpus.journal.get(corpus.documents.find(this.page.url)?.revision ?? 0)?.standIn
    ) {
      edits.revisits.remove(this.tx, this.page.url);
      return [];
    }
    if (answer.kind === "fetched") return [this.#read(answer, analysis)];
    if (answer.kind === "not-modified") {
      this.#recovered({ notModified: this.page.notModified + 1 });
      return recordNotModified(this.tx, this.deps, this.page.url);
    }
    if (answer.status === 404 || answer.status === 410) this.#notFound(answer.status);
    else this.#unreachable(answer);
    return [this.#problem(answer.kind === "failed" ? "failed" : "skipped", answer.reason, answer.message)];
  }

  /** The last visit before rendering is turned on or off. Its failure may be why the user switches, and counts for nothing. */
  commitBeforeSwitch(answer: Answer, analysis: Analysis | undefined): Outcome[] {
    const { tx, deps, page } = this;
    const look =
      answer.kind === "fetched" && analysis?.kind === "document"
        ? recordLook(tx, deps, analysis, [page.url])
        : undefined;
    deps.edits.revisits.put(tx, { ...page, isSwitching: true, dueAt: this.#now });
    return look?.kind === "read" ? [look.outcome] : [];
  }

  #read(answer: Fetched, analysis: Analysis | undefined): Outcome {
    const { page } = this;
    if (analysis?.kind !== "document") {
      const { reason = "not-a-page", message = "it is a feed or sitemap" } =
        analysis?.kind === "unreadable" ? analysis : {};
      this.#blocked({ cause: "unreadable", message });
      return this.#problem("skipped", reason, message);
    }
    const addresses = addressesOf(page.url, { ...answer, forwardedTo: undefined });
    const look = recordLook(this.tx, this.deps, analysis, addresses, page.doubt);
    if (look.kind === "doubtful") return this.#doubt(look.doubt);
    if (look.kind === "blocked") {
      this.#blocked(look.obstacle);
      return this.#problem("skipped", "blocked", look.obstacle.message);
    }
    const { validators } = answer;
    const hasLied = look.isEdited && page.notModified > 0 && isDeepStrictEqual(validators, page.validators);
    const changedAt = look.isEdited ? this.#now : page.changedAt;
    const hasFalseValidators = page.hasFalseValidators || hasLied;
    this.#recovered({ validators, readAt: this.#now, notModified: 0, hasFalseValidators, changedAt }, look.loss);
    return look.outcome;
  }

  /** Only a page that the user named is worth a request for another address. */
  #doubt(doubt: Doubt): Outcome {
    const { page } = this;
    const message = "it has lost nearly all its text";
    this.deps.edits.revisits.put(this.tx, {
      ...page,
      doubt: { ...doubt, needsProbe: doubt.needsProbe && page.lane === "named" },
      setback: this.#setback(message),
      validators: undefined,
      checkedAt: this.#now,
      dueAt: this.#now + Math.min(page.interval, SECOND_LOOK_WAIT),
    });
    return this.#problem("skipped", "doubtful", `${message}; will look again`);
  }

  #setback(cause: string): Revisit["setback"] {
    return { message: `The last visit failed: ${cause}. It is being checked again.`, since: this.#missedSince };
  }

  get #missedSince(): number {
    return (this.page.trouble ?? this.page.setback)?.since ?? this.#now;
  }

  #recovered(news: Partial<Revisit>, loss?: Loss): void {
    const { trouble, lane } = this.page;
    if (trouble && lane === "named") {
      const data = recoveredData(this.#facts(), trouble.since, this.#now, loss);
      this.deps.corpus.events.append(this.tx, { type: "document.recovered", subject: data.url, time: this.#now, data });
    }
    this.#reschedule({
      ...this.page,
      ...news,
      failures: 0,
      notFound: 0,
      trouble: undefined,
      setback: undefined,
      doubt: undefined,
      isSwitching: undefined,
    });
  }

  #notFound(status: number): void {
    const page = { ...this.page, failures: this.page.failures + 1, notFound: this.page.notFound + 1 };
    if (page.notFound < CONFIRMED_AFTER.notFound && page.trouble?.state !== "gone")
      this.#retry(page, `the server answered ${status}`);
    else if (page.trouble?.state === "gone") this.#reschedule(page);
    else {
      const data = goneData(this.#facts(), status);
      this.deps.corpus.events.append(this.tx, { type: "document.gone", subject: data.url, time: this.#now, data });
      if (page.lane === "followed" && !longestWaitForLists(this.deps, page.url))
        this.deps.edits.revisits.remove(this.tx, page.url);
      else this.#reschedule({ ...page, trouble: { state: "gone", message: data.reason, since: this.#missedSince } });
    }
  }

  #unreachable(answer: Failed | Refused): void {
    const failures = this.page.failures + 1;
    const retryAt = answer.kind === "failed" ? answer.retryAt : undefined;
    if (answer.kind === "failed" && failures < CONFIRMED_AFTER.failures) {
      this.#retry({ ...this.page, failures, notFound: 0 }, answer.message, retryAt);
    } else this.#blocked({ cause: answer.status ? "error" : "unreachable", message: answer.message }, retryAt);
  }

  /** Only a page that the user named is worth an event, and only one until it is back or the site says more. */
  #blocked(obstacle: Obstacle & Partial<Notice>, notBefore?: number): void {
    const { page } = this;
    const since = this.#missedSince;
    if (page.lane === "named" && (!page.trouble || obstacle.isUpdated)) {
      const data = blockedData(this.#facts(), { ...obstacle, isUpdated: page.trouble && obstacle.isUpdated }, since);
      this.deps.corpus.events.append(this.tx, { type: "document.blocked", subject: data.url, time: this.#now, data });
    }
    const trouble: Trouble =
      page.trouble?.state === "gone" ? page.trouble : { state: "blocked", message: blockedReason(obstacle), since };
    const doubt = page.doubt && { ...page.doubt, isSettled: true };
    this.#reschedule(
      { ...page, failures: page.failures + 1, notFound: 0, validators: undefined, trouble, doubt },
      notBefore,
    );
  }

  #retry(page: Revisit, cause: string, notBefore = 0): void {
    const dueAt = Math.max(notBefore, this.#now + waitToConfirm(page, this.deps.settings));
    this.deps.edits.revisits.put(this.tx, { ...page, setback: this.#setback(cause), checkedAt: this.#now, dueAt });
  }

  #reschedule(page: Revisit, notBefore = 0): void {
    const { settings } = this.deps;
    const { revisits, named } = this.deps.edits;
    const forLists = page.lane === "followed" ? longestWaitForLists(this.deps, page.url) : undefined;
    const wait = waitAfter(page, this.#now, settings, named.get(page.url)?.every);
    const interval = page.trouble?.state === "gone" ? wait : Math.min(wait, forLists ?? wait);
    const lastAt =
      page.lane === "named" || forLists ? Number.POSITIVE_INFINITY : page.changedAt + settings.edits.followFor;
    const dueAt = Math.max(notBefore, Math.min(lastAt, this.#now + interval));
    if (this.#now >= lastAt) revisits.remove(this.tx, page.url);
    else revisits.put(this.tx, { ...page, checkedAt: this.#now, interval, dueAt });
  }

  #facts(): ReturnType<PageEdits["factsOf"]> {
    const document = this.deps.corpus.documents.find(this.page.url);
    return this.deps.edits.factsOf(this.page.url, document && this.deps.edits.memoryOf(document.id, document.revision));
  }

  #problem(kind: "failed" | "skipped", reason: string, message: string): Outcome {
    return recordProblem(this.tx, this.deps, { kind, where: this.page.url, reason, message });
  }
}
