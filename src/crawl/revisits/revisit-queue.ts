import { isDeepStrictEqual } from "node:util";
import { withinBounds } from "../../core/intervals.js";
import { addressKey } from "../../corpus/document-store.js";
import type { FetchOutcome, FetchRequest } from "../../net/outcome.js";
import type { Renderer } from "../../net/render/renderer.js";
import type { PageEdits } from "../../stages/edits/page-edits.js";
import type { Lane } from "../../stages/edits/revisit-table.js";
import { firstRevisit, validatorsToSend } from "../../stages/edits/timing.js";
import type { Transaction } from "../../store/transaction.js";
import type { Regular } from "../connectivity.js";
import type { Crawl } from "../crawl.js";
import type { CrawlDeps } from "../deps.js";
import { DueList } from "../due-list.js";
import { contentOf, type Job, type JobQueue, type Turn } from "../job.js";
import { ListPages } from "./list-pages.js";
import { probe } from "./probe.js";
import { RevisitRecord } from "./record-revisit.js";

/** All rendered pages share one key, so that one browser runs at a time. */
const BROWSER_KEY = "browser";

/** The pages that the config names, the relevant documents and the pages of lists, as they fall due. */
export class RevisitQueue {
  readonly named = this.#queueOf("named");
  readonly followed = this.#queueOf("followed");
  readonly #edits: PageEdits;
  readonly #listPages: ListPages;

  constructor(
    private readonly crawl: Crawl,
    private readonly deps: CrawlDeps,
    private readonly renderer: Renderer,
  ) {
    this.#edits = deps.edits;
    this.#listPages = new ListPages(deps);
    for (const { address } of this.#edits.named.all()) crawl.trust(address);
    crawl.corpus.database.write((tx) => this.#adoptNamedPages(tx));
  }

  /** The addresses of the named pages, and whether each could be read at its last visit. */
  *namedPages(): Generator<Regular> {
    for (const { url } of this.#edits.named.all()) {
      const page = this.#edits.revisits.get(url);
      if (page) yield { url, hasWorked: () => page.readAt !== undefined && !page.trouble };
    }
  }

  moveTo(tx: Transaction, url: string, dueAt: number): void {
    const page = this.#edits.revisits.get(url);
    if (page) this.#edits.revisits.put(tx, { ...page, dueAt });
  }

  #queueOf(lane: Lane): JobQueue {
    const due = new DueList({
      entries: () => this.#edits.revisits.schedule(lane),
      dueAtOf: (url) => this.#edits.revisits.get(url)?.dueAt,
      keyOf: (url) => this.#keyOf(url),
    });
    return {
      next: (turn: Turn): Job | undefined => {
        const isOn = lane === "named" || this.crawl.settings.edits.followFor > 0;
        if (isOn && lane === "followed") this.#listPages.keepUp(turn);
        const url = isOn ? due.take(turn) : undefined;
        return url === undefined ? undefined : this.#jobFor(url, lane);
      },
    };
  }

  #keyOf(url: string): string {
    return this.#edits.named.get(url)?.focus?.render ? BROWSER_KEY : addressKey(url);
  }

  #jobFor(url: string, lane: Lane): Job {
    const { revisits, named } = this.#edits;
    const page = revisits.get(url);
    if (page?.doubt?.needsProbe) return { ...probe(this.crawl, revisits, url), key: this.#keyOf(url) };
    const { documents, journal } = this.crawl.corpus;
    const stored = journal.get(documents.find(url)?.revision ?? 0);
    const wanted = named.get(url)?.focus;
    // A rendered page cannot be compared with one that is not, so an edit since the last visit needs one more in the old way.
    const isSwitching =
      page && stored && !page.isSwitching && !stored.standIn && !stored.focus?.render !== !wanted?.render;
    const focus = isSwitching ? stored.focus : wanted;
    // "Not modified" says nothing of what scripts load, or of what other selectors would find.
    const mayAskIfModified = page && stored && !focus?.render && isDeepStrictEqual(stored.focus, wanted);
    const validators = mayAskIfModified ? validatorsToSend(page, this.crawl.clock()) : undefined;
    return {
      kind: lane === "named" ? "poll" : "visit",
      key: this.#keyOf(url),
      url,
      fetch: (signal) => this.#fetch({ url, validators, isRendered: focus?.render }, signal),
      taskOf: (answer) =>
        answer.kind === "fetched"
          ? { content: { raw: { ...contentOf(answer).raw, focus } }, isCrawled: false }
          : undefined,
      record: (tx, answer, analysis) => {
        // Retention may have removed the document meanwhile.
        const current = revisits.get(url);
        if (!current) return [];
        const record = new RevisitRecord(tx, this.deps, current);
        return isSwitching ? record.commitBeforeSwitch(answer, analysis) : record.commit(answer, analysis);
      },
      postpone: (tx, until) => this.moveTo(tx, url, until),
    };
  }

  async #fetch(request: FetchRequest, signal: AbortSignal): Promise<FetchOutcome> {
    const { crawl } = this;
    const answer = await crawl.fetch(request, signal);
    if (answer.kind !== "fetched" || !request.isRendered) return answer;
    return this.renderer.render(answer, (target) => crawl.inScope(target), signal);
  }

  /** Brings the schedule in line with the config. Pages that stay keep their place in it. */
  #adoptNamedPages(tx: Transaction): void {
    const { settings, clock } = this.crawl;
    const { revisits, named } = this.#edits;
    for (const { url } of [...revisits.schedule("named")]) if (!named.get(url)) revisits.suspend(tx, url);
    for (const { url, every } of named.all()) {
      const known = revisits.resume(tx, url) ?? revisits.get(url);
      const page = known?.lane === "named" ? known : firstRevisit(url, "named", clock(), settings);
      const interval = every ?? withinBounds(page.interval, settings.revisit);
      // Whoever restarts the monitor may just have mended what failed. A 404 still needs its time to be confirmed.
      const mayBeMended = page.failures > 0 && page.notFound === 0;
      const dueAt = mayBeMended ? clock() : Math.min(page.dueAt, (page.checkedAt ?? clock()) + interval);
      revisits.put(tx, { ...page, interval, dueAt });
    }
  }
}
