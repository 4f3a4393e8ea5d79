import { setImmediate as nextTurn } from "node:timers/promises";
import { type EntryId, KINDS, type Kind } from "../../corpus/inbox/entry.js";
import { ENTRIES_A_STEP } from "../../corpus/inbox/inbox.js";
import { type Filter, type Place, placeOf } from "../../corpus/inbox/shelves.js";
import { type EntryViews, type InboxEntry, shownEntry } from "./inbox-entries.js";
import type { Reads } from "./views.js";

export interface InboxCounts {
  unread: number;
  backlog: number;
  unreadBacklog: number;
  muted: number;
  /** What choosing another kind, or another topic, would give. */
  unreadByKind: Record<Kind, number>;
  unreadByTopic: Record<string, number>;
}

/** The unread entries, newest first, and then the read ones. */
export function inboxPage(
  views: EntryViews,
  { limit, from, ...filter }: Filter & { limit: number; from?: Place },
): { entries: InboxEntry[]; next?: Place } {
  const stored = views.corpus.inbox.page(filter, limit + 1, from);
  const next = stored[limit];
  const entries = stored.slice(0, limit).flatMap((entry) => shownEntry(views, entry, filter.topic) ?? []);
  return { entries, next: next && placeOf(next) };
}

/** Those of the entries that the filter still takes, be they read or not. */
export function inboxEntries(views: EntryViews, ids: EntryId[], filter: Filter): InboxEntry[] {
  const { inbox } = views.corpus;
  return ids.flatMap((id) => {
    const entry = inbox.get(id);
    return (entry && inbox.isIn(entry, filter) && shownEntry(views, entry, filter.topic)) || [];
  });
}

export function inboxCounts({ corpus: { inbox } }: Reads, filter: Filter, topics: string[]): InboxCounts {
  const unreadWith = (change: Filter): number => inbox.tally({ ...filter, ...change }).unread;
  const backlog = inbox.tally({ ...filter, state: "backlog" });
  return {
    unread: unreadWith({ state: undefined }),
    backlog: backlog.all,
    unreadBacklog: backlog.unread,
    muted: inbox.tally({ ...filter, state: "muted" }).all,
    unreadByKind: Object.fromEntries(KINDS.map((kind) => [kind, unreadWith({ kind })])) as Record<Kind, number>,
    unreadByTopic: Object.fromEntries(topics.map((topic) => [topic, unreadWith({ topic })])),
  };
}

/** What arrived after `asOf`, or is dated after `until`, stays unread. Gives the sweep that `undoSweep` takes. */
export async function markAllRead(
  { corpus: { database, inbox } }: Reads,
  { asOf = inbox.lastArrival, until = Number.MAX_VALUE, ...filter }: Filter & { asOf?: number; until?: number },
): Promise<{ sweep: number; marked: number }> {
  const sweep = database.write((tx) => inbox.startSweep(tx));
  let [from, marked]: [Place | undefined, number] = [[0, 0 - until, 0], 0];
  while (from) {
    from = database.write((tx) => {
      const unread = inbox.page(filter, ENTRIES_A_STEP + 1, from).filter(({ isRead }) => !isRead);
      const seen = unread.slice(0, ENTRIES_A_STEP).filter(({ arrival }) => arrival <= asOf);
      for (const entry of seen) inbox.sweep(tx, sweep, entry);
      marked += seen.length;
      const next = unread[ENTRIES_A_STEP];
      return next && placeOf(next);
    });
    await nextTurn();
  }
  return { sweep, marked };
}

/** Gives how many entries it brought back. One that the user has marked by hand since stays as it is. */
export async function undoSweep({ corpus: { database, inbox } }: Reads, sweep: number): Promise<number> {
  const step = (): number => database.write((tx) => inbox.undoSweep(tx, sweep));
  let restored = 0;
  for (let count = step(); count > 0; count = step()) {
    restored += count;
    await nextTurn();
  }
  return restored;
}
