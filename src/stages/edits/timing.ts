import { firstInterval, nextInterval, retryInterval } from "../../core/intervals.js";
import type { RevisitSettings } from "../../core/settings/revisit.js";
import { DAY, HOUR, MINUTE } from "../../core/time.js";
import type { Validators } from "../../net/outcome.js";
import type { Lane, Revisit } from "./revisit-table.js";

const FIRST_FOLLOW_UP = HOUR;
/** A followed document waits twice as long as it has stood unchanged: seven visits in its first month. */
const SLOWING = 2;
/** A 404 during a deployment is over by then. */
const CONFIRMATION_WAIT = 10 * MINUTE;
/** A restart or a hiccup is over by then, and news of an emptied list is still fresh. */
export const SECOND_LOOK_WAIT = 2 * MINUTE;
/** Some servers answer 304 whatever happens, so validators are trusted only this often in a row, and this long. */
const TRUSTED = { answers: 7, time: DAY };

export function firstRevisit(url: string, lane: Lane, now: number, { revisit }: { revisit: RevisitSettings }): Revisit {
  const interval = lane === "named" ? firstInterval(revisit) : Math.min(FIRST_FOLLOW_UP, revisit.max);
  const dueAt = lane === "named" ? now : now + interval;
  return { url, lane, dueAt, interval, changedAt: now, notModified: 0, failures: 0, notFound: 0 };
}

/** The wait after a visit, which `page` already accounts for. `every` is the user's fixed interval. */
export function waitAfter(
  page: Revisit,
  now: number,
  { revisit }: { revisit: RevisitSettings },
  every?: number,
): number {
  if (page.lane === "named") return every ?? nextInterval(page.interval, page.changedAt === now, revisit);
  return Math.max(Math.min(FIRST_FOLLOW_UP, revisit.max), SLOWING * (now - page.changedAt));
}

/** The wait until a setback that may pass is checked again. */
export function waitToConfirm(
  { notFound, failures, interval }: Revisit,
  { revisit }: { revisit: RevisitSettings },
): number {
  return Math.min(interval, notFound > 0 ? CONFIRMATION_WAIT : retryInterval(failures, revisit) * failures);
}

export function validatorsToSend(page: Revisit, now: number): Validators | undefined {
  const isTrusted = page.notModified < TRUSTED.answers && now - (page.readAt ?? 0) < TRUSTED.time;
  return isTrusted && !page.hasFalseValidators ? page.validators : undefined;
}
