import { randomUUID } from "node:crypto";
import type { EventData, EventType, MonitorEvent } from "../core/event.js";
import { isoTime } from "../core/time.js";
import type { Database } from "../store/database.js";
import type { Entry, Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import { mapTexts } from "./secrets/masks.js";
import { SecretMask } from "./secrets/secret-mask.js";

export interface EventDraft<Data extends EventData = EventData> {
  type: EventType;
  subject?: string;
  time: number;
  data: Data;
}

type Projection = (tx: Transaction, event: EventDraft) => void;

/** The `source` of the events behind a position. */
type Fork = [after: number, source: string];

/** The append-only log of everything that happened. Positions start at 1 and are never reused. */
export class EventLog {
  readonly #events: Table<number, EventDraft>;
  readonly #meta: Table<string, string | number>;
  readonly #listeners = new Set<() => void>();
  readonly #forks: Table<"event-forks", Fork[]>;
  readonly #mask: SecretMask;
  #sources: Fork[] | undefined;
  #projection: Projection | undefined;

  constructor(private readonly database: Database) {
    this.#events = database.table("events");
    this.#meta = database.table("meta");
    this.#forks = database.table("meta");
    this.#mask = new SecretMask(database);
  }

  /** The position of the newest event, or 0. */
  get head(): number {
    return Number(this.#meta.get("last-event") ?? 0);
  }

  /** The position before the oldest event: 0 until retention has removed some. */
  get tail(): number {
    const [oldest] = this.#events.keys({ limit: 1 });
    return oldest === undefined ? this.head : oldest - 1;
  }

  /** `tx` is the transaction that makes the event true. */
  append<Data extends EventData>(tx: Transaction, draft: EventDraft<Data>): void {
    const position = this.head + 1;
    if (position === 1) this.#meta.put(tx, "event-source", newSource());
    this.#events.put(tx, position, draft);
    this.#meta.put(tx, "last-event", position);
    this.#projection?.(tx, draft);
    tx.afterCommit(() => {
      if (position === this.head) for (const listener of this.#listeners) listener();
    });
  }

  /** Has `projection` write what follows from each event, in the event's own commit. It replaces the one before. */
  project(projection: Projection): void {
    this.#projection = projection;
  }

  /** Up to `limit` events that follow the position `after`, oldest first. */
  read(after: number, limit: number): MonitorEvent[] {
    return Array.from(this.#events.entries({ start: after + 1, limit }), ({ key, value }) => this.#toEvent(key, value));
  }

  /**
   * The events behind `after`, up to and including `through`. Lazy: never hold it across an `await`.
   * Those that `isWanted` turns down cost far less, since their secrets need not be hidden.
   */
  *between(after: number, through: number, isWanted?: (draft: EventDraft) => boolean): Generator<MonitorEvent> {
    for (const { key, value } of this.drafts(after, through)) {
      if (isWanted?.(value) ?? true) yield this.#toEvent(key, value);
    }
  }

  /** The same with their secrets, at a quarter of the cost. They are for counting, not for showing. */
  drafts(after: number, through: number): Iterable<Entry<number, EventDraft>> {
    return through > after ? this.#events.entries({ start: after + 1, end: through + 1 }) : [];
  }

  /** The events at these positions, without those that were removed. */
  at(positions: readonly number[]): MonitorEvent[] {
    return positions.flatMap((position) => {
      const draft = this.#events.get(position);
      return draft ? [this.#toEvent(position, draft)] : [];
    });
  }

  /** An event's `url` with its secrets, by which its document is found. It is not for showing. */
  addressOf({ id }: MonitorEvent): string | undefined {
    return this.#events.get(Number(id))?.data.url;
  }

  /** Removes the log's start, whoever still needs it: `removeOldEvents` asks first. */
  removeThrough(tx: Transaction, position: number): void {
    for (const key of [...this.#events.keys({ end: position + 1 })]) this.#events.remove(tx, key);
  }

  /** For a copy of the store: the original uses the same ids, so a receiver would drop the copy's news as repeats. */
  fork(): void {
    this.database.write((tx) =>
      this.#forks.put(tx, "event-forks", [...(this.#forks.get("event-forks") ?? []), [this.head, newSource()]]),
    );
    this.#sources = undefined;
  }

  /** Calls back after each commit of this process that added events. Returns the way to stop. */
  onAppend(listener: () => void): () => void {
    this.#listeners.add(listener);
    return (): void => void this.#listeners.delete(listener);
  }

  /** Secrets are hidden on the way out, which also covers what was logged before they were known as such. */
  #toEvent(position: number, { type, subject, time, data }: EventDraft): MonitorEvent {
    this.#sources ??= [[0, String(this.#meta.get("event-source"))], ...(this.#forks.get("event-forks") ?? [])];
    const [, source] = this.#sources.findLast(([after]) => after < position) as Fork;
    return {
      specversion: "1.0",
      id: String(position),
      source,
      type,
      subject: subject && this.#mask.hide(subject),
      time: isoTime(time),
      datacontenttype: "application/json",
      data: mapTexts(data, this.#mask.hide),
    };
  }
}

function newSource(): string {
  return `urn:uuid:${randomUUID()}`;
}
