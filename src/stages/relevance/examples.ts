import type { Corpus, FullRevision } from "../../corpus/corpus.js";
import type { TermVector } from "../../text/terms/term.js";
import { dot, type Vector } from "../vector.js";
import type { Feedback } from "./feedback.js";
import { centroidOf, gistOf, vectorOfWords, wordWeightsOf } from "./gist.js";
import { MARKS_COUNTED } from "./lessons.js";

/** The likeness that scores a half. A cosine of 0.15 then just reaches the usual threshold. */
const HALF_LIKENESS = 0.35;

/** The examples' centroid, by its words and as a vector. */
interface Wanted {
  words: TermVector;
  vector: Vector;
}

/** What a topic's example pages say that it is about. Where it has some, documents marked relevant join them. */
export class Examples {
  #cached: { state: string; wanted: Wanted } | undefined;

  constructor(
    private readonly topic: string,
    private readonly pages: string[],
    private readonly corpus: Corpus,
    private readonly feedback: Feedback,
  ) {}

  /** Changes with each mark, each new version of an example, and each rollback, which may undo either. */
  get state(): string {
    return [this.corpus.database.rollbacks, this.feedback.versionOf(this.topic), ...this.#revisions].join();
  }

  get wanted(): Wanted {
    const { state } = this;
    if (this.#cached?.state !== state) this.#cached = { state, wanted: this.#build() };
    return this.#cached.wanted;
  }

  /** From 0 to 1. One word in common is chance. */
  scoreOf({ terms }: FullRevision): number {
    if (this.pages.length === 0) return 0;
    const [gist, { wanted }] = [gistOf(terms), this];
    const shared = gist.terms.filter(({ key }) => wanted.words.has(key));
    return shared.length > 1 ? saturated(dot(gist, wanted.vector)) : 0;
  }

  /** How much of them a few words hold, such as a link's: from 0 to 1. */
  coverage(): (keys: string[]) => number {
    const { words } = this.wanted;
    return (keys) => saturated([...new Set(keys)].reduce((sum, key) => sum + (words.get(key) ?? 0), 0));
  }

  get #revisions(): number[] {
    return this.pages.flatMap((url) => this.corpus.documents.find(url)?.revision ?? []);
  }

  #build(): Wanted {
    const marks = this.feedback.marksOf(this.topic, MARKS_COUNTED).filter(({ verdict }) => verdict === "relevant");
    const pages = this.#revisions.map((revision) => wordWeightsOf(gistOf(this.corpus.index.termsOf(revision))));
    const words = centroidOf([...pages, ...marks.map(({ gist }) => gist)]);
    return { words, vector: vectorOfWords([...words]) };
  }
}

function saturated(likeness: number): number {
  return likeness / (likeness + HALF_LIKENESS);
}
