import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Evidence } from "./evidence.js";
import type { Vocabulary } from "./subject.js";

/** A document that mentions a topic. */
export interface Sample extends Pick<Evidence, "prominence" | "count" | "isName"> {
  revision: number;
}

export interface Progress {
  /** What the samples were taken for. */
  wording: string;
  /** Every document from this revision on that mentions the topic is among the samples. */
  since: number;
  /** How many clear matches it has had, and at how many it learns again. */
  clear: number;
  due: number;
  /** How many samples it has taken since it last learned. */
  fresh: number;
  /** The revisions of some of the clearest matches, which marks are weighed against. */
  anchors: number[];
  /** Rises with each vocabulary. */
  edition: number;
}

type Stored = Omit<Vocabulary, "weights"> & { keys: string[]; weights: Float32Array };

/** Each topic's vocabulary, and the samples from which it learns the next. */
export class Vocabularies {
  readonly #progress: Table<string, Progress>;
  readonly #samples: Table<[topic: string, document: number], Sample>;
  readonly #learned: LongValues<string, Stored>;

  constructor(database: Database) {
    this.#progress = database.table("relevance.progress");
    this.#samples = database.table("relevance.samples");
    this.#learned = database.longValues("relevance.vocabularies");
  }

  progressOf(topic: string): Progress | undefined {
    return this.#progress.get(topic);
  }

  setProgress(tx: Transaction, topic: string, progress: Progress): void {
    this.#progress.put(tx, topic, progress);
  }

  get(topic: string): Vocabulary | undefined {
    const stored = this.#learned.get(topic);
    if (!stored) return undefined;
    const { keys, weights, ...rest } = stored;
    return { ...rest, weights: new Map(keys.map((key, at) => [key, weights[at] as number])) };
  }

  put(tx: Transaction, topic: string, vocabulary: Vocabulary | undefined): void {
    if (!vocabulary) {
      this.#learned.remove(tx, topic);
      return;
    }
    const { weights } = vocabulary;
    this.#learned.put(tx, topic, {
      ...vocabulary,
      keys: [...weights.keys()],
      weights: Float32Array.from(weights.values()),
    });
  }

  /** False if the document is among them already, so that a page with many versions counts once. */
  addSample(tx: Transaction, topic: string, document: number, sample: Sample): boolean {
    const isNew = !this.#samples.has([topic, document]);
    if (isNew) this.#samples.put(tx, [topic, document], sample);
    return isNew;
  }

  /** Drops all but this many of the newest, and gives those, by document and the oldest first. */
  keepSamples(tx: Transaction, topic: string, count: number): Map<number, Sample> {
    const all = [...this.#samples.entries({ prefix: [topic] })];
    for (const { key } of all.splice(0, Math.max(0, all.length - count))) this.#samples.remove(tx, key);
    return new Map(all.map(({ key, value }) => [key[1], value]));
  }

  forget(tx: Transaction, document: number): void {
    for (const topic of [...this.#progress.keys()]) this.#samples.remove(tx, [topic, document]);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const { key } of this.#samples.scan()) {
      if (!isStored(key[1])) yield `The topic "${key[0]}" learns from document ${key[1]}, which is not stored.`;
    }
  }
}
