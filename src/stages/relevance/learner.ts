import { atOnce, inSlices, type Steps } from "../../core/steps.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Observer, StageDeps } from "../stage.js";
import type { Marking } from "./feedback.js";
import { gistOf, wordWeightsOf } from "./gist.js";
import { learnVocabulary } from "./learn-vocabulary.js";
import { isDue, type Progress, progressAfter, type Standing, withSample } from "./progress.js";
import { Readings } from "./readings.js";
import { firstSamples, isClear, latestOf, SAMPLES_KEPT, type Sample, type Samples, sampleOf } from "./samples.js";
import type { Vocabulary } from "./subject.js";
import type { Topic } from "./topic.js";
import { type RelevanceView, relevanceView } from "./view.js";

/** The topics that have yet to learn from what the store holds. */
interface Study {
  study: string[];
}

type Decision = Marking | { markings: Marking[] } | Study;

/** Takes in the user's marks, and has each topic learn its vocabulary from its own clear matches. */
export class Learner implements Observer<Decision> {
  readonly learnsOnly = true;
  readonly #readings: Readings;
  /** What has been worked out ahead of the turn at hand: first samples, and vocabularies by what they are learned from. */
  readonly #ahead = { studies: new Map<Topic, Samples>(), vocabularies: new Map<string, Vocabulary | undefined>() };
  readonly #anyLearns: boolean;

  constructor(private readonly deps: StageDeps & RelevanceView) {
    const { database, journal, decisions } = deps.corpus;
    this.#readings = new Readings(deps.corpus);
    deps.topicIndex.reset();
    this.#anyLearns = deps.topics().some(({ learns }) => learns);
    const unstudied = deps.topics().filter((topic) => this.#mustStudy(topic));
    const isNewHere = journal.positionOf(relevanceView.name) === 0 && journal.head > 0;
    if (!isNewHere && unstudied.length === 0) return;
    database.write((tx) => {
      // The index finds a topic's samples far sooner than a pass over the journal would.
      if (isNewHere) journal.advance(tx, relevanceView.name, journal.head);
      if (journal.head > 0) decisions.post(tx, relevanceView.name, { study: unstudied.map(({ name }) => name) });
      else for (const topic of unstudied) this.#study(tx, topic, { since: 1, through: 0, samples: new Map() });
    });
  }

  get isCold(): boolean {
    return this.deps.topicIndex.isCold;
  }

  warmUp(): Promise<void> {
    return inSlices(this.deps.topicIndex.warmUp());
  }

  readAhead(revisions: Revision[], decisions: Decision[]): Promise<void> {
    return inSlices(this.#rehearse(revisions, decisions));
  }

  /** A topic that waits for its study passes the revision over: the study will find it. */
  observe(tx: Transaction, revision: Revision): void {
    const { corpus, vocabularies } = this.deps;
    const document = corpus.read(revision);
    for (const { topic, sample } of this.#samplesIn(document)) {
      const progress = vocabularies.progressOf(topic);
      if (!progress || !vocabularies.addSample(tx, topic.name, revision.document, sample)) continue;
      const next = withSample(progress, sample);
      if (isDue(next)) this.#learn(tx, topic, next, revision.revision);
      else vocabularies.setProgress(tx, topic.name, next);
    }
  }

  decide(tx: Transaction, decision: Decision): void {
    if ("study" in decision) this.#studyNext(tx, decision);
    else for (const marking of "markings" in decision ? decision.markings : [decision]) this.#mark(tx, marking);
  }

  #mustStudy(topic: Topic): boolean {
    return topic.learns && !this.deps.vocabularies.progressOf(topic);
  }

  #samplesIn(document: FullRevision): { topic: Topic; sample: Sample }[] {
    return this.deps.topicIndex.concerning(document).flatMap((topic) => {
      const sample = topic.learns ? sampleOf(topic, document) : undefined;
      return sample ? { topic, sample } : [];
    });
  }

  /** To learn may take a second of reading. So the turn is gone through beforehand, without its writes. */
  *#rehearse(revisions: Revision[], decisions: Decision[]): Steps {
    const { corpus, vocabularies } = this.deps;
    for (const known of Object.values(this.#ahead)) known.clear();
    for (const topic of decisions.flatMap((one) => ("study" in one && this.#nextOf(one)) || [])) {
      const first = yield* firstSamples(topic, corpus, corpus.journal.positionOf(relevanceView.name));
      this.#ahead.studies.set(topic, first);
      yield* this.#vocabularyOf(latestOf(first));
    }
    const expected = new Map<Topic, { progress: Progress | undefined; added: Map<number, Sample> }>();
    for (const revision of this.#anyLearns ? revisions : []) {
      const document = corpus.read(revision);
      this.#readings.add(document);
      for (const { topic, sample } of this.#samplesIn(document)) {
        const { progress, added } = expected.get(topic) ?? {
          progress: vocabularies.progressOf(topic),
          added: new Map(),
        };
        if (!progress || added.has(revision.document) || vocabularies.hasSample(topic.name, revision.document))
          continue;
        added.set(revision.document, sample);
        let next = withSample(progress, sample);
        if (isDue(next)) {
          const samples = new Map([...vocabularies.samplesOf(topic.name), ...added]);
          const latest = latestOf({ samples, since: next.since, through: revision.revision });
          yield* this.#vocabularyOf(latest);
          next = progressAfter(next, latest);
        }
        expected.set(topic, { progress: next, added });
      }
      yield;
    }
  }

  *#vocabularyOf({ samples, since, through }: Samples): Steps<Vocabulary | undefined> {
    const { vocabularies } = this.#ahead;
    const key = JSON.stringify([since, through, ...samples]);
    const schooling = { corpus: this.deps.corpus, readings: this.#readings, samples, since, through };
    if (!vocabularies.has(key)) vocabularies.set(key, yield* learnVocabulary(schooling));
    return vocabularies.get(key);
  }

  #mark(tx: Transaction, { document, topics, verdict }: Marking): void {
    const { corpus, feedback } = this.deps;
    const stored = corpus.documents.get(document);
    for (const topic of topics) {
      if (!verdict) feedback.clear(tx, document, topic);
      else if (stored) {
        const { url, title, terms } = corpus.current(stored);
        feedback.mark(tx, document, topic, { verdict, url, title, gist: wordWeightsOf(gistOf(terms)) });
      }
    }
  }

  #nextOf({ study: [name = ""] }: Study): Topic | undefined {
    const topic = this.deps.topicIndex.named(name);
    return topic && this.#mustStudy(topic) ? topic : undefined;
  }

  /** One topic a transaction, so that a config of many holds nothing else up for long. */
  #studyNext(tx: Transaction, decision: Study): void {
    const { corpus } = this.deps;
    const [topic, through] = [this.#nextOf(decision), corpus.journal.positionOf(relevanceView.name)];
    if (topic) this.#study(tx, topic, this.#ahead.studies.get(topic) ?? atOnce(firstSamples(topic, corpus, through)));
    if (decision.study.length > 1) corpus.decisions.post(tx, relevanceView.name, { study: decision.study.slice(1) });
  }

  /** Starts anew. */
  #study(tx: Transaction, topic: Topic, { samples, since, through }: Samples): void {
    const { vocabularies } = this.deps;
    vocabularies.keepSamples(tx, topic.name, 0);
    for (const [document, sample] of samples) vocabularies.addSample(tx, topic.name, document, sample);
    const clear = [...samples.values()].filter(isClear).length;
    this.#learn(tx, topic, { queryDigest: topic.queryDigest, since, clear }, through);
  }

  #learn(tx: Transaction, { name }: Topic, before: Standing, through: number): void {
    const { vocabularies } = this.deps;
    const latest = latestOf({
      samples: vocabularies.keepSamples(tx, name, SAMPLES_KEPT),
      since: before.since,
      through,
    });
    vocabularies.put(tx, name, atOnce(this.#vocabularyOf(latest)));
    vocabularies.setProgress(tx, name, progressAfter(before, latest));
  }
}
