import { setImmediate as nextTurn } from "node:timers/promises";

/** How long work may hold the main thread before requests and timers get their turn, in milliseconds. */
const SLICE = 30;
/** The same just after a request, since more tend to follow. Short slices take more commits, so they are not the rule. */
const AFTER_A_REQUEST = { slice: 6, lasts: 2000 };
/** The same where no API is served. Fewer commits then save more than anybody loses by waiting. */
export const LONG_SLICE = 250;

/** Long work, which yields wherever it may pause. */
export type Steps<Result = void> = Generator<void, Result>;

let requestedAt = Number.NEGATIVE_INFINITY;

/** Somebody is using the API, so long work pauses more often for a while. */
export function noteRequest(): void {
  requestedAt = performance.now();
}

/** Gives a test of whether the slice of time that starts now is over. */
export function startSlice(length?: number): () => boolean {
  const now = performance.now();
  const isAttended = now >= requestedAt && now < requestedAt + AFTER_A_REQUEST.lasts;
  const end = now + (length ?? (isAttended ? AFTER_A_REQUEST.slice : SLICE));
  return (): boolean => performance.now() >= end;
}

export async function inSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (let isOver = startSlice(); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (!isOver()) continue;
    await nextTurn();
    isOver = startSlice();
  }
}

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
