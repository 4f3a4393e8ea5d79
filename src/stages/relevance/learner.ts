import { atOnce, inSlices, type Steps } from "../../core/steps.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Observer, StageDeps } from "../stage.js";
import type { Marking } from "./feedback.js";
import { gistOf, wordWeightsOf } from "./gist.js";
import { backgroundOf, LEAST_EXAMPLES, learnVocabulary } from "./learn-vocabulary.js";
import { Readings } from "./readings.js";
import { anchorsAmong, type FirstSamples, firstSamples, isClear, type Sample, sampleOf } from "./samples.js";
import type { Topic } from "./topic.js";
import { type RelevanceView, relevanceView } from "./view.js";
import type { Progress } from "./vocabularies.js";

const SAMPLES_KEPT = 400;
/** A topic learns again when its clear matches have grown by this share, or by this many. */
const GROWTH = { share: 1 / 3, most: 150 };

/** The topics that have yet to learn from what the store holds. */
interface Study {
  study: string[];
}

type Decision = Marking | { markings: Marking[] } | Study;

/** Takes in the user's marks, and has each topic learn its vocabulary from its own clear matches. */
export class Learner implements Observer<Decision> {
  readonly learnsOnly = true;
  readonly #readings: Readings;
  /** For the studies of the turn at hand. */
  readonly #readAhead = new Map<Topic, FirstSamples>();

  constructor(private readonly deps: StageDeps & RelevanceView) {
    const { database, journal, decisions } = deps.corpus;
    this.#readings = new Readings(deps.corpus);
    deps.topicIndex.reset();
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

  readAhead(revisions: Revision[], decisions: Decision[]): Promise<void> {
    return inSlices(this.#readFor(revisions, decisions));
  }

  /** A topic that waits for its study passes the revision over: the study will find it. */
  observe(tx: Transaction, revision: Revision): void {
    const { corpus, vocabularies } = this.deps;
    const document = corpus.read(revision);
    for (const { topic, sample } of this.#samplesIn(document)) {
      const progress = vocabularies.progressOf(topic);
      if (!progress || !vocabularies.addSample(tx, topic.name, revision.document, sample)) continue;
      this.#readings.add(document);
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

  /** To learn takes a few milliseconds, but to read what is learned from takes far longer after a restart. */
  *#readFor(revisions: Revision[], decisions: Decision[]): Steps {
    const { corpus, vocabularies } = this.deps;
    this.#readAhead.clear();
    for (const topic of decisions.flatMap((one) => ("study" in one && this.#nextOf(one)) || [])) {
      const first = yield* firstSamples(topic, corpus, corpus.journal.positionOf(relevanceView.name));
      this.#readAhead.set(topic, first);
      yield* this.#read(first.samples, first.since, first.through);
    }
    const expected = new Map<Topic, Progress | undefined>();
    for (const revision of revisions) {
      for (const { topic, sample } of this.#samplesIn(corpus.read(revision))) {
        const progress = expected.has(topic) ? expected.get(topic) : vocabularies.progressOf(topic);
        const next = progress && withSample(progress, sample);
        expected.set(topic, next && isDue(next) ? undefined : next);
        if (next && isDue(next)) yield* this.#read(vocabularies.samplesOf(topic.name), next.since, revision.revision);
      }
      yield;
    }
  }

  *#read(all: Map<number, Sample>, since: number, through: number): Steps {
    const samples = new Map([...all].sort(([a], [b]) => a - b).slice(-SAMPLES_KEPT));
    if ([...samples.values()].filter(isClear).length < LEAST_EXAMPLES - 1) return;
    const revisions = Array.from(samples.values(), ({ revision }) => revision);
    for (const revision of [...revisions, ...backgroundOf(startOf(samples, since), through)]) {
      this.#readings.of(revision);
      yield;
    }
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
    if (topic) this.#study(tx, topic, this.#readAhead.get(topic) ?? atOnce(firstSamples(topic, corpus, through)));
    if (decision.study.length > 1) corpus.decisions.post(tx, relevanceView.name, { study: decision.study.slice(1) });
  }

  /** Starts anew. */
  #study(tx: Transaction, topic: Topic, { samples, since, through }: FirstSamples): void {
    const { vocabularies } = this.deps;
    vocabularies.keepSamples(tx, topic.name, 0);
    for (const [document, sample] of samples) vocabularies.addSample(tx, topic.name, document, sample);
    this.#learn(tx, topic, { since, clear: [...samples.values()].filter(isClear).length }, through);
  }

  #learn(tx: Transaction, topic: Topic, before: Pick<Progress, "since" | "clear">, through: number): void {
    const { corpus, vocabularies } = this.deps;
    const { name, queryDigest } = topic;
    const samples = vocabularies.keepSamples(tx, name, SAMPLES_KEPT);
    const [since, { clear }] = [startOf(samples, before.since), before];
    vocabularies.put(tx, name, learnVocabulary({ corpus, readings: this.#readings, samples, since, through }));
    const due = Math.max(LEAST_EXAMPLES, clear + Math.min(GROWTH.most, Math.ceil(clear * GROWTH.share)));
    const anchors = anchorsAmong([...samples.values()]);
    vocabularies.setProgress(tx, name, { queryDigest, since, clear, due, fresh: 0, anchors });
  }
}

function withSample(progress: Progress, sample: Sample): Progress {
  return { ...progress, clear: progress.clear + Number(isClear(sample)), fresh: progress.fresh + 1 };
}

function isDue({ clear, due, fresh }: Progress): boolean {
  return clear >= due || fresh >= SAMPLES_KEPT;
}

/** The revision from which on the samples that are kept are complete. */
function startOf(samples: Map<number, Sample>, since: number): number {
  const [oldest = 0] = samples.size < SAMPLES_KEPT ? [] : samples.keys();
  return Math.max(since, oldest);
}
