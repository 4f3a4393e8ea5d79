import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { Progress } from "./progress.js";
import type { Sample } from "./samples.js";
import type { Vocabulary } from "./subject.js";

/** A topic, as far as what it has learned goes. */
export interface Pupil {
  name: string;
  queryDigest: string;
}

/** As it is stored. A tuple is read in a fraction of the time of a record. */
type PackedSample = [revision: number, prominence: number, count: number, isName: boolean];

/** Each topic's vocabulary, and the samples from which it learns the next. */
export class Vocabularies {
  readonly #progress: Table<string, Progress>;
  readonly #editions: Table<string, number>;
  readonly #samples: Table<[topic: string, document: number], PackedSample>;
  readonly #sampled: Table<[document: number, topic: string], true>;
  readonly #learned: LongValues<string, Vocabulary>;

  constructor(
    database: Database,
    private readonly onChange: (topic: string) => void,
  ) {
    this.#progress = database.table("relevance.progress");
    this.#editions = database.table("relevance.editions");
    this.#samples = database.table("relevance.samples");
    this.#sampled = database.table("relevance.sampled");
    this.#learned = database.longValues("relevance.vocabularies");
  }

  /** Unset until the topic has learned under its present query. */
  progressOf({ name, queryDigest }: Pupil): Progress | undefined {
    const progress = this.#progress.get(name);
    return progress?.queryDigest === queryDigest ? progress : undefined;
  }

  setProgress(tx: Transaction, topic: string, progress: Progress): void {
    this.#progress.put(tx, topic, progress);
  }

  /** Rises with each vocabulary. */
  editionOf(topic: string): number {
    return this.#editions.get(topic) ?? 0;
  }

  get(topic: Pupil): Vocabulary | undefined {
    return this.progressOf(topic) && this.#learned.get(topic.name);
  }

  put(tx: Transaction, topic: string, vocabulary: Vocabulary | undefined): void {
    this.onChange(topic);
    this.#editions.put(tx, topic, this.editionOf(topic) + 1);
    if (vocabulary) this.#learned.put(tx, topic, vocabulary);
    else this.#learned.remove(tx, topic);
  }

  hasSample(topic: string, document: number): boolean {
    return this.#samples.has([topic, document]);
  }

  /** False if the document is among them already, so that a page with many versions counts once. */
  addSample(tx: Transaction, topic: string, document: number, sample: Sample): boolean {
    if (this.hasSample(topic, document)) return false;
    this.#samples.put(tx, [topic, document], [sample.revision, sample.prominence, sample.count, sample.isName]);
    this.#sampled.put(tx, [document, topic], true);
    return true;
  }

  /** By document, the oldest first. */
  samplesOf(topic: string): Map<number, Sample> {
    const samples = new Map<number, Sample>();
    for (const { key, value } of this.#samples.entries({ prefix: [topic] }))
      samples.set(key[1], { revision: value[0], prominence: value[1], count: value[2], isName: value[3] });
    return samples;
  }

  /** Drops all but this many of the newest, and gives those. */
  keepSamples(tx: Transaction, topic: string, count: number): Map<number, Sample> {
    const samples = this.samplesOf(topic);
    for (const document of samples.keys()) {
      if (samples.size <= count) break;
      samples.delete(document);
      this.#removeSample(tx, topic, document);
    }
    return samples;
  }

  forget(tx: Transaction, document: number): void {
    for (const [, topic] of [...this.#sampled.keys({ prefix: [document] })]) this.#removeSample(tx, topic, document);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    for (const { key } of this.#sampled.scan()) {
      const [document, topic] = key;
      if (!isStored(document)) yield `The topic "${topic}" learns from document ${document}, which is not stored.`;
      if (!this.hasSample(topic, document)) yield `The topic "${topic}" lacks its sample of document ${document}.`;
    }
  }

  #removeSample(tx: Transaction, topic: string, document: number): void {
    this.#samples.remove(tx, [topic, document]);
    this.#sampled.remove(tx, [document, topic]);
  }
}
