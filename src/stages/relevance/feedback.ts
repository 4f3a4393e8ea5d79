import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { WordWeights } from "./gist.js";

export const VERDICTS = ["relevant", "not-relevant"] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface Mark {
  verdict: Verdict;
  /** The first release kept neither address nor title. */
  url?: string;
  title?: string;
  /** The document's gist is kept here, so that the lesson outlasts retention. */
  gist: WordWeights;
}

/** Which documents the user has marked as relevant to a topic, or as not. */
export class Feedback {
  readonly #marks: Table<[topic: string, document: number], Mark>;
  readonly #versions: Table<string, number>;

  constructor(
    database: Database,
    private readonly onChange: (topic: string) => void,
  ) {
    this.#marks = database.table("feedback");
    this.#versions = database.table("feedback-versions");
  }

  /** Changes with each of the topic's marks. */
  versionOf(topic: string): number {
    return this.#versions.get(topic) ?? 0;
  }

  verdictOn(document: number, topic: string): Verdict | undefined {
    return this.#marks.get([topic, document])?.verdict;
  }

  /** Those on the newest documents first. */
  marksOf(topic: string, limit?: number, from?: number): ({ document: number } & Mark)[] {
    const range = { prefix: [topic], reverse: true, limit, start: from === undefined ? undefined : [topic, from] };
    return Array.from(this.#marks.entries(range), ({ key, value }) => ({ ...value, document: key[1] }));
  }

  documentsMarkedFor(topic: string): number[] {
    return Array.from(this.#marks.keys({ prefix: [topic] }), ([, document]) => document);
  }

  countOf(topic: string): number {
    return this.documentsMarkedFor(topic).length;
  }

  /** Those that ever had a mark, be they in the config or not. */
  get topics(): string[] {
    return [...this.#versions.keys()];
  }

  mark(tx: Transaction, document: number, topic: string, mark: Mark): void {
    this.#marks.put(tx, [topic, document], mark);
    this.#advance(tx, topic);
  }

  clear(tx: Transaction, document: number, topic: string): void {
    if (this.#marks.remove(tx, [topic, document])) this.#advance(tx, topic);
  }

  #advance(tx: Transaction, topic: string): void {
    this.onChange(topic);
    this.#versions.put(tx, topic, this.versionOf(topic) + 1);
  }
}

/** The user's verdict on a document. Without one, the mark is cleared. */
export interface Marking {
  document: number;
  topics: string[];
  verdict?: Verdict;
}
