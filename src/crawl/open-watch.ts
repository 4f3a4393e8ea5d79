import type { Fetcher } from "../net/fetcher.js";
import type { Environment } from "../net/proxy.js";
import { Renderer } from "../net/render/renderer.js";
import { rootOf } from "./addresses.js";
import { type CatchUpStep, Connectivity, OFFLINE_WAIT, type Regular } from "./connectivity.js";
import { Crawl } from "./crawl.js";
import type { CrawlDeps } from "./deps.js";
import { WATCH_CRAWL } from "./frontier.js";
import { RevisitQueue } from "./revisits/revisit-queue.js";
import { adoptNamedSources, namedSources } from "./sources/named-sources.js";
import { PollQueue } from "./sources/poll-queue.js";
import { RetryQueue } from "./sources/retry-requests.js";
import type { SourceTable } from "./sources/source-table.js";
import type { WalkOptions } from "./walk.js";

/** The crawl of `watch`, with its sources and pages brought in line with the config. */
export function openWatch(deps: CrawlDeps, fetcher: Fetcher, env: Environment): WalkOptions & { crawl: Crawl } {
  const { corpus, settings, topics } = deps;
  const crawl = new Crawl(WATCH_CRAWL, topics(), deps, fetcher);
  const active = corpus.database.write((tx) => adoptNamedSources(tx, crawl));
  // A root holds the host and any credentials, and many sources share one.
  for (const root of new Set(namedSources(settings).map(rootOf))) crawl.trust(root);
  for (const source of active) {
    crawl.admit(source);
    crawl.adoption?.meet(source);
  }
  const renderer = new Renderer({ fetcher, settings: settings.fetch, browser: settings.edits.browser, env });
  const revisits = new RevisitQueue(crawl, deps, renderer);
  const connectivity = new Connectivity({
    database: corpus.database,
    events: corpus.events,
    fetcher,
    clock: deps.clock,
    longestInterval: settings.revisit.max,
    regulars: () => regularsOf(crawl.sources, revisits),
    catchUp: () => catchUp(crawl, revisits),
  });
  const polls = [new RetryQueue(crawl), connectivity, new PollQueue(crawl), revisits.named];
  return { crawl, polls, background: [revisits.followed], connectivity };
}

function* regularsOf(sources: SourceTable, revisits: RevisitQueue): Generator<Regular> {
  for (const { url } of sources.schedule()) {
    const hasWorked = (): boolean => {
      const source = sources.get(url);
      return source?.lastSuccess !== undefined && !source.isFailing;
    };
    yield { url, hasWorked };
  }
  yield* revisits.namedPages();
}

/** Makes every source and named page due, and every page that has waited for the network. */
function* catchUp(crawl: Crawl, revisits: RevisitQueue): Generator<CatchUpStep> {
  const { frontier, sources } = crawl;
  const now = crawl.clock();
  for (const { url, dueAt } of [...sources.schedule()]) {
    const source = dueAt > now ? sources.get(url) : undefined;
    if (source?.dueAt !== undefined) yield (tx) => sources.put(tx, { ...source, dueAt: now });
  }
  for (const { url } of [...revisits.namedPages()]) yield (tx) => revisits.moveTo(tx, url, now);
  // They begin anew, since their last attempts may have met the outage before it was known for one.
  for (const entry of frontier.waitingUntil(now + OFFLINE_WAIT))
    if (entry.status === "waiting") yield (tx) => frontier.requeue(tx, entry);
}
