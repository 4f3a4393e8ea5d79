import { setTimeout as sleep } from "node:timers/promises";
import type { Fetcher } from "./fetcher.js";
import type { Deferred, FetchOutcome, FetchRequest } from "./outcome.js";

const BUSY_WAIT = 50;

/** For a caller that has nothing else to do while the host must wait. Rejects only when `signal` aborts. */
export async function fetchInTurn(
  fetcher: Fetcher,
  request: FetchRequest,
  signal: AbortSignal,
): Promise<Exclude<FetchOutcome, Deferred>> {
  for (;;) {
    const outcome = await fetcher.fetch(request, signal);
    if (outcome.kind !== "deferred") return outcome;
    await sleep(BUSY_WAIT, undefined, { signal });
  }
}
