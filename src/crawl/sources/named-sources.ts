import { firstInterval, withinBounds } from "../../core/intervals.js";
import { withoutCredentials } from "../../core/url.js";
import type { Transaction } from "../../store/transaction.js";
import type { CrawlConfig, SourceDeps } from "../deps.js";
import { waitBeforePoll } from "./revisit.js";
import type { Adoption, Source } from "./source.js";

/** When a large host goes down, each of its feeds asks which topics name it. */
const bareSources = new WeakMap<readonly string[], Set<string>>();

export function namedSources({ topics }: Pick<CrawlConfig, "topics">): string[] {
  return Object.values(topics).flatMap(({ sources }) => sources);
}

export function topicsNaming({ topics }: Pick<CrawlConfig, "topics">, url: string): string[] {
  return Object.entries(topics).flatMap(([name, { sources }]) => {
    const bare = bareSources.get(sources) ?? new Set(sources.map(withoutCredentials));
    bareSources.set(sources, bare);
    return bare.has(url) ? name : [];
  });
}

/** A source that is due now. What the store knows of it from earlier is kept. */
export function wake(
  { sources, settings, clock }: SourceDeps,
  place: Pick<Source, "url" | "root" | "parent" | "depth" | "isWanted" | "isGuess">,
): Source {
  const unknown = { interval: firstInterval(settings.revisit), failures: 0, isFailing: false };
  return {
    ...unknown,
    ...sources.get(place.url),
    parent: undefined,
    isGuess: false,
    adoption: undefined,
    ...place,
    dueAt: clock(),
  };
}

/** Brings the stored sources in line with the config, and gives the active ones. Those that stay keep their place in the schedule. */
export function adoptNamedSources(tx: Transaction, deps: SourceDeps): Source[] {
  const { sources, settings, clock } = deps;
  const named = new Set(namedSources(settings).map(withoutCredentials));
  // There may be tens of thousands, and the API waits meanwhile. So they are read again only after a step has changed some.
  let all = sources.all();
  for (const step of [wakeNamed, followTopics, retireUnwanted]) if (step(tx, deps, all, named)) all = sources.all();

  const active = all.filter(({ dueAt }) => dueAt !== undefined);
  for (const source of active) {
    const interval = withinBounds(source.interval, settings.revisit);
    const { lastSuccess = 0 } = source;
    const wait = waitBeforePoll({ ...source, interval }, lastSuccess, settings.revisit);
    // Whoever restarts the monitor may just have mended what failed.
    const dueAt = source.failures > 0 ? clock() : Math.min(source.dueAt ?? 0, lastSuccess + wait);
    if (dueAt !== source.dueAt || interval !== source.interval) sources.put(tx, { ...source, interval, dueAt });
  }
  return active;
}

/** Like the next two, it says whether it changed anything. */
function wakeNamed(tx: Transaction, deps: SourceDeps, all: Source[], named: Set<string>): boolean {
  const { sources } = deps;
  const roots = all.filter(({ url, root, dueAt, adoption }) => root === url && dueAt !== undefined && !adoption);
  const awake = new Set(roots.map(({ url }) => url));
  const asleep = [...named].filter((url) => !awake.has(url));
  for (const url of asleep) {
    const known = sources.get(url);
    if (known) sources.retire(tx, known);
    sources.put(tx, wake(deps, { url, root: url, depth: 0, isWanted: true }));
  }
  return asleep.length > 0;
}

/** An adopted feed leaves with its topic, and comes back with it. */
function followTopics(tx: Transaction, { sources, settings, clock }: SourceDeps, all: Source[]): boolean {
  let hasChanged = false;
  for (const source of all) {
    const { adoption } = source;
    const isSuspended = adoption !== undefined && !Object.hasOwn(settings.topics, adoption.topic);
    if (!adoption || isSuspended === Boolean(adoption.isSuspended)) continue;
    // Its time without a match begins anew, since it could have none while its topic was away.
    if (!isSuspended)
      sources.put(tx, { ...source, dueAt: clock(), adoption: { ...adoption, isSuspended, lastMatch: clock() } });
    else if (source.dueAt !== undefined) sources.retire(tx, { ...source, adoption: { ...adoption, isSuspended } });
    hasChanged = true;
  }
  return hasChanged;
}

function retireUnwanted(tx: Transaction, deps: SourceDeps, all: Source[], named: Set<string>): boolean {
  const { sources, settings } = deps;
  const adopted = new Map(Object.keys(settings.topics).map((topic) => [topic, 0]));
  const keepsPlace = ({ topic }: Adoption): boolean => {
    const count = (adopted.get(topic) ?? Number.POSITIVE_INFINITY) + 1;
    adopted.set(topic, count);
    return count <= settings.crawl.maxAdoptedFeeds;
  };
  const stays = ({ url, parent, adoption }: Source): boolean =>
    adoption ? keepsPlace(adoption) : parent !== undefined || named.has(url);
  const unwanted = all.filter((source) => source.dueAt !== undefined && !stays(source));
  for (const source of unwanted) sources.retire(tx, source);
  return unwanted.length > 0;
}
