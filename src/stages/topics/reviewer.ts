import { setImmediate as nextTurn } from "node:timers/promises";
import type { Transaction } from "../../store/transaction.js";
import type { Topic } from "../relevance/view.js";
import type { Chore } from "../stage.js";
import type { Recorder } from "./recorder.js";
import { type TopicsDeps, topicsView } from "./view.js";

/** After this many revisions the reviewer rests, and other chores have their turn. */
const REVISIONS_AT_ONCE = 2048;
/** A request may wait for a transaction, so each is short. */
const A_STEP = { judgements: 48, revisions: 16 };
/** New marks are tried on this many of a topic's latest matches, and misses of each kind. */
const RECONSIDERED = 1000;

/** One transaction's worth: stored revisions for topics with a new wording, or documents for a topic with new marks. */
export type Review = { topics: string[] } & ({ revisions: number[] } | { documents: number[] });

/** Judges what is stored again, beside the dataflow, after a topic's wording or its marks have changed. */
export class Reviewer implements Chore {
  constructor(
    private readonly deps: TopicsDeps,
    private readonly recorder: Recorder,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** What is left when a run stops is done in the next. */
  isBehind(): boolean {
    return !this.signal?.aborted && (this.#newlyMarked().length > 0 || this.#reworded().length > 0);
  }

  async catchUp(): Promise<void> {
    for (let judged = 0; judged < REVISIONS_AT_ONCE && !this.signal?.aborted; ) {
      // The user is waiting to see what a mark does, so it goes before the rest of the store.
      for (const topic of this.#newlyMarked()) await this.#heedMarks(topic);
      const more = await this.#stepBack();
      if (more === 0) return;
      judged += more;
    }
  }

  take(tx: Transaction, review: Review): void {
    const { journal, documents, setAside } = this.deps.corpus;
    const names = new Set(review.topics);
    for (const document of "documents" in review ? review.documents : []) {
      for (const topic of review.topics.flatMap((name) => this.deps.topicIndex.named(name) ?? []))
        this.recorder.reconsider(tx, document, topic);
    }
    for (const revision of "revisions" in review ? review.revisions.flatMap((one) => journal.get(one) ?? []) : []) {
      // Its replay will judge it, and a match made here as backlog would take the alert's place.
      if (setAside.isWaiting(topicsView.name, revision)) continue;
      if (documents.get(revision.document)?.revision !== revision.revision) continue;
      const document = this.deps.corpus.read(revision);
      for (const topic of this.recorder.topicsFor(document))
        if (names.has(topic.name)) this.recorder.judgeAnew(tx, document, topic);
    }
  }

  #newlyMarked(): Topic[] {
    const { feedback, reviews } = this.deps;
    const names = feedback.topics.filter((name) => feedback.versionOf(name) !== reviews.marksHeeded(name));
    return names.flatMap((name) => this.deps.topicIndex.named(name) ?? []);
  }

  #reworded(): Topic[] {
    const { reviews } = this.deps;
    return reviews.hasBacklog ? this.deps.topics().filter(({ name }) => reviews.backlogOf(name) > 0) : [];
  }

  async #heedMarks({ name }: Topic): Promise<void> {
    const { feedback, matches, misses, reviews } = this.deps;
    const version = feedback.versionOf(name);
    const documents = new Set([
      ...feedback.marksOf(name).flatMap(({ document, verdict }) => (verdict === "relevant" ? document : [])),
      ...(["lifted", "held"] as const).flatMap((shelf) => misses.documentsOn(name, shelf)),
      ...(["mention", "near"] as const).flatMap((shelf) => misses.documentsOn(name, shelf, RECONSIDERED)),
      ...matches.latestOf(name, RECONSIDERED),
    ]);
    const left = [...documents];
    do {
      if (this.signal?.aborted) return;
      const step = left.splice(0, A_STEP.judgements);
      await this.#commit(
        { topics: [name], documents: step },
        (tx) => left.length === 0 && reviews.setMarksHeeded(tx, name, version),
      );
    } while (left.length > 0);
  }

  /** The newest first. Topics that are equally far go on together, so that each revision is read once. Gives how far it went. */
  async #stepBack(): Promise<number> {
    const { reviews, corpus } = this.deps;
    const places = this.#reworded().map(({ name }) => ({ name, through: reviews.backlogOf(name) }));
    if (places.length === 0 || this.signal?.aborted) return 0;
    const through = Math.max(...places.map((place) => place.through));
    const topics = places.filter((place) => place.through === through).map(({ name }) => name);
    const after = Math.max(
      through - A_STEP.revisions,
      0,
      ...places.map((place) => (place.through < through ? place.through : 0)),
    );
    const revisions = corpus.journal.between(after, through).map(({ revision }) => revision);
    await this.#commit({ topics, revisions }, (tx) => {
      for (const name of topics) {
        reviews.setBacklog(tx, name, after);
        // The new wording has brought back what marks had taken back.
        if (after === 0) reviews.setMarksHeeded(tx, name, 0);
      }
    });
    return through - after;
  }

  /** A step that throws becomes a decision, which the dataflow tries again and else sets aside where the user sees it. */
  async #commit(review: Review, advance: (tx: Transaction) => void): Promise<void> {
    const { database, decisions } = this.deps.corpus;
    const attempt = database.attempt((tx) => {
      this.take(tx, review);
      advance(tx);
    });
    if ("error" in attempt) {
      database.write((tx) => {
        decisions.post(tx, topicsView.name, review);
        advance(tx);
      });
    }
    await nextTurn();
  }
}
