import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";

/** What the list needs of the index. */
interface Holdings {
  /** The current revisions above this one, oldest first. */
  revisionsAfter(revision: number): number[];
  wordsOf(revision: number): string[];
  /** The newest current revision that has the word. */
  holderOf(word: string): number | undefined;
}

/**
 * The keys of all words in the index, whose postings know only hashes. Each word is listed under one current revision
 * that has it, at first the one that brought it. So a new document appends one short row, and the list grows with the
 * vocabulary rather than with the text.
 */
export class WordList {
  readonly #rows: LongValues<number, string>;
  readonly #progress: Table<"words-listed", number>;

  constructor(
    database: Database,
    private readonly holdings: Holdings,
  ) {
    this.#rows = database.longValues("terms.words");
    this.#progress = database.table("meta");
  }

  /** The revisions that an earlier release has stored. The next one that is added has them listed. */
  get #unlisted(): number[] {
    return this.holdings.revisionsAfter(this.#progress.get("words-listed") ?? 0);
  }

  /** Every word, in runs with line breaks between. A word may come twice. The caller may wait between runs. */
  *runs(): Generator<string> {
    const unlisted = this.#unlisted;
    for (const revision of [...this.#rows.keys()]) yield this.#rows.get(revision) ?? "";
    for (const revision of unlisted) yield this.holdings.wordsOf(revision).join("\n");
  }

  /** Call after `catchUp`, with those of the revision's words that no other current one has. */
  add(tx: Transaction, revision: number, newWords: string[]): void {
    this.#append(tx, revision, newWords);
    this.#progress.put(tx, "words-listed", revision);
  }

  /** Call once the index has retired the revision. Its words go to others that have them. */
  retire(tx: Transaction, revision: number): void {
    const words = this.#wordsUnder(revision);
    if (words.length === 0) return;
    this.#rows.remove(tx, revision);
    const bequests = new Map<number, string[]>();
    for (const word of words) {
      const heir = this.holdings.holderOf(word);
      if (heir === undefined) continue;
      const inherited = bequests.get(heir) ?? [];
      inherited.push(word);
      bequests.set(heir, inherited);
    }
    for (const [heir, inherited] of bequests) this.#append(tx, heir, inherited);
  }

  *verify(): Generator<string> {
    const current = new Set(this.holdings.revisionsAfter(0));
    for (const revision of this.#rows.keys()) {
      if (!current.has(revision)) yield `The index lists words under revision ${revision}, which is not current.`;
    }
    const listed = new Set([...this.runs()].flatMap((run) => run.split("\n")));
    const lacking = [...current].find((revision) => this.holdings.wordsOf(revision).some((word) => !listed.has(word)));
    if (lacking !== undefined) yield `A search with * misses words of revision ${lacking}.`;
  }

  /** Lists what an earlier release has stored. Call it before the index has a new revision. */
  catchUp(tx: Transaction): void {
    const unlisted = this.#unlisted;
    if (unlisted.length === 0) return;
    const listed = new Set([...this.#rows.keys()].flatMap((revision) => this.#wordsUnder(revision)));
    for (const revision of unlisted) {
      const newWords = this.holdings.wordsOf(revision).filter((word) => !listed.has(word));
      for (const word of newWords) listed.add(word);
      this.#append(tx, revision, newWords);
    }
  }

  #wordsUnder(revision: number): string[] {
    return this.#rows.get(revision)?.split("\n") ?? [];
  }

  #append(tx: Transaction, revision: number, words: string[]): void {
    if (words.length > 0) this.#rows.put(tx, revision, [...this.#wordsUnder(revision), ...words].join("\n"));
  }
}
