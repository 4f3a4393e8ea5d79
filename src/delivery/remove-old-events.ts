import type { EventLog } from "../corpus/event-log.js";
import type { Database } from "../store/database.js";
import type { Transaction } from "../store/transaction.js";
import { type Cursor, Cursors, GRACE } from "./outbox/cursors.js";
import { KeptDigests } from "./outbox/kept-digests.js";
import { SetAside } from "./outbox/set-aside.js";
import { type SubscriptionSettings, sendingOnes } from "./settings.js";

const STEP = 1000;

/**
 * Removes some events from the start of the log, and says how many. It stops at the first event that is not
 * older than `before`, or that one of the subscriptions is still owed. One that has just left the config, or
 * has just changed its receiver, may yet come back for its events. Call it until it returns 0.
 */
export function removeOldEvents(
  tx: Transaction,
  database: Database,
  log: EventLog,
  subscriptions: Record<string, SubscriptionSettings>,
  { before, now = Number.POSITIVE_INFINITY }: { before: number; now?: number },
): number {
  const cursors = new Cursors(database);
  const present = new Map(sendingOnes(subscriptions));
  const subscribers = cursors.all().map(([name]) => ({ name, setAside: new SetAside(database, name) }));

  const done = subscribers.map(({ name, setAside }) => {
    const cursor = cursors.get(name) as Cursor;
    const isRecent = (time = 0): boolean => now - time < GRACE;
    if (!present.has(name) && !isRecent(cursor.absentSince)) return log.head;
    const withheld = cursor.withheld?.find(({ time }) => isRecent(time));
    const spared = withheld ? [withheld, ...setAside.withheld(1)] : [];
    return Math.min(cursor.position, setAside.neededAfter, ...spared.map(({ after }) => after));
  });
  const { tail } = log;
  let through = tail;
  for (const event of log.between(tail, Math.min(tail + STEP, ...done))) {
    const time = Date.parse(event.time);
    // An event that is dated in the future goes with the first old one behind it.
    if (time > now) continue;
    if (time >= before) break;
    through = Number(event.id);
  }
  log.removeThrough(tx, through);
  for (const { setAside } of subscribers) setAside.forget(tx, 0, through);
  new KeptDigests(database).sweep(tx, through);
  return through - tail;
}
