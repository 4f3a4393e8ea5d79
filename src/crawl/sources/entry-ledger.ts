import { digest } from "../../core/hash.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

/** A source is judged by this many of its latest entries. */
const RECENT_ENTRIES = 10;
const SHAPES_REMEMBERED = 16;

/** What became of a source's entries. Those that are listed and in no other count wait for their first visit. */
export interface Tally {
  listed: number;
  read: number;
  matched: number;
  retrying: number;
  lost: number;
  /** Left out on purpose: a backlog that suits no topic, or files that hold no text. */
  skipped: number;
}

/** What has become of an entry, known by its place in the frontier's order. */
export type Fate = [order: number, state: "waiting" | "read" | "unread"];

interface Account extends Tally {
  /** The entries that were listed last, the newest first. */
  recent: Fate[];
  /** Of pages that said nothing of their entries. */
  shapes: [shape: string, order: number, url?: string][];
}

/** An entry whose page has not been read. */
export interface UnreadEntry {
  url: string;
  title?: string;
  reason: string;
  message: string;
  since: number;
  /** Unset once it is lost. */
  retryAt?: number;
  /** What the feed said of it is stored, and was matched. */
  hasSummary: boolean;
  isMatch: boolean;
}

/** An entry of a source, known by its place in the frontier's order. */
export interface EntryKey {
  source: string;
  order: number;
}

const NO_ENTRIES: Tally = { listed: 0, read: 0, matched: 0, retrying: 0, lost: 0, skipped: 0 };

/** Accounts for every entry that a source has listed. */
export class EntryLedger {
  readonly #accounts: Table<string, Account>;
  readonly #unread: Table<[source: string, order: number], UnreadEntry>;

  constructor(database: Database) {
    this.#accounts = database.table("entry-accounts");
    this.#unread = database.table("unread-entries");
  }

  tallyOf(source: string): Tally {
    const { recent: _recent, shapes: _shapes, ...tally } = this.#accountOf(source);
    return tally;
  }

  /** How many entries the source is judged by, and what became of those that have been tried. */
  recentOf(source: string): { all: number; read: number; unread: number } {
    const { recent } = this.#accountOf(source);
    const count = (state: Fate[1]): number => recent.filter(([, one]) => one === state).length;
    return { all: recent.length, read: count("read"), unread: count("unread") };
  }

  /** The newest first, from the given place on. */
  unreadOf(source: string, limit: number, from?: number): (UnreadEntry & { order: number })[] {
    const key = digest(source);
    const range = { prefix: [key], start: from === undefined ? undefined : [key, from], reverse: true, limit };
    return Array.from(this.#unread.entries(range), ({ key, value }) => ({ ...value, order: key[1] }));
  }

  add(tx: Transaction, source: string, counts: Partial<Tally>, newest: Fate[]): void {
    const account = this.#accountOf(source);
    account.recent = [...newest, ...account.recent].slice(0, RECENT_ENTRIES);
    for (const [name, count] of Object.entries(counts)) account[name as keyof Tally] += count;
    this.#accounts.put(tx, digest(source), account);
  }

  noteRead(tx: Transaction, key: EntryKey, isMatch: boolean): void {
    this.#update(tx, key, (account, before) => {
      account.read++;
      account.matched += Number(isMatch && !before?.isMatch);
      settle(account, key.order, "read");
    });
  }

  noteSkipped(tx: Transaction, key: EntryKey): void {
    this.#update(tx, key, (account) => {
      account.skipped++;
      account.recent = account.recent.filter(([order]) => order !== key.order);
    });
  }

  /** Another source has taken the entry over. */
  withdraw(tx: Transaction, key: EntryKey): void {
    this.#update(tx, key, (account) => {
      account.listed = Math.max(0, account.listed - 1);
      account.recent = account.recent.filter(([order]) => order !== key.order);
    });
  }

  /** `speaksForSource` is false for a setback that is no sign of the source's health. */
  noteUnread(tx: Transaction, key: EntryKey, entry: UnreadEntry, speaksForSource: boolean): void {
    this.#update(tx, key, (account, before) => {
      account[entry.retryAt === undefined ? "lost" : "retrying"]++;
      account.matched += Number(entry.isMatch && !before?.isMatch);
      if (speaksForSource) settle(account, key.order, "unread");
      this.#unread.put(tx, [digest(key.source), key.order], {
        ...entry,
        since: before?.since ?? entry.since,
        hasSummary: entry.hasSummary || Boolean(before?.hasSummary),
        isMatch: entry.isMatch || Boolean(before?.isMatch),
      });
    });
  }

  /** Takes back that an entry was read. */
  noteMisread(tx: Transaction, key: EntryKey, entry: UnreadEntry): void {
    this.add(tx, key.source, { read: -1, matched: -Number(entry.isMatch) }, []);
    this.noteUnread(tx, key, entry, false);
  }

  /**
   * Notes a page's shape, and says whether the source has led to the same for another entry.
   * `first` is that entry's address, at the moment when this comes out.
   */
  meetShape(
    tx: Transaction,
    { source, order }: EntryKey,
    url: string,
    shape: string,
  ): { isShared: boolean; first?: string } {
    const account = this.#accountOf(source);
    const known = account.shapes.find(([one]) => one === shape);
    const others = account.shapes.filter((one) => one !== known).slice(1 - SHAPES_REMEMBERED);
    const isShared = known !== undefined && known[1] !== order;
    // No entry has the order 0, so a shape that is shared stays so, for its first entry too.
    this.#accounts.put(tx, digest(source), {
      ...account,
      shapes: [...others, isShared ? [shape, 0] : [shape, order, url]],
    });
    return { isShared, first: isShared ? known[2] : undefined };
  }

  /** Takes an entry off the unread ones, and has `change` count it anew. */
  #update(
    tx: Transaction,
    { source, order }: EntryKey,
    change: (account: Account, before: UnreadEntry | undefined) => void,
  ): void {
    const key = digest(source);
    const [account, before] = [this.#accountOf(source), this.#unread.get([key, order])];
    if (before) {
      account[before.retryAt === undefined ? "lost" : "retrying"]--;
      this.#unread.remove(tx, [key, order]);
    }
    change(account, before);
    this.#accounts.put(tx, key, account);
  }

  #accountOf(source: string): Account {
    return { ...NO_ENTRIES, recent: [], shapes: [], ...this.#accounts.get(digest(source)) };
  }
}

function settle(account: Account, order: number, state: Fate[1]): void {
  account.recent = account.recent.map((fate) => (fate[0] === order ? [order, state] : fate));
}
