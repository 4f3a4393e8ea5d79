import { LRUCache } from "lru-cache";
import type { Corpus, FullRevision } from "../../corpus/corpus.js";
import type { Feedback } from "./feedback.js";
import { gistOf, vectorOfWords } from "./gist.js";
import { type Lesson, Lessons, MARKS_COUNTED } from "./lessons.js";
import type { Unmarked } from "./relevance.js";
import type { Vocabulary } from "./subject.js";
import type { Pupil, Vocabularies } from "./vocabularies.js";

export interface LearnedDeps {
  corpus: Corpus;
  feedback: Feedback;
  vocabularies: Vocabularies;
}

type Judged = Omit<Unmarked, "bar">;

/** For a marked document that retention has removed: it may have gone either way. */
const UNKNOWN: Judged = { odds: 0, isMentioned: true };

/** What one topic has learned, kept in step with the store. */
export class Learned {
  #vocabulary: { edition: string; value: Vocabulary | undefined } | undefined;
  #lessons: { state: string; value: Lessons | undefined } | undefined;
  /** By revision, so that a new mark need not read all the others again. */
  #judged: { edition: string; answers: LRUCache<number, Judged> } | undefined;

  constructor(
    private readonly topic: Pupil & { unmarked(document: FullRevision): Unmarked },
    private readonly deps: LearnedDeps,
  ) {}

  /** Changes with each new vocabulary, and with each rollback, which may undo one. */
  get edition(): string {
    return `${this.deps.corpus.database.rollbacks} ${this.deps.vocabularies.editionOf(this.topic.name)}`;
  }

  get vocabulary(): Vocabulary | undefined {
    const { edition } = this;
    if (this.#vocabulary?.edition !== edition) {
      this.#vocabulary = { edition, value: this.deps.vocabularies.get(this.topic) };
    }
    return this.#vocabulary.value;
  }

  /** Unset while there is no mark. */
  get lessons(): Lessons | undefined {
    const version = this.deps.feedback.versionOf(this.topic.name);
    if (version === 0) return undefined;
    const state = `${version} ${this.edition}`;
    if (this.#lessons?.state !== state) this.#lessons = { state, value: this.#teach() };
    return this.#lessons.value;
  }

  #teach(): Lessons | undefined {
    const { corpus, feedback } = this.deps;
    const { name } = this.topic;
    const revisions = this.deps.vocabularies.progressOf(this.topic)?.anchors ?? [];
    const anchors = revisions.flatMap((revision) => corpus.journal.get(revision) ?? []);
    const marks = feedback.marksOf(name, MARKS_COUNTED).map(
      ({ document, verdict, gist }): Lesson => ({
        ...this.#judge(corpus.documents.get(document)?.revision ?? 0),
        verdict,
        vector: vectorOfWords(gist),
      }),
    );
    const clear = anchors
      .filter(({ document }) => !feedback.verdictOn(document, name))
      .map((revision): Lesson => ({ ...this.#judge(revision.revision), vector: gistOf(corpus.read(revision).terms) }));
    return marks.length > 0 ? new Lessons(marks, clear) : undefined;
  }

  #judge(number: number): Judged {
    const { corpus } = this.deps;
    const revision = corpus.journal.get(number);
    if (!revision) return UNKNOWN;
    const { edition } = this;
    if (this.#judged?.edition !== edition)
      this.#judged = { edition, answers: new LRUCache({ max: 2 * MARKS_COUNTED }) };
    const judged = this.#judged.answers.get(number) ?? this.topic.unmarked(corpus.read(revision));
    this.#judged.answers.set(number, judged);
    return judged;
  }
}
