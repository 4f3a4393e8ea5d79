import { randomUUID } from "node:crypto";
import type { MonitorEvent } from "../core/event.js";
import { digest } from "../core/hash.js";
import type { EventDraft, EventLog } from "../corpus/event-log.js";
import type { Database } from "../store/database.js";
import type { Entry, Table } from "../store/table.js";
import { type EventFilter, eventTest, filterOf } from "./filter.js";
import type { SubscriptionSettings } from "./settings.js";

const FEED_LENGTH = 100;
/** A feed's record is brought forward in steps of this many events. */
const STEP = 1000;
/** A request reads this many events at most, beside the ones that it shows. */
const MAX_UNINDEXED = 5 * STEP;

/** The part of the config that says which feeds there are. */
export interface FeedSettings {
  topics: Record<string, unknown>;
  subscriptions: Record<string, SubscriptionSettings>;
}

/** The newest matches of one filter, up to a position in the log. */
interface Matches {
  through: number;
  positions: number[];
}

export function topicFilter(topic: string): EventFilter {
  return filterOf({ topics: [topic] });
}

export function feedFilters({ topics, subscriptions }: FeedSettings): EventFilter[] {
  return [...Object.keys(topics).map(topicFilter), ...Object.values(subscriptions).map(filterOf)];
}

/** Remembers each feed's newest events, so that serving a feed whose matches are rare does not read the whole log. */
export class FeedIndex {
  /** By the filter's digest: a changed filter is a new feed. */
  readonly #matches: Table<string, Matches>;
  readonly #meta: Table<"feeds-id", string>;

  constructor(
    private readonly database: Database,
    private readonly log: EventLog,
  ) {
    this.#matches = database.table("feed-matches");
    this.#meta = database.table("meta");
  }

  /** Tells this store's feeds from another's. It is there before the first event, and a backup keeps it. */
  get storeId(): string {
    const known = this.#meta.get("feeds-id");
    if (known) return known;
    const id = randomUUID();
    this.database.write((tx) => this.#meta.put(tx, "feeds-id", id));
    return id;
  }

  /** The newest events that pass the filter, newest first. It only reads. */
  latest(filter: EventFilter): MonitorEvent[] {
    const { head } = this.log;
    const { through, positions } = this.#known(filter);
    const known = { through: Math.max(through, head - MAX_UNINDEXED), positions };
    return this.log.at(positionsWith(known, this.log.drafts(known.through, head), filter)).reverse();
  }

  /** Takes one step for the feeds that are furthest behind, and says whether there was a whole one to take. */
  advance(filters: EventFilter[]): boolean {
    const feeds = filters.map((filter) => ({ filter, known: this.#known(filter) }));
    const after = feeds.reduce((least, { known }) => Math.min(least, known.through), Number.POSITIVE_INFINITY);
    const through = after + STEP;
    if (through > this.log.head) return false;
    // Read once for all: there is a feed for each topic.
    const events = [...this.log.drafts(after, through)];
    this.database.write((tx) => {
      for (const { filter, known } of feeds.filter(({ known }) => known.through < through))
        this.#matches.put(tx, keyOf(filter), { through, positions: positionsWith(known, events, filter) });
    });
    return true;
  }

  keepOnly(filters: EventFilter[]): void {
    const wanted = new Set(filters.map(keyOf));
    const stale = [...this.#matches.keys()].filter((key) => !wanted.has(key));
    for (const key of stale) this.database.write((tx) => this.#matches.remove(tx, key));
  }

  #known(filter: EventFilter): Matches {
    const { through = 0, positions = [] } = this.#matches.get(keyOf(filter)) ?? {};
    return { through: Math.max(through, this.log.tail), positions };
  }
}

function positionsWith(known: Matches, events: Iterable<Entry<number, EventDraft>>, filter: EventFilter): number[] {
  const wanted = eventTest(filter);
  const positions = [...known.positions];
  for (const { key, value } of events) if (key > known.through && wanted(value)) positions.push(key);
  return positions.slice(-FEED_LENGTH);
}

function keyOf(filter: EventFilter): string {
  return digest(JSON.stringify(filter));
}
