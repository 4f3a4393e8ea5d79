import { LRUCache } from "lru-cache";
import { atOnce, type Steps } from "../../core/steps.js";
import type { Corpus, FullRevision } from "../../corpus/corpus.js";
import type { ListsView } from "../lists/view.js";
import type { OntologyView } from "../ontology/view.js";
import type { Feedback } from "./feedback.js";
import { LearnedIndex } from "./learned-index.js";
import { remembered } from "./remembered.js";
import { taughtLabelsOf } from "./taught-labels.js";
import type { Topic } from "./topic.js";
import { WordIndex } from "./word-index.js";

const LANGUAGES_KEPT = 64;

type IndexDeps = OntologyView & ListsView & { corpus: Corpus; feedback: Feedback };

/**
 * Finds the few topics that a document concerns, so that no other need judge it. It follows what this process writes,
 * and so serves the writer alone.
 */
export class TopicIndex {
  #indexes: Indexes | undefined;

  constructor(
    private readonly topics: () => Topic[],
    private readonly deps: IndexDeps,
  ) {}

  /** Every topic that the document mentions, matches or comes near, and a few more, in the config's order. */
  concerning(document: FullRevision): Topic[] {
    return this.#current.concerning(document);
  }

  /** Tells whether the document is sure not to concern a topic, nor to have a part of its query. The topic may be any. */
  foreignTo(document: FullRevision): (topic: Topic) => boolean {
    const concerned = new Set(this.concerning(document));
    const touched = this.#current.wordsIn(document.language).touchedBy(document);
    return (topic): boolean => !concerned.has(topic) && !touched.has(topic) && this.named(topic.name) === topic;
  }

  /** Every word that any query looks for. */
  keysIn(language: string): ReadonlySet<string> {
    return this.#current.wordsIn(language).keys;
  }

  /** In the config's order. */
  inOrder(topics: Set<Topic>): Topic[] {
    return this.#current.inOrder(topics);
  }

  named(name: string): Topic | undefined {
    return this.#current.byName.get(name)?.topic;
  }

  /** Whether a topic has yet to go through its marks, which the next document would have to wait for. */
  get isCold(): boolean {
    return this.#current.isCold;
  }

  warmUp(): Steps {
    return this.#current.catchUp();
  }

  /** The topic has a new vocabulary or a new mark. */
  outdate(name: string): void {
    this.#indexes?.outdate(name);
  }

  /** The topics are others now, or another process may have written. */
  reset(): void {
    this.#indexes = undefined;
  }

  get #current(): Indexes {
    this.#indexes ??= new Indexes(this.topics(), this.deps);
    return this.#indexes;
  }
}

/** Those of one set of topics. */
class Indexes {
  readonly byName: Map<string, { topic: Topic; place: number }>;
  readonly #words: LRUCache<string, WordIndex>;
  readonly #learned: LearnedIndex;
  /** Any document may be like an example page. */
  readonly #withExamples: Topic[];
  readonly #outdated: Set<Topic>;
  readonly #concerned = remembered<Topic[]>();
  #rollbacks: number;
  #changes = 0;

  constructor(
    topics: Topic[],
    private readonly deps: IndexDeps,
  ) {
    this.byName = new Map(topics.map((topic, place) => [topic.name, { topic, place }]));
    this.#words = new LRUCache({
      max: LANGUAGES_KEPT,
      memoMethod: (language) => new WordIndex(topics, language, deps.lists),
    });
    this.#learned = new LearnedIndex(deps.feedback);
    this.#withExamples = topics.filter(({ settings }) => settings.examples.length > 0);
    this.#outdated = new Set(topics);
    this.#rollbacks = deps.corpus.database.rollbacks;
  }

  wordsIn(language: string): WordIndex {
    return this.#words.memo(language === "und" ? "en" : language);
  }

  outdate(name: string): void {
    const topic = this.byName.get(name)?.topic;
    if (topic) this.#outdated.add(topic);
  }

  concerning(document: FullRevision): Topic[] {
    const { ontology, lists } = this.deps;
    if (this.byName.size === 0) return [];
    atOnce(this.catchUp());
    const labels = taughtLabelsOf(document, ontology);
    return this.#concerned(document, [labels, lists.namesEdition, this.#changes], () => {
      const words = this.wordsIn(document.language);
      const found = new Set([...this.#withExamples, ...words.namedIn(document), ...this.#learned.topicsNear(document)]);
      // A part of a query is no mention, but adds to what a topic has learned.
      for (const [topic, maySatisfy] of words.touchedBy(document))
        if (maySatisfy || this.#learned.has(topic)) found.add(topic);
      for (const { keys } of labels) for (const topic of words.byKey.get(keys[0] ?? "") ?? []) found.add(topic);
      return this.inOrder(found);
    });
  }

  get isCold(): boolean {
    const { corpus, feedback } = this.deps;
    return (
      corpus.database.rollbacks !== this.#rollbacks ||
      [...this.#outdated].some(({ name }) => feedback.versionOf(name) > 0)
    );
  }

  *catchUp(): Steps {
    const { rollbacks } = this.deps.corpus.database;
    if (rollbacks !== this.#rollbacks) for (const { topic } of this.byName.values()) this.#outdated.add(topic);
    this.#rollbacks = rollbacks;
    for (const topic of this.#outdated) {
      this.#learned.refile(topic, yield* topic.probes());
      this.#outdated.delete(topic);
      this.#changes++;
      yield;
    }
  }

  inOrder(topics: Set<Topic>): Topic[] {
    const placeOf = ({ name }: Topic): number => this.byName.get(name)?.place ?? 0;
    return [...topics].sort((a, b) => placeOf(a) - placeOf(b));
  }
}
