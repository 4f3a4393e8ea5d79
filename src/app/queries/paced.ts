import { setImmediate as nextTurn } from "node:timers/promises";

/** A running monitor gets a turn after this many milliseconds. */
const TURN = 10;

/** With pauses that let a running monitor do its work. It ends early if nobody waits for the answer. */
export async function* paced<T>(items: AsyncIterable<T> | Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let turnEnds = performance.now() + TURN;
  for await (const item of items) {
    yield item;
    if (performance.now() < turnEnds) continue;
    await nextTurn();
    if (signal?.aborted) return;
    turnEnds = performance.now() + TURN;
  }
}
