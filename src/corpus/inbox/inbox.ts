import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Part } from "../retention/part.js";
import { type Draft, type Entry, type EntryId, isListed, joined, type StoryNews } from "./entry.js";
import { upgradeReadings } from "./first-release.js";
import { type Filter, type Place, Shelves, type Tally } from "./shelves.js";

/** Entries in one transaction, so that a long inbox holds nothing else up. */
export const ENTRIES_A_STEP = 500;

/** Ids that are numbers sort first, so the entries from here on are no stories. */
const PAST_THE_STORIES = "a";

/** Without an `arrival`, it is given the next. */
export type StoryDraft = Omit<Entry<StoryNews>, "id" | "arrival"> & { arrival?: number };

/** What there is to read, and what of it the user has read. Like an event, an entry is written in the commit that makes it true. */
export class Inbox implements Part {
  readonly #entries: Table<EntryId, Entry>;
  /** Of the unread. */
  readonly #arrivals: Table<number, EntryId>;
  readonly #swept: Table<[sweep: number, EntryId], true>;
  readonly #meta: Table<"last-arrival" | "last-sweep", number>;
  readonly #shelves: Shelves;

  constructor(database: Database) {
    this.#entries = database.table("inbox.entries");
    this.#arrivals = database.table("inbox.arrivals");
    this.#swept = database.table("inbox.swept");
    this.#meta = database.table("meta");
    this.#shelves = new Shelves(database);
    upgradeReadings(database, (tx, draft, isRead) => this.#arrive(tx, { ...draft, isRead }));
  }

  /** The number of the latest news, or 0. */
  get lastArrival(): number {
    return this.#meta.get("last-arrival") ?? 0;
  }

  get(id: EntryId): Entry | undefined {
    return this.#entries.get(id);
  }

  story(id: number): Entry<StoryNews> | undefined {
    return this.get(id) as Entry<StoryNews> | undefined;
  }

  page(filter: Filter, limit: number, from?: Place): Entry[] {
    return this.#shelves.places(filter, limit, from).map(([, , id]) => this.get(id) as Entry);
  }

  tally(filter: Filter = {}): Tally {
    return this.#shelves.tally(filter);
  }

  /** Whether the filter takes the entry, be it read or not. */
  isIn(entry: Entry, filter: Filter): boolean {
    return this.#shelves.isIn(entry, filter);
  }

  /** False for a topic that has left the config. */
  shows(topic: string): boolean {
    return this.#shelves.isShown(topic);
  }

  /** How many of a filter's unread entries came after that arrival, counted up to `limit`. */
  arrivedSince(arrival: number, filter: Filter, limit: number): number {
    let count = 0;
    for (const { value: id } of this.#arrivals.entries({ start: arrival + 1 })) {
      if (this.isIn(this.get(id) as Entry, filter) && ++count === limit) break;
    }
    return count;
  }

  /** Any other topic leaves the inbox and its counts. Its entries are kept as they are, for its return. */
  showOnly(tx: Transaction, topics: string[]): void {
    this.#shelves.showOnly(tx, topics, (id) => this.get(id) as Entry);
  }

  /** A page that no topic names leaves the inbox and its counts. Its entry is kept, for its return under any topic. */
  refilePages(tx: Transaction, topicsOfPage: (url: string) => string[]): void {
    for (const entry of this.#entries.values({ start: PAST_THE_STORIES })) {
      const { news } = entry;
      if (news.kind !== "page") continue;
      const topics = topicsOfPage(news.url);
      if (topics.join() !== news.topics.join()) this.#replace(tx, entry.id, { ...entry, news: { ...news, topics } });
    }
  }

  /** Moves the entry to its new time, unread. News that has not been read yet is summed up with the new. */
  add(tx: Transaction, { id, time, news }: Draft): void {
    const before = this.get(id);
    const swept = before?.swept && { news: before.news, ...before.swept };
    const all = before && !before.isRead ? joined(before.news, news) : news;
    this.#arrive(tx, { id, time, isRead: false, news: all, swept });
  }

  /** Changes a story's leads, which is no news. */
  setLeads(tx: Transaction, entry: Entry<StoryNews>, leads: StoryNews["leads"]): void {
    this.setStory(tx, entry.id, { ...entry, news: { ...entry.news, leads } });
  }

  /** Puts a story's entry as it is given. If nothing keeps the story in the inbox, it leaves. */
  setStory(tx: Transaction, id: EntryId, entry: StoryDraft | undefined): void {
    if (!entry || !isListed(entry.news)) this.#replace(tx, id, undefined);
    else this.#replace(tx, id, { ...entry, id, arrival: entry.arrival ?? this.#next(tx, "last-arrival") });
  }

  /** Whether the user has muted the story or its affair, be it in the inbox or not. */
  isMuted(story: number): boolean {
    return this.#shelves.isMuted(story);
  }

  /** A muted story's entry leaves the inbox and its counts for a shelf of its own, and comes back as it is. */
  setMuted(tx: Transaction, story: number, isMuted: boolean): void {
    if (isMuted !== this.isMuted(story)) this.#shelves.setMuted(tx, story, isMuted, this.get(story));
  }

  setRead(tx: Transaction, id: EntryId, isRead: boolean): void {
    const before = this.get(id);
    if (before && before.isRead !== isRead) this.#replace(tx, id, { ...before, isRead, swept: undefined });
  }

  /** A sweep marks many entries as read, and can be undone by its number. */
  startSweep(tx: Transaction): number {
    return this.#next(tx, "last-sweep");
  }

  sweep(tx: Transaction, sweep: number, entry: Entry): void {
    this.#replace(tx, entry.id, { ...entry, isRead: true, swept: { sweep } });
  }

  /** Brings back some of what a sweep took, beside what has arrived since. Gives how many, which is 0 at the end. */
  undoSweep(tx: Transaction, sweep: number): number {
    const keys = [...this.#swept.keys({ prefix: [sweep], limit: ENTRIES_A_STEP })];
    for (const [, id] of keys) {
      const { swept, news, ...entry } = this.get(id) as Entry;
      this.#replace(tx, id, { ...entry, isRead: false, news: swept?.news ? joined(swept.news, news) : news });
    }
    return keys.length;
  }

  /** A story leaves with its documents instead. */
  expire(tx: Transaction, before: number): boolean {
    const old = this.#entries.values({ start: PAST_THE_STORIES }).filter(({ time }) => time < before);
    for (const { id } of old.slice(0, ENTRIES_A_STEP)) this.#replace(tx, id, undefined);
    return old.length > ENTRIES_A_STEP;
  }

  *all(): Generator<Entry> {
    for (const { value } of this.#entries.scan()) yield value;
  }

  *verify(): Generator<string> {
    yield* this.#shelves.verify(this.all());
    for (const { key: arrival, value: id } of this.#arrivals.scan()) {
      if (this.get(id)?.arrival !== arrival) yield `The inbox's arrival ${arrival} is not that of the entry ${id}.`;
    }
    for (const { key } of this.#swept.scan()) {
      if (this.get(key[1])?.swept?.sweep !== key[0])
        yield `The inbox's sweep ${key[0]} did not take the entry ${key[1]}.`;
    }
  }

  #arrive(tx: Transaction, entry: Omit<Entry, "arrival">): void {
    this.#replace(tx, entry.id, { ...entry, arrival: this.#next(tx, "last-arrival") });
  }

  #next(tx: Transaction, counter: "last-arrival" | "last-sweep"): number {
    const next = (this.#meta.get(counter) ?? 0) + 1;
    this.#meta.put(tx, counter, next);
    return next;
  }

  #replace(tx: Transaction, id: EntryId, after: Entry | undefined): void {
    const before = this.get(id);
    if (before) {
      this.#shelves.file(tx, before, -1);
      if (!before.isRead) this.#arrivals.remove(tx, before.arrival);
      if (before.swept) this.#swept.remove(tx, [before.swept.sweep, id]);
    }
    if (!after) {
      this.#entries.remove(tx, id);
      return;
    }
    this.#entries.put(tx, id, after);
    this.#shelves.file(tx, after, 1);
    if (!after.isRead) this.#arrivals.put(tx, after.arrival, id);
    if (after.swept) this.#swept.put(tx, [after.swept.sweep, id], true);
  }
}
