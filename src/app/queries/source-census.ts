import { inSlices } from "../../core/steps.js";
import { SECOND } from "../../core/time.js";
import { readSources, type SourceStatus, type SourceTables } from "./sources.js";

const FEW_SOURCES = 200;
/** A census of more is served while it is fresh, and a little longer while the next is taken. */
const AGE = { fresh: 15 * SECOND, stale: 30 * SECOND };

/** How all polled sources are doing, in brief. */
export interface SourceCensus {
  /** Those in trouble first. */
  sources: Pick<SourceStatus, "id" | "url" | "state">[];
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
  if (tables.sources.size <= FEW_SOURCES) return takeCensus(tables);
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
  for (const { id, url, state, entries, lastSuccess } of await inSlices(readSources(tables))) {
    census.sources.push({ id, url, state });
    census.byState[state] = (census.byState[state] ?? 0) + 1;
    census.lostPages += entries.lost;
    if (lastSuccess) census.lastSuccess = Math.max(census.lastSuccess, Date.parse(lastSuccess));
  }
  return census;
}
