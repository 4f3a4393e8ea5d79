import { CrosscurrentError, UsageError } from "../../core/errors.js";
import { storedPages } from "../../stages/lists/finding/stored-pages.js";
import type { PageFinder } from "../../stages/lists/page-finder.js";
import type { RankedItem } from "../../stages/lists/ranking/ranking.js";
import type { ListWork } from "../../stages/lists/work.js";
import { type Item, itemText } from "../../text/lists/item.js";
import { distinctSeeds } from "../../text/lists/seeds.js";
import type { Settings } from "../config/settings.js";
import type { Reads } from "./views.js";

export const DEFAULT_EXPAND_LIMIT = 50;
export const DEFAULT_ITERATIONS = 10;
const MAX_ITERATIONS = 100;

export interface ExpandOptions {
  limit?: number;
  iterations?: number;
  /** The published method, without our improvements. */
  paper?: boolean;
  wrapperType?: number;
  minContext?: number;
  /** The same number gives the same list. */
  randomSeed?: number;
  signal?: AbortSignal;
}

/** Set expansion over the stored documents. Seeds are left out of the answer. */
export function expandStored(
  { corpus }: Reads,
  settings: Settings,
  seeds: Item[],
  options: ExpandOptions = {},
  work?: ListWork,
): Promise<RankedItem[]> {
  return expandOver(storedPages(corpus), settings, seeds, options, work);
}

/** Set expansion over any pages. Without `work`, it is done on this thread, a page at a time. */
export async function expandOver(
  pages: PageFinder,
  { lists }: Settings,
  seeds: Item[],
  options: ExpandOptions,
  work?: ListWork,
): Promise<RankedItem[]> {
  const {
    limit = DEFAULT_EXPAND_LIMIT,
    iterations = DEFAULT_ITERATIONS,
    paper = false,
    randomSeed = 1,
    signal,
  } = options;
  const { wrapperType = lists.wrapperType, minContext = lists.minContext } = options;
  checkRange("iterations", iterations, MAX_ITERATIONS);
  checkRange("the wrapper type", wrapperType, 5);
  const distinct = distinctSeeds(seeds);
  // Loaded only now, so that other commands start without the graph library.
  const [{ bootstrap }, { localWork }] = await Promise.all([
    import("../../stages/lists/bootstrap.js"),
    import("../../stages/lists/work.js"),
  ]);
  const ranking = await bootstrap(distinct, pages, work ?? localWork, {
    iterations,
    paper,
    wrapperType,
    minContext,
    randomSeed,
    signal,
    pagesPerRound: lists.maxPages,
  });
  // One name's neighbours are no list: it takes a second to tell which kind is meant.
  const missing = distinct.filter((seed) => !ranking.has(seed));
  if (ranking.isEmpty || (!paper && distinct.length - missing.length < 2)) throw neverMeet(distinct, missing);
  return ranking.top(limit);
}

function checkRange(what: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new UsageError("bad-option", `${what} must be a whole number from 1 to ${most}`);
}

function neverMeet(seeds: Item[], missing: Item[]): CrosscurrentError {
  const quoted = (items: Item[]): string => items.map((seed) => `"${itemText(seed)}"`).join(" and ");
  const detail =
    missing.length > 0 && missing.length < seeds.length ? `, and none lists ${quoted(missing)} at all` : "";
  const advice = "try members that are better known, spell them as the pages do, or add pages that list them";
  return new CrosscurrentError("seeds-never-meet", `no page lists ${quoted(seeds)} together${detail}: ${advice}`);
}
