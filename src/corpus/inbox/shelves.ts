import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import { ALL_TOPICS, type Entry, type EntryId, KINDS, type Kind, topicsOf } from "./entry.js";

/** In each of its topics, an entry stands on one shelf: that of its kind, the backlog if no subscriber was told, or the muted. */
type Shelf = Kind | "backlog" | "muted";
/** The muted are shown only to those who ask for them. */
const SHELVES: Shelf[] = [...KINDS, "backlog"];

/** Sorts the unread first, then the newest. */
export type Place = [isRead: number, beforeEpoch: number, id: EntryId];

const FIRST_READ: Place = [1, -Number.MAX_VALUE, 0];

export interface Filter {
  topic?: string;
  kind?: Kind;
  state?: "unread" | "read" | "backlog" | "muted";
}

export interface Tally {
  all: number;
  unread: number;
}

/** The order of the inbox's entries and their counts, for every filter. */
export class Shelves {
  readonly #order: Table<[topic: string, Shelf, ...Place], true>;
  readonly #tallies: Table<[topic: string, Shelf], Tally>;
  /** The topics that have left the config. Their own shelves stay, to tell what to bring back at their return. */
  readonly #hidden: Table<string, true>;
  readonly #muted: Table<EntryId, true>;

  constructor(database: Database) {
    this.#order = database.table("inbox.order");
    this.#tallies = database.table("inbox.tallies");
    this.#hidden = database.table("inbox.hidden-topics");
    this.#muted = database.table("inbox.muted");
  }

  isMuted(id: EntryId): boolean {
    return this.#muted.has(id);
  }

  setMuted(tx: Transaction, id: EntryId, isMuted: boolean, entry: Entry | undefined): void {
    if (entry) this.file(tx, entry, -1);
    if (isMuted) this.#muted.put(tx, id, true);
    else this.#muted.remove(tx, id);
    if (entry) this.file(tx, entry, 1);
  }

  isShown(topic: string): boolean {
    return topic === ALL_TOPICS || !this.#hidden.has(topic);
  }

  /** Whether the entry is of the filter's topic and kind, and of the backlog if it asks for that. */
  isIn(entry: Entry, filter: Filter): boolean {
    return this.#shelvesFor(filter).some((shelf) =>
      this.#order.has([filter.topic ?? ALL_TOPICS, shelf, ...placeOf(entry)]),
    );
  }

  tally(filter: Filter): Tally {
    const sum = { all: 0, unread: 0 };
    for (const shelf of this.#shelvesFor(filter)) {
      const tally = this.#tallies.get([filter.topic ?? ALL_TOPICS, shelf]);
      sum.all += tally?.all ?? 0;
      sum.unread += tally?.unread ?? 0;
    }
    return sum;
  }

  places(filter: Filter, limit: number, from = filter.state === "read" ? FIRST_READ : undefined): Place[] {
    const { topic = ALL_TOPICS, state } = filter;
    return this.#shelvesFor(filter)
      .flatMap((shelf) => [
        ...this.#order.keys({ prefix: [topic, shelf], start: from && [topic, shelf, ...from], limit }),
      ])
      .map(([, , ...place]) => place)
      .filter(([isRead]) => !isRead || state !== "unread")
      .sort(comparePlaces)
      .slice(0, limit);
  }

  file(tx: Transaction, entry: Entry, change: 1 | -1): void {
    for (const key of this.#spotsOf(entry)) {
      if (change > 0) this.#order.put(tx, [...key, ...placeOf(entry)], true);
      else this.#order.remove(tx, [...key, ...placeOf(entry)]);
      const { all, unread } = this.#tallies.get(key) ?? { all: 0, unread: 0 };
      if (all + change === 0) this.#tallies.remove(tx, key);
      else this.#tallies.put(tx, key, { all: all + change, unread: entry.isRead ? unread : unread + change });
    }
  }

  /** Files anew the entries of each topic that has left, or come back. */
  showOnly(tx: Transaction, topics: string[], entryOf: (id: EntryId) => Entry): void {
    const wanted = new Set([ALL_TOPICS, ...topics]);
    const known = new Set([...this.#hidden.keys(), ...Array.from(this.#tallies.keys(), ([topic]) => topic)]);
    for (const topic of known) {
      if (wanted.has(topic) === this.isShown(topic)) continue;
      const ids = Array.from(this.#order.keys({ prefix: [topic] }), (key) => key[4]);
      for (const id of ids) this.file(tx, entryOf(id), -1);
      if (wanted.has(topic)) this.#hidden.remove(tx, topic);
      else this.#hidden.put(tx, topic, true);
      for (const id of ids) this.file(tx, entryOf(id), 1);
    }
  }

  *verify(entries: Iterable<Entry>): Generator<string> {
    const counted = new Map<string, Tally>();
    let spots = 0;
    for (const entry of entries) {
      for (const key of this.#spotsOf(entry)) {
        if (!this.#order.has([...key, ...placeOf(entry)]))
          yield `The entry ${entry.id} is missing from ${nameOf(key)}.`;
        const { all, unread } = counted.get(nameOf(key)) ?? { all: 0, unread: 0 };
        counted.set(nameOf(key), { all: all + 1, unread: unread + Number(!entry.isRead) });
        spots++;
      }
    }
    if (spots !== this.#order.size) yield `The inbox's order has ${this.#order.size} rows, and should have ${spots}.`;
    for (const { key, value } of this.#tallies.scan()) {
      const tally = counted.get(nameOf(key));
      if (tally?.all !== value.all || tally.unread !== value.unread) yield `The counts of ${nameOf(key)} are wrong.`;
    }
  }

  #shelvesFor({ topic = ALL_TOPICS, kind, state }: Filter): Shelf[] {
    if (!this.isShown(topic)) return [];
    const shelves: Shelf[] = state === "backlog" || state === "muted" ? [state] : SHELVES;
    return shelves.filter((shelf) => !kind || kind === (shelf === "backlog" || shelf === "muted" ? "story" : shelf));
  }

  #spotsOf({ id, news }: Entry): [topic: string, Shelf][] {
    const isMuted = this.isMuted(id);
    const shelfIn = (topics: string[], isFollowed = false): Shelf => {
      if (news.kind !== "story") return news.kind;
      if (isMuted) return "muted";
      const wasTold = isFollowed || news.leads.some((lead) => lead.isAnnounced && topics.includes(lead.topic));
      return wasTold ? "story" : "backlog";
    };
    const spots = topicsOf(news).map((topic): [string, Shelf] => [topic, shelfIn([topic])]);
    const shown = topicsOf(news).filter((topic) => this.isShown(topic));
    const isFollowed = news.kind === "story" && news.followed !== undefined;
    return shown.length > 0 || isFollowed ? [[ALL_TOPICS, shelfIn(shown, isFollowed)], ...spots] : spots;
  }
}

export function placeOf({ isRead, time, id }: Entry): Place {
  // Subtracted, since a key cannot hold the -0 that negating would make.
  return [Number(isRead), 0 - time, id];
}

/** As the store sorts keys: numbers before strings. */
function comparePlaces([readA, timeA, idA]: Place, [readB, timeB, idB]: Place): number {
  const byType = Number(typeof idA === "string") - Number(typeof idB === "string");
  return readA - readB || timeA - timeB || byType || (idA < idB ? -1 : 1);
}

function nameOf([topic, shelf]: [string, Shelf]): string {
  return `the inbox's ${shelf} shelf for ${topic === ALL_TOPICS ? "all topics" : `the topic "${topic}"`}`;
}
