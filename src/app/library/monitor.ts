import { defer, map, type Observable, switchMap, takeUntil } from "rxjs";
import { committedEvents } from "../../../streams/committed-events.js";
import { type Streams, streamsOf } from "../../../streams/monitor.js";
import type { MonitorEvent } from "../../core/event.js";
import { requireAddress } from "../../core/settings/address.js";
import type { Outcome } from "../../corpus/outcome.js";
import { mapTexts } from "../../corpus/secrets/masks.js";
import type { SecretMask } from "../../corpus/secrets/secret-mask.js";
import type { WorkRequest } from "../../crawl/work.js";
import { openChannel } from "../../delivery/channels/open-channel.js";
import type { RankedItem } from "../../stages/lists/ranking/ranking.js";
import { checkInputs } from "../../text/files/read-inputs.js";
import type { Item } from "../../text/lists/item.js";
import { adHocTopic } from "../config/ad-hoc-topic.js";
import { namedAddresses } from "../config/named-addresses.js";
import type { Settings } from "../config/settings.js";
import { type BriefOptions, briefOf, type PeriodBrief } from "../queries/brief/brief.js";
import { type Coverage, type CoverageOptions, coverageOf } from "../queries/coverage/coverage.js";
import type { DocumentRecord } from "../queries/documents.js";
import type { ExpandOptions } from "../queries/expand.js";
import { type FigureHistory, figureHistories } from "../queries/figures.js";
import {
  documentRecords,
  type SearchHit,
  type SearchOptions,
  type SearchScope,
  searchDocuments,
} from "../queries/search.js";
import { type Status, statusOf } from "../queries/status.js";
import { Collections } from "./collections.js";
import { type CrossrefOptions, type CrossrefProgress, crossReference } from "./cross-reference.js";
import { eventsAfter } from "./events-after.js";
import { expandSeeds } from "./expand-seeds.js";
import { Handover } from "./handover.js";
import { PagePreview } from "./page-preview.js";
import { runResuming } from "./resuming-run.js";
import { crawlRun, ingestRun, queueInputs, requestRun } from "./runs.js";
import { StoryVerbs } from "./story-verbs.js";
import type { Summary } from "./summary.js";
import { Verbs } from "./verbs.js";
import { Watch } from "./watch.js";
import { runAlone } from "./work-requests.js";
import { type Surroundings, type Tenure, Writer } from "./writer.js";

export interface CrawlOptions {
  /** May be left out if there are examples. */
  query?: string;
  /** Pages that show what to look for. The crawl also starts from them. */
  examples?: string[];
  /** May be left out if there are examples or a search provider. */
  seeds?: string[];
  maxPages: number;
}

/** A store at work. It runs one of `watch`, `crawl` and `ingest` at a time, and takes queries and decisions meanwhile. */
export class Monitor extends Verbs implements Streams {
  /** Each new document and each new version of one. Like all the streams, it replays nothing and completes at `close`. */
  readonly documents$: Streams["documents$"];
  readonly terms$: Streams["terms$"];
  /** Each document's labels, topics and story, once every stage has seen it. */
  readonly classifications$: Streams["classifications$"];
  /** What the ontology's change sensors report. */
  readonly changes$: Streams["changes$"];
  /** The modification requests that the ontology has applied. */
  readonly modifications$: Streams["modifications$"];
  readonly wrappers$: Streams["wrappers$"];
  readonly rankings$: Streams["rankings$"];
  readonly events$: Observable<MonitorEvent>;
  /** What became of each page, row and poll, problems included. */
  readonly outcomes$: Observable<Outcome>;
  readonly collections: Collections = new Collections(this.writer, (shown) => this.realAddress(shown));
  /** Stories and affairs: to read, follow, mute, split and join. */
  readonly stories: StoryVerbs;
  #watch: Watch | undefined;

  private constructor(writer: Writer) {
    super(writer);
    this.stories = new StoryVerbs(this, writer);
    const streams = streamsOf(writer.database);
    this.documents$ = this.#offer(streams.documents$);
    this.terms$ = this.#offer(streams.terms$);
    this.classifications$ = this.#offer(streams.classifications$);
    this.changes$ = this.#offer(streams.changes$);
    this.modifications$ = this.#offer(streams.modifications$);
    this.wrappers$ = this.#offer(streams.wrappers$);
    this.rankings$ = this.#offer(streams.rankings$);
    this.events$ = committedEvents(this.views.corpus.events).pipe(takeUntil(writer.closed$));
    this.outcomes$ = writer.outcomes$.pipe(takeUntil(writer.closed$));
  }

  static async open(
    folder: string,
    settings: Settings,
    surroundings: Surroundings = {},
    tenure: Tenure = "owner",
  ): Promise<Monitor> {
    return new Monitor(await Writer.open(folder, settings, surroundings, tenure));
  }

  /** @internal */
  get mask(): SecretMask {
    return this.writer.mask;
  }

  /**
   * Watches the configured topics. It pauses while the disk is full, and goes on after a commit that failed.
   * Resolves once `close` has stopped it; rejects if the store is damaged.
   */
  async watch(): Promise<void> {
    // Up front, so that a refused call leaves the watch under way alone.
    this.writer.requireIdle();
    this.#watch = new Watch(this.writer, new Handover(this.writer.database, Date.now).serve(this));
    try {
      await this.#watch.untilClosed();
    } finally {
      this.#watch = undefined;
    }
  }

  /** Takes new settings. A running `watch` commits the work in hand and goes on with them. Throws if they cannot run. */
  async reload(settings: Settings): Promise<void> {
    // An empty query or a missing secret must fail here, while the old settings still run.
    for (const [name, topic] of Object.entries(settings.topics)) this.views.topicOf(name, topic);
    this.mask.remember(namedAddresses(settings));
    for (const [name, subscription] of Object.entries(this.#watch ? settings.subscriptions : {})) {
      void openChannel(name, subscription, this.writer.env, Date.now)?.close();
    }
    this.writer.readAnew(settings);
    if (this.#watch) await this.writer.stopRun();
  }

  async crawl({ query = "", examples, seeds = [], maxPages }: CrawlOptions): Promise<Summary> {
    const topic = adHocTopic(query, [], examples);
    // A query without a word must fail before anything is remembered.
    this.views.topicOf(...topic);
    this.mask.remember({ pages: [...seeds, ...(examples ?? [])].map(requireAddress) });
    return runResuming(
      this.writer,
      () =>
        (run, { added, revised, unchanged }) =>
          crawlRun(run, run.views.topicOf(...topic), seeds.map(requireAddress), maxPages - added - revised - unchanged),
    );
  }

  /** Reads files, folders, feed files, JSON Lines and WARC. */
  async ingest(paths: string[]): Promise<Summary> {
    checkInputs(paths);
    return runResuming(this.writer, (signal) => {
      const inputs = queueInputs(this.writer.current, paths, this.writer.ownPaths, signal);
      return (run) => ingestRun(run, inputs);
    });
  }

  /** Crawls for other reports of an article, alone or beside `watch`. The last ranking is final; unsubscribing stops it. */
  crossref(shown: string, options: CrossrefOptions = {}): Observable<CrossrefProgress> {
    const { writer } = this;
    const here = (url: string): Observable<CrossrefProgress> =>
      crossReference(url, options, writer.current, (request) => this.#submit(request));
    const whereverFree = (url: string): Observable<CrossrefProgress> =>
      defer(() => writer.claim()).pipe(switchMap((isOurs) => (isOurs ? here(url) : this.#handOver(url, options))));
    return defer(() => this.realAddress(shown)).pipe(
      switchMap(writer.pool ? here : whereverFree),
      map((progress) => this.#masked(progress)),
    );
  }

  /** The logged events behind the id `after`, and then each new one, until `close`. It reads only as fast as it is read. */
  events(after: string | number = 0, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<MonitorEvent> {
    const { closing } = this.writer;
    this.writer.requireOpen();
    return eventsAfter(this.views.corpus.events, String(after), signal ? AbortSignal.any([signal, closing]) : closing);
  }

  /** A topic's period: its weightiest stories with their summaries, then edits, new names and rising subjects. */
  async brief(options: BriefOptions = {}): Promise<PeriodBrief> {
    return this.#masked(await briefOf(this.views, this.settings, options));
  }

  async search(words: string, options: SearchOptions = {}): Promise<SearchHit[]> {
    return this.#masked(await searchDocuments(this.views, this.settings, words, options));
  }

  /** Every document, or all that a search finds, with their text. It reads only as fast as it is read. */
  async *exportDocuments(words = "", scope: SearchScope = {}): AsyncGenerator<DocumentRecord> {
    for await (const record of documentRecords(this.views, this.settings, words, scope)) yield this.#masked(record);
  }

  /** What a search finds, counted over time by topic, by source or by the members of a list. */
  async coverage(words = "", options: CoverageOptions = {}): Promise<Coverage> {
    return this.#masked(await coverageOf(this.views, this.settings, words, options));
  }

  /** The rest of a list, from two or more of its members and the stored pages. `online` asks the search provider too. */
  async expand(seeds: Item[], options: ExpandOptions & { online?: boolean } = {}): Promise<RankedItem[]> {
    return this.#masked(await expandSeeds(this.writer, seeds, options));
  }

  /** The prices and other figures of a stored page, each with its amounts over time. */
  async figures(shown: string): Promise<FigureHistory[]> {
    return this.#masked(figureHistories(this.views, await this.realAddress(shown)));
  }

  /** @internal Fetches a page, watched or not, to choose parts of it and try options on it. */
  async preview(
    shown: string,
    { render, signal }: { render: boolean; signal: AbortSignal },
  ): ReturnType<typeof PagePreview.open> {
    return PagePreview.open(
      this.writer,
      await this.realAddress(shown),
      render,
      AbortSignal.any([signal, this.writer.closing]),
    );
  }

  status(): Status {
    return this.#masked(statusOf(this.views, this.settings));
  }

  /** Commits the work in hand, then frees the store. */
  close(): Promise<void> {
    return this.writer.close();
  }

  /** @internal */
  protected async catchUp(): Promise<void> {
    const { writer } = this;
    const isFree = (await writer.claim()) && !writer.isRunning && !this.#watch;
    if (isFree && !writer.closing.aborted) await this.ingest([]);
  }

  #submit(request: WorkRequest): Observable<Outcome> {
    return defer(
      () =>
        this.#watch?.join(request).pipe(takeUntil(this.writer.closed$)) ??
        runAlone(request, (reporting) => this.writer.run((run) => requestRun(run, reporting))),
    );
  }

  #handOver(url: string, options: CrossrefOptions): Observable<CrossrefProgress> {
    const { database, logger, closed$ } = this.writer;
    logger.info({}, "The store is in use, so its watch is asked to crawl, with its own fetch settings.");
    return new Handover(database, Date.now).ask({ url, ...options }).pipe(takeUntil(closed$));
  }

  #offer<T>(stream$: Observable<T>): Observable<T> {
    return stream$.pipe(
      map((value) => this.#masked(value)),
      takeUntil(this.writer.closed$),
    );
  }

  /** A copy, without the secrets in its addresses. */
  #masked<T>(value: T): T {
    return mapTexts(value, this.mask.hide);
  }
}
