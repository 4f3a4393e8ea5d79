import { setImmediate as nextTurn } from "node:timers/promises";
import type { Item } from "../../text/lists/item.js";
import type { StageRun } from "../stage.js";
import type { PageContent } from "./page-finder.js";
import { type RankRequest, type RankResult, rank } from "./ranking/rank.js";
import { learnWrappers } from "./wrappers/learn.js";
import type { Wrapper, WrapperOptions } from "./wrappers/wrapper.js";

/** Enough to keep a few threads busy without crowding out the documents that are coming in. */
const TASKS_AT_ONCE = 4;

/** Where the CPU work of lists is done. */
export interface ListWork {
  learn(page: PageContent, seeds: readonly Item[], options: WrapperOptions): Promise<Wrapper[]>;
  rank(request: RankRequest): Promise<RankResult>;
}

/** On this thread, with a turn of the event loop before each task. */
export const localWork: ListWork = {
  learn: (...input) => nextTurn().then(() => learnWrappers(...input)),
  rank: (request) => nextTurn().then(() => rank(request)),
};

/** Like `Promise.all` over a map, with only a few tasks under way. */
export async function mapInTurns<T, R>(items: readonly T[], task: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const drain = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await task(item);
  };
  await Promise.all(Array.from({ length: TASKS_AT_ONCE }, drain));
  return results;
}

/** Wrappers are learned, and graphs walked, in the worker threads. */
export function workOnThreads(onThread: StageRun["onThread"]): ListWork {
  return {
    learn: (...input) => onThread("learnWrappers", ...input) as ReturnType<ListWork["learn"]>,
    rank: (request) => onThread("rankLayers", request) as ReturnType<ListWork["rank"]>,
  };
}
