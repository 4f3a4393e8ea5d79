import { setImmediate as nextTurn } from "node:timers/promises";
import { startSlice } from "../../core/steps.js";

/** A running monitor gets a turn after this many milliseconds. */
const TURN = 10;

/** With pauses that let a running monitor do its work. It ends early if nobody waits for the answer. */
export async function* paced<T>(items: AsyncIterable<T> | Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let isOver = startSlice(TURN);
  for await (const item of items) {
    yield item;
    if (!isOver()) continue;
    await nextTurn();
    if (signal?.aborted) return;
    isOver = startSlice(TURN);
  }
}
