import { setImmediate as nextTurn } from "node:timers/promises";
import { SECOND } from "../../core/time.js";
import { isHaltedIn, type SourceStatus, type SourceTables, sourceStatus, troubleRank } from "./sources.js";

const SOURCES_A_TURN = 200;
/** A census that took several turns is served while it is fresh, and a little longer while the next is taken. */
const AGE = { fresh: 15 * SECOND, stale: 30 * SECOND };

/** How all polled sources are doing, in brief. */
export interface SourceCensus {
  /** Those in trouble first. */
  sources: (Pick<SourceStatus, "id" | "url" | "state"> & { rank: number })[];
  byState: Partial<Record<SourceStatus["state"], number>>;
  lostPages: number;
  /** When a poll last succeeded, or 0. */
  lastSuccess: number;
}

interface Kept {
  last?: { census: SourceCensus; at: number };
  next?: Promise<SourceCensus>;
}

const keptFor = new WeakMap<SourceTables, Kept>();

/** For a server, which must not read thousands of sources for each request, nor in one turn. A few are always read anew. */
export function censusOf(tables: SourceTables): Promise<SourceCensus> {
  if (tables.sources.size <= SOURCES_A_TURN) return takeCensus(tables);
  const kept = keptFor.get(tables) ?? {};
  keptFor.set(tables, kept);
  const { last } = kept;
  const age = Math.abs(Date.now() - (last?.at ?? 0));
  if (last && age < AGE.fresh) return Promise.resolve(last.census);
  if (!kept.next) {
    kept.next = takeCensus(tables);
    // Whoever waits for it is given its error. If nobody does, the next request tries again.
    void kept.next
      .then((census) => (kept.last = { census, at: Date.now() }))
      .catch(() => undefined)
      .finally(() => (kept.next = undefined));
  }
  return last && age < AGE.stale ? Promise.resolve(last.census) : kept.next;
}

async function takeCensus(tables: SourceTables): Promise<SourceCensus> {
  const census: SourceCensus = { sources: [], byState: {}, lostPages: 0, lastSuccess: 0 };
  const isHalted = isHaltedIn(tables.corpus.database);
  let read = 0;
  for (const source of tables.sources.scan()) {
    if (source.dueAt !== undefined && !source.isGuess) {
      const status = sourceStatus(tables, source, isHalted);
      const { id, url, state, entries } = status;
      census.sources.push({ id, url, state, rank: troubleRank(status) });
      census.byState[state] = (census.byState[state] ?? 0) + 1;
      census.lostPages += entries.lost;
      census.lastSuccess = Math.max(census.lastSuccess, source.lastSuccess ?? 0);
    }
    if (++read % SOURCES_A_TURN === 0) await nextTurn();
  }
  census.sources.sort((a, b) => a.rank - b.rank || (a.url < b.url ? -1 : 1));
  return census;
}
