import type { EventData } from "../../core/event.js";
import { excerptOf } from "../../core/text.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import { DailyAllowance } from "../../store/daily-allowance.js";
import type { Transaction } from "../../store/transaction.js";
import type { Marking, Topic } from "../relevance/view.js";
import { relevanceView } from "../relevance/view.js";
import type { Observer } from "../stage.js";
import { applyChange, type ChangeRequest } from "../stories/view.js";
import { announceCorroboration } from "./announce-corroboration.js";
import { announceDevelopment } from "./developments/announce.js";
import { announceFollowed } from "./following/announce.js";
import { refile } from "./following/refile.js";
import { type LookBack, TopicHistory } from "./look-back.js";
import type { Match } from "./matches.js";
import { passageOf, reasonFor } from "./reasons.js";
import { Recorder } from "./recorder.js";
import { type Review, Reviewer } from "./reviewer.js";
import { type TopicsDeps, topicsView } from "./view.js";

/** Old pages that the crawl finds behind a backlog are new to the user, but a whole archive of them is a flood. */
const OLD_FINDS_A_DAY = 5;
/** A request may wait for them all. */
const REVISIONS_LOOKED_BACK_AT_ONCE = 16;

export interface TopicMatched extends EventData {
  topic: string;
  /** The terms that matched, as the document writes them. */
  terms: string[];
  /** The place in the text that has most of them. */
  passage: string;
}

/** Fires `topic.matched`, at most once for each story and topic, and `story.developed` when such a story moves. */
export class Matcher implements Observer<Marking | LookBack | Review | ChangeRequest> {
  readonly chores: [Reviewer];
  readonly #oldFinds: DailyAllowance;
  readonly #recorder: Recorder;
  readonly #history: TopicHistory;

  constructor(
    private readonly deps: TopicsDeps,
    signal: AbortSignal | undefined,
  ) {
    const { database, journal, decisions, inbox } = deps.corpus;
    this.#oldFinds = new DailyAllowance(database, "old-finds", OLD_FINDS_A_DAY);
    this.#recorder = new Recorder(deps);
    this.#history = new TopicHistory(database, deps.reviews);
    this.chores = [new Reviewer(deps, this.#recorder, signal)];
    database.write((tx) => {
      inbox.showOnly(tx, Object.keys(deps.settings.topics));
      const due = this.#history.adopt(tx, deps.settings.topics, journal.positionOf(topicsView.name), deps.clock());
      for (const lookBack of due) decisions.post(tx, topicsView.name, lookBack);
    });
  }

  observe(tx: Transaction, revision: Revision): void {
    const document = this.deps.corpus.read(revision);
    const isNew = revision.previous === undefined;
    this.#judge(tx, document, isNew ? this.deps.topicIndex.concerning(document) : this.#recorder.topicsFor(document));
    announceFollowed(tx, this.deps, revision);
    announceCorroboration(tx, this.deps, revision);
  }

  decide(tx: Transaction, decision: Marking | LookBack | Review | ChangeRequest): void {
    // Stories are changed in this stage's turn, so that their matches and entries change in the same commit.
    if ("change" in decision)
      applyChange(tx, this.deps, decision, (stories, former) => refile(tx, this.deps, stories, former));
    // The first release kept marks under this stage's name.
    else if ("document" in decision) this.deps.corpus.decisions.post(tx, relevanceView.name, decision);
    else if ("through" in decision) this.#lookBack(tx, decision);
    else this.chores[0].take(tx, decision);
  }

  /** What a topic has missed is judged as if it had been there, in the order in which it came. */
  #lookBack(tx: Transaction, whole: LookBack): void {
    const { journal, decisions, setAside } = this.deps.corpus;
    // The first release queued a backlog in this way too.
    if (!whole.wasMissed) {
      for (const name of whole.topics) this.deps.reviews.setBacklog(tx, name, whole.through);
      return;
    }
    const names = new Set(whole.topics.filter((name) => this.deps.topicIndex.named(name)));
    for (const name of whole.topics) if (!names.has(name)) this.#history.leave(tx, name, whole.after);
    const cut = Math.min(whole.through, whole.after + REVISIONS_LOOKED_BACK_AT_ONCE);
    for (const revision of journal.between(whole.after, cut)) {
      if (setAside.isWaiting(topicsView.name, revision)) continue;
      const document = this.deps.corpus.read(revision);
      this.#judge(
        tx,
        document,
        this.#recorder.topicsFor(document).filter(({ name }) => names.has(name)),
      );
    }
    if (cut < whole.through && names.size > 0)
      decisions.post(tx, topicsView.name, { ...whole, after: cut, topics: [...names] });
  }

  #judge(tx: Transaction, revision: FullRevision, topics: Topic[]): void {
    const open = topics.filter(({ name }) => !this.deps.matches.recorded(revision.document, name));
    const made = open.flatMap(
      (topic) =>
        this.#recorder.judge(tx, revision, topic, (story) => this.#reasonToHoldBack(revision, topic, story)) ?? [],
    );
    for (const match of made) if (!match.heldBack) this.#announce(tx, revision, match);
    announceDevelopment(tx, this.deps, revision, made);
  }

  #announce(tx: Transaction, revision: FullRevision, match: Match): void {
    const { corpus } = this.deps;
    const { url, title, text, time } = revision;
    const { topic, score, terms, story } = match;
    if (revision.backlog) this.#oldFinds.spend(tx, topic, time);
    corpus.events.append<TopicMatched>(tx, {
      type: "topic.matched",
      subject: url,
      time,
      data: {
        reason: reasonFor(match),
        url,
        title,
        excerpt: excerptOf(text),
        passage: passageOf(revision, match, corpus.index.settings).text,
        language: revision.language,
        topic,
        topics: [topic],
        story: String(story),
        score,
        terms,
        ...(this.deps.readings.isRepeat(story) && { isRepeat: true }),
        ...this.deps.ontology.eventLabelsOf([revision]),
      },
    });
  }

  #reasonToHoldBack(revision: Revision, { name, settings }: Topic, story: number): Match["heldBack"] {
    const { readings, stories } = this.deps;
    const { documents } = this.deps.corpus;
    const { document, backlog, time } = revision;
    if (settings.examples.some((example) => documents.find(example)?.id === document)) return "example";
    if (backlog === "listed" || (backlog === "behind" && this.#oldFinds.isSpent(name, time))) return "backlog";
    if (!readings.isAnnounced(story, name)) return this.deps.corpus.inbox.isMuted(story) ? "muted" : undefined;
    return stories.originalOf(document) === undefined ? "story" : "copy";
  }
}
