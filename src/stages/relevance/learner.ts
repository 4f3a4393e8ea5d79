import { LRUCache } from "lru-cache";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { TermVector } from "../../text/terms/term.js";
import type { Observer, StageDeps } from "../stage.js";
import type { Marking } from "./feedback.js";
import { gistOf } from "./gist.js";
import { CLEAR, LEAST_EXAMPLES, learnVocabulary } from "./learn-vocabulary.js";
import type { Topic } from "./topic.js";
import { type RelevanceView, relevanceView } from "./view.js";
import type { Progress, Sample } from "./vocabularies.js";

const SAMPLES_KEPT = 400;
/** A topic learns again when its clear matches have grown by this share, or by this many. */
const GROWTH = { share: 1 / 3, most: 150 };
const ANCHORS = 10;
const GISTS_KEPT = 2500;
/** A new topic takes its first samples from at most this many stored documents. */
const FIRST_READING = 800;

/** The topics that have yet to learn from what the store holds. */
interface Study {
  study: string[];
}

/** Takes in the user's marks, and has each topic learn its vocabulary from its own clear matches. */
export class Learner implements Observer<Marking | { markings: Marking[] } | Study> {
  readonly learnsOnly = true;
  readonly #gists = new LRUCache<number, TermVector>({
    max: GISTS_KEPT,
    memoMethod: (revision) => gistOf(this.deps.corpus.index.termsOf(revision)),
  });

  constructor(private readonly deps: StageDeps & RelevanceView) {
    const { database, journal, decisions } = deps.corpus;
    const study = this.#learners.filter((topic) => !this.#progressOf(topic)).map(({ name }) => name);
    const isNewHere = journal.positionOf(relevanceView.name) === 0;
    if (journal.head === 0 || !(isNewHere || study.length > 0)) return;
    database.write((tx) => {
      // The index finds a topic's samples far sooner than a pass over the journal would.
      if (isNewHere) journal.advance(tx, relevanceView.name, journal.head);
      decisions.post(tx, relevanceView.name, { study });
    });
  }

  observe(tx: Transaction, revision: Revision): void {
    for (const topic of this.#learners) {
      const progress = this.#progressOf(topic) ?? this.#study(tx, topic, revision.revision - 1);
      const found = this.#sample(tx, topic, revision);
      if (!found) continue;
      const next = { ...progress, clear: progress.clear + Number(found === "clear"), fresh: progress.fresh + 1 };
      if (next.clear >= next.due || next.fresh >= SAMPLES_KEPT) this.#learn(tx, topic, next, revision.revision);
      else this.deps.vocabularies.setProgress(tx, topic.name, next);
    }
  }

  decide(tx: Transaction, decision: Marking | { markings: Marking[] } | Study): void {
    if ("study" in decision) this.#studyNext(tx, decision);
    else for (const marking of "markings" in decision ? decision.markings : [decision]) this.#mark(tx, marking);
  }

  get #learners(): Topic[] {
    return this.deps.topics().filter((topic) => topic.learns);
  }

  #progressOf({ name, wording }: Topic): Progress | undefined {
    const progress = this.deps.vocabularies.progressOf(name);
    return progress?.wording === wording ? progress : undefined;
  }

  #mark(tx: Transaction, { document, topics, verdict }: Marking): void {
    const { corpus, feedback } = this.deps;
    const stored = corpus.documents.get(document);
    for (const topic of topics) {
      if (!verdict) feedback.clear(tx, document, topic);
      else if (stored) {
        const { url, title, terms } = corpus.current(stored);
        feedback.mark(tx, document, topic, { verdict, url, title, gist: [...gistOf(terms)] });
      }
    }
  }

  /** One topic a transaction, so that a config of many holds nothing else up for long. */
  #studyNext(tx: Transaction, { study: [name, ...rest] }: Study): void {
    const { journal, decisions } = this.deps.corpus;
    const topic = this.#learners.find((one) => one.name === name);
    if (topic && !this.#progressOf(topic)) this.#study(tx, topic, journal.positionOf(relevanceView.name));
    if (rest.length > 0) decisions.post(tx, relevanceView.name, { study: rest });
  }

  /** Starts anew, from the latest stored documents that may mention the topic. */
  #study(tx: Transaction, topic: Topic, through: number): Progress {
    const { corpus, vocabularies } = this.deps;
    const { name, wording } = topic;
    vocabularies.keepSamples(tx, name, 0);
    const candidates = this.#candidatesOf(topic).filter((revision) => revision <= through);
    const read = candidates.slice(0, FIRST_READING).flatMap((number) => corpus.journal.get(number) ?? []);
    const clear = read.filter((revision) => this.#sample(tx, topic, revision) === "clear").length;
    const since = (candidates[FIRST_READING] ?? 0) + 1;
    const edition = vocabularies.progressOf(name)?.edition ?? 0;
    return this.#learn(tx, topic, { wording, since, clear, edition }, through);
  }

  /** Newest first: the revisions that have the rarest word of any alternative. */
  #candidatesOf(topic: Topic): number[] {
    const { index } = this.deps.corpus;
    const found = new Set<number>();
    for (const units of index.languages().flatMap((language) => topic.queryIn(language).alternatives)) {
      const keys = units.flatMap((unit) => unit.keys).filter((key) => index.documentFrequency(key) > 0);
      const [rarest] = keys.sort((a, b) => index.documentFrequency(a) - index.documentFrequency(b));
      let taken = 0;
      for (const { revision } of rarest ? index.postings(rarest) : []) {
        found.add(revision);
        if (++taken > FIRST_READING) break;
      }
    }
    return [...found].sort((a, b) => b - a);
  }

  #sample(tx: Transaction, topic: Topic, revision: Revision): "clear" | "passing" | undefined {
    if (revision.copyOf !== undefined) return undefined;
    const { isSatisfied, prominence, count, isName } = topic.evidenceIn(this.deps.corpus.read(revision));
    const sample = { revision: revision.revision, prominence, count, isName };
    if (!isSatisfied || !this.deps.vocabularies.addSample(tx, topic.name, revision.document, sample)) return undefined;
    return prominence >= CLEAR ? "clear" : "passing";
  }

  #learn(
    tx: Transaction,
    { name }: Topic,
    before: Omit<Progress, "due" | "fresh" | "anchors">,
    through: number,
  ): Progress {
    const { corpus, vocabularies } = this.deps;
    const samples = vocabularies.keepSamples(tx, name, SAMPLES_KEPT);
    const [oldest = 0] = samples.size < SAMPLES_KEPT ? [] : samples.keys();
    const since = Math.max(before.since, oldest);
    // The number of a revision that is rolled back goes to another.
    tx.onRollback(() => this.#gists.clear());
    const gistAt = (revision: number): TermVector => this.#gists.memo(revision);
    vocabularies.put(tx, name, learnVocabulary({ corpus, samples, since, through, gistAt }));
    const { clear, edition } = before;
    const due = Math.max(LEAST_EXAMPLES, clear + Math.min(GROWTH.most, Math.ceil(clear * GROWTH.share)));
    const progress = {
      ...before,
      since,
      due,
      fresh: 0,
      anchors: anchorsAmong([...samples.values()]),
      edition: edition + 1,
    };
    vocabularies.setProgress(tx, name, progress);
    return progress;
  }
}

/** Spread over the clearest third, or over all clear matches while they are few. */
function anchorsAmong(samples: Sample[]): number[] {
  const clear = samples.filter(({ prominence }) => prominence >= CLEAR).sort((a, b) => b.prominence - a.prominence);
  const clearest = clear.slice(0, Math.max(ANCHORS, clear.length / 3));
  const step = Math.max(1, Math.floor(clearest.length / ANCHORS));
  return clearest.flatMap(({ revision }, at) => (at % step === 0 ? revision : [])).slice(0, ANCHORS);
}
