import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Query } from "../../text/query/query.js";
import type { PackedTerms } from "../../text/terms/packed-terms.js";
import type { TermSettings } from "../../text/terms/settings.js";
import type { Ranked, RankOptions, TermVector, WeightedTerm } from "../../text/terms/term.js";
import { isPhrase } from "../../text/terms/term.js";
import { termId } from "../../text/terms/term-id.js";
import { inverseFrequency, lengthOf } from "../../text/terms/weights.js";
import { Checksum } from "./postings/checksum.js";
import { packShare, revisionOf, shareOf } from "./postings/posting.js";
import { PostingStore } from "./postings/posting-store.js";
import { best, cosines, top } from "./ranking.js";
import { type SearchResult, search } from "./search.js";
import { TermLists } from "./term-lists.js";
import { WordList } from "./word-list.js";

/** A vector of more terms than this is a document rather than a query, and is ranked within a budget of postings. */
const SHORT_VECTOR = 32;
const POSTINGS_BUDGET = 100_000;
/** How many of a term's newest documents vote on its spelling. */
const SPELLING_VOTERS = 7;
const RUNS_A_TURN = 256;

/** The terms of every stored version of a document, and the way back from a term to them. */
export class TermIndex {
  readonly #lists: TermLists;
  readonly #documentsByLanguage: Table<"languages", [language: string, documents: number][]>;
  readonly #postings: PostingStore;
  readonly #words: WordList;

  constructor(
    database: Database,
    readonly settings: TermSettings,
  ) {
    this.#lists = new TermLists(database);
    this.#documentsByLanguage = database.table("terms.totals");
    this.#postings = new PostingStore(database);
    this.#words = new WordList(database, {
      revisionsAfter: (revision) => this.#revisionsAfter(revision),
      wordsOf: (revision) => this.termsOf(revision).flatMap(({ key }) => (isPhrase(key) ? [] : key)),
      holderOf: (word) => this.postings(word).next().value?.revision,
    });
  }

  /** Revisions that are not retired. */
  get size(): number {
    return this.#languageCounts().reduce((sum, [, documents]) => sum + documents, 0);
  }

  /** The most used first. */
  languages(): string[] {
    return this.#languageCounts().map(([language]) => language);
  }

  /** Each revision must be higher than the last. Reading its terms again takes the text that they were packed with. */
  add(tx: Transaction, revision: number, packed: PackedTerms, language: string): WeightedTerm[] {
    const store = this.#postings.catchUp();
    this.#words.catchUp(tx);
    const frequencies: number[] = [];
    for (const id of packed.ids) frequencies.push(store.documentFrequency(id));
    const weighing = { gamma: this.settings.gamma, documents: this.size, frequencies };
    const terms = this.#lists.add(tx, revision, language, packed, weighing);
    const newWords = terms.filter(({ key }, at) => frequencies[at] === 0 && !isPhrase(key)).map(({ key }) => key);
    this.#words.add(tx, revision, newWords);
    store.add(tx, revision, language, packed.ids, sharesOf(terms));
    this.#count(tx, language, 1);
    return terms;
  }

  /** What `add` returned, until the revision is erased. */
  termsOf(revision: number): WeightedTerm[] {
    return this.#lists.get(revision)?.terms ?? [];
  }

  /** The revision is no longer found or counted. */
  retire(tx: Transaction, revision: number): void {
    const list = this.#postings.catchUp().live.has(revision) ? this.#lists.get(revision) : undefined;
    if (!list) return;
    this.#postings.retire(tx, revision, new Float64Array(list.terms.map((term) => termId(term.key))));
    this.#words.retire(tx, revision);
    this.#count(tx, list.language, -1);
  }

  /** Retires the revision and frees its space. */
  erase(tx: Transaction, revision: number): void {
    this.retire(tx, revision);
    this.#lists.remove(tx, revision);
  }

  /** One step of freeing the postings of retired revisions, if those are over `tolerated`. */
  purge(tx: Transaction, tolerated: number): boolean {
    return this.#postings.catchUp().purge(tx, tolerated);
  }

  /** One sentence for each way in which the index is at odds with the journal, or with itself. */
  *verify(stateOf: (revision: number) => "current" | "superseded" | undefined): Generator<string> {
    const store = this.#postings.catchUp();
    const expected = new Checksum();
    let live = 0;
    for (const revision of this.#lists.revisions()) {
      const state = stateOf(revision);
      const isLive = store.live.has(revision);
      if (!state) yield `The index has terms for revision ${revision}, which is not stored.`;
      else if (isLive !== (state === "current"))
        yield `A search ${isLive ? "finds" : "misses"} the ${state} revision ${revision}.`;
      if (!isLive) continue;
      live++;
      try {
        for (const { key } of this.termsOf(revision)) expected.addPosting(termId(key), revision);
      } catch {
        yield `The terms of revision ${revision} cannot be read.`;
      }
    }
    if (live !== this.size) yield `The index counts ${this.size} documents, and has terms for ${live}.`;
    if (!expected.equals(store.checksum())) yield "The postings do not agree with the documents' terms.";
    yield* this.#lists.verify();
    yield* this.#words.verify();
  }

  documentFrequency(key: string): number {
    return this.#postings.catchUp().documentFrequency(termId(key));
  }

  idf(key: string): number {
    return inverseFrequency(this.documentFrequency(key), this.size);
  }

  /** How the term's latest documents write it. This reads them: keep the answer where it is needed often. */
  written(key: string): string | undefined {
    const votes = new Map<string, number>();
    let voters = 0;
    for (const { revision } of this.postings(key)) {
      const spelling = this.termsOf(revision).find((term) => term.key === key)?.written;
      if (spelling) votes.set(spelling, (votes.get(spelling) ?? 0) + 1);
      if (++voters === SPELLING_VOTERS) break;
    }
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  /** Newest first and lazily. `weight` is the term's part of the revision's vector, scaled to length 1. */
  *postings(key: string): Generator<{ revision: number; weight: number }> {
    const store = this.#postings.catchUp();
    let previous = Number.POSITIVE_INFINITY;
    for (const stretch of store.stretches(termId(key))) {
      for (const posting of stretch.reverse()) {
        const revision = revisionOf(posting);
        // A merge between two steps moves postings that were already given to a later stretch.
        if (revision >= previous || !store.live.has(revision)) continue;
        previous = revision;
        yield { revision, weight: shareOf(posting) };
      }
      store.catchUp();
    }
  }

  /** Tells whether a revision is current, and in this language. */
  isIn(language: string): (revision: number) => boolean {
    return this.#postings.catchUp().live.in(language);
  }

  revisionsIn(language: string): number[] {
    return this.#revisionsAfter(0).filter(this.isIn(language));
  }

  /** The keys of the words that hold one of these fragments. */
  async keysHolding(fragments: string[]): Promise<string[]> {
    const found = new Set<string>();
    const holdsOne = (text: string): boolean => fragments.some((fragment) => text.includes(fragment));
    let runs = 0;
    for (const run of fragments.length > 0 ? this.#words.runs() : []) {
      if (++runs % RUNS_A_TURN === 0) await nextTurn();
      if (holdsOne(run)) for (const key of run.split("\n")) if (holdsOne(key)) found.add(key);
    }
    return [...found].sort();
  }

  /** By cosine. For a long vector in a large store, its most telling terms choose the candidates. */
  rank(vector: TermVector, { limit, accept, language }: RankOptions): Ranked[] {
    const store = this.#postings.catchUp();
    const keys = vector.size > SHORT_VECTOR ? this.#keysWithinBudget(vector) : [...vector.keys()];
    const scores = cosines(store, vector, keys, this.#lists.last);
    const isLive = language ? store.live.in(language) : (revision: number): boolean => store.live.has(revision);
    const isWanted = (revision: number): boolean => isLive(revision) && (accept?.(revision) ?? true);
    if (keys.length === vector.size) return best(scores, limit, isWanted);
    const candidates = best(scores, 2 * limit + 10, isWanted);
    return top(
      candidates.map(({ revision }) => ({ revision, score: cosine(vector, this.termsOf(revision)) })),
      limit,
    );
  }

  search(query: Query, options: RankOptions): SearchResult[] {
    return search(this, query, options);
  }

  #revisionsAfter(after: number): number[] {
    const { live } = this.#postings.catchUp();
    const length = this.#lists.last - after;
    return Array.from({ length }, (_, at) => after + at + 1).filter((revision) => live.has(revision));
  }

  #keysWithinBudget(vector: TermVector): string[] {
    const terms = Array.from(vector, ([key, weight]) => {
      const postings = this.#postings.documentFrequency(termId(key));
      return { key, postings, worth: (weight * weight) / (postings + 1) };
    });
    let spent = 0;
    const keys: string[] = [];
    for (const { key, postings } of terms.sort((a, b) => b.worth - a.worth)) {
      if (spent > POSTINGS_BUDGET) break;
      spent += postings;
      keys.push(key);
    }
    return keys;
  }

  #languageCounts(): [language: string, documents: number][] {
    return this.#documentsByLanguage.get("languages") ?? [];
  }

  #count(tx: Transaction, language: string, change: number): void {
    const counts = new Map(this.#languageCounts());
    counts.set(language, (counts.get(language) ?? 0) + change);
    const inUse = [...counts].filter(([, documents]) => documents > 0).sort((a, b) => b[1] - a[1]);
    this.#documentsByLanguage.put(tx, "languages", inUse);
  }
}

function sharesOf(terms: WeightedTerm[]): Uint16Array {
  const weights = terms.map((term) => term.weight);
  const length = lengthOf(weights);
  return new Uint16Array(weights.map((weight) => packShare(weight / length)));
}

function cosine(vector: TermVector, terms: WeightedTerm[]): number {
  const product = terms.reduce((sum, { key, weight }) => sum + weight * (vector.get(key) ?? 0), 0);
  return product / lengthOf(vector.values()) / lengthOf(terms.map((term) => term.weight));
}
