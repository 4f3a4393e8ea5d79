import { defer, finalize, merge, type Observable, tap } from "rxjs";
import type { Logger } from "../src/core/logger.js";
import type { Clock } from "../src/core/time.js";
import type { EventLog } from "../src/corpus/event-log.js";
import { openChannel } from "../src/delivery/channels/open-channel.js";
import { Courier, type DeliveryReport } from "../src/delivery/outbox/courier.js";
import { enrolSubscriptions, noteAbsent } from "../src/delivery/outbox/enrol.js";
import { logReport, logWithheld } from "../src/delivery/outbox/log-reports.js";
import type { BriefTables } from "../src/delivery/outbox/parcel.js";
import type { SubscriptionSettings } from "../src/delivery/settings.js";
import { subscriptionStatus } from "../src/delivery/subscription-status.js";
import type { Environment } from "../src/net/proxy.js";
import type { Database } from "../src/store/database.js";

export interface Delivery {
  database: Database;
  log: EventLog;
  tables: BriefTables;
  subscriptions: Record<string, SubscriptionSettings>;
  env: Environment;
  /** The wall clock, also during a replay: receivers check a signature's time against their own. */
  clock: Clock;
  logger: Logger;
  /** When it aborts, the attempts under way are seen through, and the delivery completes. */
  finish?: AbortSignal;
}

/**
 * Serves every subscription from its own cursor until unsubscribed. Subscribing commits the cursors of new ones.
 * The call itself throws a `UsageError` for a missing secret, so a reload can fail before the old delivery stops.
 */
export function deliverEvents(options: Delivery): Observable<DeliveryReport> {
  const { database, log, tables, subscriptions, env, clock, logger, finish } = options;
  const couriers = Object.entries(subscriptions).flatMap(([name, settings]) => {
    const channel = openChannel(name, settings, env, clock);
    if (!channel) return [];
    const subscriber = { name, settings, database, log, tables, clock };
    const run = (cutOff: AbortSignal): AsyncIterable<DeliveryReport> =>
      new Courier(subscriber, channel).run(finish ? AbortSignal.any([finish, cutOff]) : cutOff, cutOff);
    return untilUnsubscribed(run).pipe(finalize(() => void channel.close()));
  });
  return defer(() => {
    noteAbsent(database, subscriptions, clock());
    enrolSubscriptions(database, log, subscriptions, { env, now: clock() });
    for (const status of subscriptionStatus(database, log, subscriptions)) logWithheld(status, logger);
    return merge(...couriers);
  }).pipe(tap((report) => logReport(report, logger)));
}

/** RxJS stops a generator only at its next `yield`. The signal also ends the waits in between. */
function untilUnsubscribed<T>(generate: (signal: AbortSignal) => AsyncIterable<T>): Observable<T> {
  return defer(() => {
    const stop = new AbortController();
    return defer(() => generate(stop.signal)).pipe(finalize(() => stop.abort()));
  });
}
