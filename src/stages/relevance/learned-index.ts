import type { FullRevision } from "../../corpus/corpus.js";
import { VectorIndex } from "../vector-index.js";
import type { Feedback } from "./feedback.js";
import { gistOf } from "./gist.js";
import type { Probe } from "./relevance.js";
import type { Topic } from "./topic.js";

/** A topic adds up the same products in another order. */
const ROUNDING = 1e-6;

interface Entry extends Probe {
  topic: Topic;
}

/** What the topics have learned from their matches and from marks, by which a document may suit one without its words. */
export class LearnedIndex {
  readonly #probes = new VectorIndex<Entry>();
  readonly #filed = new Map<Topic, { entries: Entry[]; marked: number[] }>();
  /** They pass a document that shares no word with them. */
  readonly #lenient = new Set<Topic>();
  readonly #byMarkedDocument = new Map<number, Set<Topic>>();

  constructor(private readonly feedback: Feedback) {}

  has(topic: Topic): boolean {
    return this.#filed.has(topic);
  }

  /** Takes what the topic knows now, in place of what it knew. */
  refile(topic: Topic, probes: Probe[]): void {
    this.#remove(topic);
    const entries = probes.map((probe) => ({ ...probe, topic }));
    const marked = this.feedback.documentsMarkedFor(topic.name);
    if (entries.length + marked.length === 0) return;
    this.#filed.set(topic, { entries, marked });
    for (const entry of entries) this.#probes.add(entry);
    if (entries.some(({ least }) => least <= ROUNDING)) this.#lenient.add(topic);
    for (const document of marked)
      this.#byMarkedDocument.set(document, (this.#byMarkedDocument.get(document) ?? new Set<Topic>()).add(topic));
  }

  topicsNear({ document, language, terms }: FullRevision): Topic[] {
    if (this.#filed.size === 0) return [];
    const near = [...this.#lenient, ...(this.#byMarkedDocument.get(document) ?? [])];
    this.#probes.forEachProduct(gistOf(terms), (entry, product) => {
      if (product + ROUNDING >= entry.least && (entry.language ?? language) === language) near.push(entry.topic);
    });
    return near;
  }

  #remove(topic: Topic): void {
    const { entries = [], marked = [] } = this.#filed.get(topic) ?? {};
    this.#filed.delete(topic);
    this.#lenient.delete(topic);
    for (const entry of entries) this.#probes.remove(entry);
    for (const document of marked) {
      const topics = this.#byMarkedDocument.get(document);
      if (topics?.delete(topic) && topics.size === 0) this.#byMarkedDocument.delete(document);
    }
  }
}
