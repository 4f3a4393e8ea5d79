import type { PageOptions } from "../queries/stories.js";
import type { Output } from "./output.js";

const PAGE = 100;

/** Prints up to `limit` items, a page at a time, so that a long list is never held whole. */
export async function printPages<Item extends object>(
  output: Output,
  limit: number,
  read: (page: PageOptions) => [items: Item[], next: string | undefined],
  describe: (item: Item) => string,
): Promise<{ shown: number; hasMore: boolean }> {
  let shown = 0;
  let cursor: string | undefined;
  do {
    const [items, next] = read({ limit: Math.min(PAGE, limit - shown), cursor });
    for (const item of items) await output.result(item, describe);
    shown += items.length;
    cursor = next;
  } while (cursor && shown < limit);
  return { shown, hasMore: cursor !== undefined };
}
