import { defer, expand, ignoreElements, map, type Observable, of, timer } from "rxjs";
import { SECOND } from "../src/core/time.js";
import type { EventLog } from "../src/corpus/event-log.js";
import { FeedIndex, type FeedSettings, feedFilters } from "../src/delivery/feed-index.js";
import type { Database } from "../src/store/database.js";

const CHECK_INTERVAL = 5 * SECOND;

/** Keeps the Atom feeds' index close to the head of the log until unsubscribed, one short step at a time. */
export function indexFeeds(database: Database, log: EventLog, settings: FeedSettings): Observable<never> {
  return defer(() => {
    const [index, filters] = [new FeedIndex(database, log), feedFilters(settings)];
    index.keepOnly(filters);
    return of(true).pipe(
      expand((behind) => timer(behind ? 0 : CHECK_INTERVAL).pipe(map(() => index.advance(filters)))),
      ignoreElements(),
    );
  });
}
