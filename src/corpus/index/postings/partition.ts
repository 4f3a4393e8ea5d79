import type { Transaction } from "../../../store/transaction.js";
import type { Level } from "./level.js";
import { LEVELS, type Levels } from "./levels.js";
import type { Posting, PostingTest } from "./posting.js";
import type { PostingRun } from "./run.js";
import { TermFilter } from "./term-filter.js";

/** A level is emptied into the next after this many merges. */
const LEVEL_RATIO = 8;
/** A merge this deep makes the filter anew, without the terms that retention has removed. */
const REFILTERING_DEPTH = 2;
/** A larger partition would take long to read, and fill its filter. */
const MOST_FILTERED_BLOCKS = 1000;
/** Stands among the pending postings for a retired document. */
export const RETIREMENT: Posting = -1;

/** What the partitions of a store have in common. */
export interface Commons {
  levels: Levels;
  isLive: PostingTest;
  /** Room for one merge at a time. */
  runs: [PostingRun, PostingRun, PostingRun];
}

/** The postings of one share of the terms: the newest in memory, the rest in sorted levels of growing size and age. */
export class Partition {
  #pendingIds: number[] = [];
  #pendingPostings: Posting[] = [];
  #knownLevels: Level[] | undefined;
  /** A third of a document's terms are new to the store. This spares the writer a look into each level for those. */
  #filter: TermFilter | undefined;

  constructor(
    private readonly number: number,
    private readonly commons: Commons,
  ) {}

  get #levels(): Level[] {
    this.#knownLevels ??= this.commons.levels.of(this.number);
    return this.#knownLevels;
  }

  append(id: number, posting: Posting): void {
    this.#pendingIds.push(id);
    this.#pendingPostings.push(posting);
    this.#filter?.add(id);
  }

  documentFrequency(id: number): number {
    if (this.#filter?.mayHave(id) === false) return 0;
    let documents = 0;
    for (const posting of this.#pending(id)) documents += posting === RETIREMENT ? -1 : 1;
    for (const level of this.#levels) documents += level.documentsWith(id);
    return documents;
  }

  /** The term's postings in stretches: the newest stretch first, each one oldest first. */
  *stretches(id: number): Generator<Posting[]> {
    yield this.#pending(id).filter((posting) => posting !== RETIREMENT);
    for (let depth = 0; depth < LEVELS; depth++) yield this.#levels[depth]?.postingsOf(id) ?? [];
  }

  /** Stores what is pending. The partition's number shifts its rhythm, so that partitions merge deeply at different times. */
  flush(tx: Transaction, round: number, mergesAll: boolean): void {
    let deepest = mergesAll ? LEVELS - 1 : 0;
    while (deepest < LEVELS - 1 && (round + this.number) % LEVEL_RATIO ** (deepest + 1) === 0) deepest++;
    const [newest, older] = [this.#levels.slice(0, deepest + 1), this.#levels.slice(deepest + 1)];
    const merged = this.merged(newest);
    const replaced = this.commons.levels.replace(tx, this.number, newest, merged);
    if (!this.#filter || deepest >= REFILTERING_DEPTH) this.#filter = filterOf(merged, older);
    this.forgetPending();
    this.#knownLevels = [...replaced, ...older];
  }

  /** The live postings that are pending or in these levels. It is valid until any partition's next merge. */
  merged(levels = this.#levels): PostingRun {
    let [older, merged, spare] = this.commons.runs;
    this.#readPending(merged.clear());
    // The first round also drops what is pending and no longer live.
    for (const level of levels.filter(({ size }, depth) => size > 0 || depth === 0)) {
      level.appendTo(older.clear());
      [merged, spare] = [spare.merge(older, merged, this.commons.isLive), merged];
    }
    return merged;
  }

  /** For when what was pending has been flushed, here or by another process. */
  forgetPending(): void {
    this.#pendingIds = [];
    this.#pendingPostings = [];
    this.#knownLevels = undefined;
  }

  forgetAll(): void {
    this.forgetPending();
    this.#filter = undefined;
  }

  #pending(id: number): Posting[] {
    const postings: Posting[] = [];
    const ids = this.#pendingIds;
    for (let at = ids.indexOf(id); at >= 0; at = ids.indexOf(id, at + 1)) {
      postings.push(this.#pendingPostings[at] as Posting);
    }
    return postings;
  }

  #readPending(run: PostingRun): void {
    const ids = this.#pendingIds;
    // The sort is stable, so each term's postings stay oldest first.
    const order = ids.map((_, at) => at).sort((a, b) => Math.sign((ids[a] as number) - (ids[b] as number)));
    for (const at of order) {
      const posting = this.#pendingPostings[at] as Posting;
      if (posting !== RETIREMENT) run.addPosting(posting);
      run.endTerm(ids[at] as number, posting === RETIREMENT ? -1 : 1);
    }
  }
}

/** Uses up the run. */
function filterOf(run: PostingRun, levels: Level[]): TermFilter | undefined {
  if (levels.reduce((blocks, { size }) => blocks + size, 0) > MOST_FILTERED_BLOCKS) return undefined;
  const filter = new TermFilter();
  const addTerms = (): void => {
    for (let row = 0; row < run.size; row++) filter.add(run.idOf(row));
  };
  addTerms();
  for (const level of levels) {
    level.appendTo(run.clear());
    addTerms();
  }
  return filter;
}
