import { LRUCache } from "lru-cache";
import { atOnce, type Steps } from "../../core/steps.js";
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
  #vocabulary: { state: string; value: Vocabulary | undefined } | undefined;
  #lessons: { state: string; value: Lessons | undefined } | undefined;
  /** By revision, so that a new mark need not read all the others again. */
  #judged: { state: string; answers: LRUCache<number, Judged> } | undefined;

  constructor(
    private readonly topic: Pupil & { unmarked(document: FullRevision): Unmarked },
    private readonly deps: LearnedDeps,
  ) {}

  /** Changes with each new vocabulary, and with each rollback, which may undo one. */
  get state(): string {
    return `${this.deps.corpus.database.rollbacks} ${this.deps.vocabularies.editionOf(this.topic.name)}`;
  }

  get vocabulary(): Vocabulary | undefined {
    const { state } = this;
    if (this.#vocabulary?.state !== state) this.#vocabulary = { state, value: this.deps.vocabularies.get(this.topic) };
    return this.#vocabulary.value;
  }

  /** Unset while there is no mark. */
  get lessons(): Lessons | undefined {
    return atOnce(this.takeLessons());
  }

  /** The same in steps: after a new vocabulary, every marked document is judged again. */
  *takeLessons(): Steps<Lessons | undefined> {
    const version = this.deps.feedback.versionOf(this.topic.name);
    if (version === 0) return undefined;
    const state = `${version} ${this.state}`;
    if (this.#lessons?.state !== state) this.#lessons = { state, value: yield* this.#teach() };
    return this.#lessons.value;
  }

  *#teach(): Steps<Lessons | undefined> {
    const { corpus, feedback, vocabularies } = this.deps;
    const { name } = this.topic;
    const [marks, clear]: [Lesson[], Lesson[]] = [[], []];
    for (const { document, verdict, gist } of feedback.marksOf(name, MARKS_COUNTED)) {
      marks.push({
        ...this.#judge(corpus.documents.get(document)?.revision ?? 0),
        verdict,
        vector: vectorOfWords(gist),
      });
      yield;
    }
    if (marks.length === 0) return undefined;
    for (const number of vocabularies.progressOf(this.topic)?.anchors ?? []) {
      const anchor = corpus.journal.get(number);
      if (!anchor || feedback.verdictOn(anchor.document, name)) continue;
      const { ids, weights } = gistOf(corpus.read(anchor).terms);
      clear.push({ ...this.#judge(number), vector: { ids, weights } });
      yield;
    }
    return new Lessons(marks, clear);
  }

  #judge(number: number): Judged {
    const { corpus } = this.deps;
    const revision = corpus.journal.get(number);
    if (!revision) return UNKNOWN;
    const { state } = this;
    if (this.#judged?.state !== state) this.#judged = { state, answers: new LRUCache({ max: 2 * MARKS_COUNTED }) };
    const judged = this.#judged.answers.get(number) ?? this.topic.unmarked(corpus.read(revision));
    this.#judged.answers.set(number, judged);
    return judged;
  }
}
