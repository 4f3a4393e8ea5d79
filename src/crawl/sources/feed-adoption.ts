import { plural } from "../../core/text.js";
import { DAY } from "../../core/time.js";
import { hostOf, siteOf, withoutCredentials } from "../../core/url.js";
import type { Topic } from "../../stages/relevance/topic.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { SourceDeps } from "../deps.js";
import type { PageScore } from "../priority/focus.js";
import { isListed, type Target } from "../target.js";
import { wake } from "./named-sources.js";
import type { Source } from "./source.js";

const LEAST_MATCHES = 3;
const LEAST_SHARE = 0.25;
/** An adopted feed that has brought no match for this long gives up its place. */
const PROBATION = 30 * DAY;

/** A site's pages since its first match. */
interface Track {
  pages: number;
  matches: number;
}

/** Makes sources of the feeds of sites that keep yielding matches, and drops those that stop. For `watch` only. */
export class FeedAdoption {
  readonly #tracks: Table<[topic: string, host: string], Track>;
  #reviewedAt = 0;
  /** The adopted feeds and the front pages, so that thousands of other sources need not be read. Some may be retired. */
  readonly #bySite = new Map<string, string[]>();

  constructor(
    private readonly deps: SourceDeps,
    private readonly topics: Topic[],
    private readonly inScope: (url: string) => boolean,
  ) {
    this.#tracks = deps.corpus.database.table("site-tracks");
  }

  /** Each source must pass here when `watch` starts, and when it turns out to be a site. */
  meet({ url, kind, adoption }: Source): void {
    if (!adoption && kind !== "site") return;
    const site = siteOf(adoption ? `http://${adoption.host}` : url);
    const urls = this.#bySite.get(site) ?? [];
    if (!urls.includes(url)) this.#bySite.set(site, [...urls, url]);
  }

  /** Takes note of a new document. A copy counts against its site. */
  notice(tx: Transaction, target: Target, feeds: string[], verdicts: PageScore[], isCopy: boolean): void {
    const matched = isCopy ? [] : verdicts.filter(({ isMatch }) => isMatch).map(({ focus }) => focus.topic.name);
    if (isListed(target.origin)) this.noticeMatch(tx, target, matched.length > 0);
    else for (const { name } of this.topics) this.#track(tx, name, target.url, matched.includes(name), feeds);
    if (this.deps.clock() - this.#reviewedAt > DAY) this.#dropBarren(tx);
  }

  /** A match keeps its feed's place, also if only the entry's summary could be read. */
  noticeMatch(tx: Transaction, { origin }: Target, isMatch: boolean): void {
    const { clock } = this.deps;
    const source = isMatch && isListed(origin) ? this.deps.sources.get(origin.source) : undefined;
    if (source?.adoption)
      this.deps.sources.put(tx, { ...source, adoption: { ...source.adoption, lastMatch: clock() } });
  }

  /** Retires the adopted feeds of a site that have stopped working, or list nothing that this feed of it does not. */
  retireReplacedBy(tx: Transaction, feed: string, firstEntry: string): void {
    const { sources } = this.deps;
    const { counters } = this.deps.corpus;
    for (const adopted of this.#known(siteOf(firstEntry))) {
      if (!adopted.adoption || adopted.url === feed) continue;
      const hasStopped = (adopted.isFailing || adopted.isEmpty) && hostOf(firstEntry) === adopted.adoption.host;
      if (!hasStopped && !sources.covers(feed, adopted.url)) continue;
      sources.retire(tx, adopted);
      counters.add(tx, "adoptions", "replaced");
    }
  }

  /** The active ones among the adopted feeds and the front pages: those of one site, or all. */
  #known(site?: string): Source[] {
    const urls = site === undefined ? [...new Set([...this.#bySite.values()].flat())] : (this.#bySite.get(site) ?? []);
    return urls.flatMap((url) => this.deps.sources.get(url) ?? []).filter(({ dueAt }) => dueAt !== undefined);
  }

  #track(tx: Transaction, topic: string, url: string, isMatch: boolean, feeds: string[]): void {
    const key: [string, string] = [topic, hostOf(url)];
    const before = this.#tracks.get(key);
    if (!before && !isMatch) return;
    const track = { pages: (before?.pages ?? 0) + 1, matches: (before?.matches ?? 0) + Number(isMatch) };
    const isSettled =
      track.matches < LEAST_SHARE * track.pages ||
      (isMatch && track.matches >= LEAST_MATCHES && this.#adopt(tx, topic, key[1], track, feeds));
    if (isSettled) this.#tracks.remove(tx, key);
    else this.#tracks.put(tx, key, track);
  }

  /** False if the site is to be looked at again with its next match. */
  #adopt(tx: Transaction, topic: string, host: string, { pages, matches }: Track, feeds: string[]): boolean {
    const { sources } = this.deps;
    const { counters } = this.deps.corpus;
    const advertised = feeds.filter((feed) => this.inScope(feed)).map(withoutCredentials);
    const [url] = advertised;
    if (url === undefined) return false;
    if (advertised.some((feed) => sources.get(feed)?.dueAt !== undefined)) return true;
    const isCovered = (source: Source): boolean =>
      (source.adoption?.host === host && !source.isFailing && !source.isEmpty) ||
      (source.kind === "site" && hostOf(source.url) === host);
    if (this.#known(siteOf(`http://${host}`)).some(isCovered)) return true;
    const ofTopic = this.#known().filter(({ adoption }) => adoption?.topic === topic);
    if (ofTopic.length >= this.deps.settings.crawl.maxAdoptedFeeds) {
      counters.add(tx, "adoptions", "over-budget");
      return true;
    }
    const reason = `${matches} of the last ${plural(pages, "page")} read on ${host} matched the topic "${topic}"`;
    const source: Source = {
      ...wake(this.deps, { url, root: url, depth: 0, isWanted: false }),
      firstSuccess: undefined,
      adoption: { topic, host, reason, lastMatch: this.deps.clock() },
    };
    sources.put(tx, source);
    this.meet(source);
    counters.add(tx, "adoptions", "adopted");
    return true;
  }

  #dropBarren(tx: Transaction): void {
    const { corpus, clock } = this.deps;
    this.#reviewedAt = clock();
    for (const source of this.#known()) {
      if (!source.adoption || clock() - source.adoption.lastMatch < PROBATION) continue;
      this.deps.sources.retire(tx, source);
      corpus.counters.add(tx, "adoptions", "dropped");
    }
  }
}
