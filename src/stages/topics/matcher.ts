import type { EventData } from "../../core/event.js";
import { excerptOf } from "../../core/text.js";
import { withoutCredentials } from "../../core/url.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Revision } from "../../corpus/journal.js";
import { DailyAllowance } from "../../store/daily-allowance.js";
import type { Transaction } from "../../store/transaction.js";
import type { Marking, Relevance, Topic } from "../relevance/view.js";
import { relevanceView } from "../relevance/view.js";
import type { Observer } from "../stage.js";
import { announceDevelopment } from "./developments/announce.js";
import { type LookBack, splitLookBack, TopicHistory } from "./look-back.js";
import { type Match, reasonFor } from "./matches.js";
import type { TopicsDeps } from "./view.js";

export const MATCH_STAGE = "topics";

/** Old pages that the crawl finds behind a backlog are new to the user, but a whole archive of them is a flood. */
const OLD_FINDS_A_DAY = 5;

export interface TopicMatched extends EventData {
  topic: string;
  /** The terms that matched, as the document writes them. */
  terms: string[];
}

/** Fires `topic.matched`, at most once for each story and topic, and `story.developed` when such a story moves. */
export class Matcher implements Observer<Marking | LookBack> {
  readonly #oldFinds: DailyAllowance;
  readonly #namedSources: Set<string>;
  readonly #history: TopicHistory;

  constructor(private readonly deps: TopicsDeps) {
    const { database, journal, decisions } = deps.corpus;
    this.#oldFinds = new DailyAllowance(database, "old-finds", OLD_FINDS_A_DAY);
    this.#namedSources = new Set(
      Object.values(deps.settings.topics).flatMap(({ sources }) => sources.map(withoutCredentials)),
    );
    this.#history = new TopicHistory(database);
    database.write((tx) => {
      const due = this.#history.adopt(tx, deps.settings.topics, journal.positionOf(MATCH_STAGE), deps.clock());
      for (const lookBack of due) decisions.post(tx, MATCH_STAGE, lookBack);
    });
  }

  observe(tx: Transaction, revision: Revision): void {
    this.#judge(tx, revision, this.deps.topics());
  }

  decide(tx: Transaction, decision: Marking | LookBack): void {
    if ("through" in decision) this.#lookBack(tx, decision);
    // The first release kept marks under this stage's name.
    else this.deps.corpus.decisions.post(tx, relevanceView.name, decision);
  }

  /** What a new topic finds in the store is its backlog. What one missed is judged as if it had been there. */
  #lookBack(tx: Transaction, whole: LookBack): void {
    const { journal, documents, decisions, setAside } = this.deps.corpus;
    const [step, rest] = splitLookBack(whole);
    const topics = this.deps.topics().filter(({ name }) => whole.topics.includes(name));
    const names = topics.map(({ name }) => name);
    for (const name of whole.topics) if (!names.includes(name)) this.#history.putOff(tx, name, whole);
    for (const revision of journal.between(step.after, step.through)) {
      // Its replay will judge it, and a match made here as backlog would take the alert's place.
      if (setAside.isWaiting(MATCH_STAGE, revision)) continue;
      if (step.wasMissed) this.#judge(tx, revision, topics);
      else if (documents.get(revision.document)?.revision === revision.revision)
        this.#judge(tx, revision, topics, "backlog");
    }
    if (rest && names.length > 0) decisions.post(tx, MATCH_STAGE, { ...rest, topics: names });
  }

  #judge(tx: Transaction, revision: Revision, topics: Topic[], heldBack?: Match["heldBack"]): void {
    const { corpus } = this.deps;
    const open = topics.filter(({ name }) => !this.deps.matches.get(revision.document, name));
    if (open.length === 0) return;
    const document = corpus.read(revision);
    for (const topic of open) {
      const relevance = topic.relevanceOf(document);
      if (relevance.isMatch) this.#record(tx, document, topic, relevance, heldBack);
    }
    const made = this.deps.matches.of(revision.document).filter(({ topic }) => open.some(({ name }) => name === topic));
    announceDevelopment(tx, this.deps, document, made);
  }

  #record(
    tx: Transaction,
    revision: FullRevision,
    topic: Topic,
    { score, terms, basis }: Relevance,
    given: Match["heldBack"],
  ): void {
    const { matches, readings, stories } = this.deps;
    const { counters } = this.deps.corpus;
    const { document, time, published } = revision;
    const story = Number(stories.storyOf(document) ?? document);
    const heldBack = given ?? this.#reasonToHoldBack(revision, topic, story);
    const match = { topic: topic.name, score, terms, basis, story, heldBack };
    matches.put(tx, document, match);
    counters.add(tx, "matches", topic.name);
    // The user named these pages, so they are no finds.
    if (heldBack === "example" || (heldBack && this.#namedSources.has(revision.url))) return;
    const lead = { topic: topic.name, document, isAnnounced: !heldBack };
    readings.add(tx, story, lead, heldBack ? Math.min(published ?? time, time) : time);
    if (!heldBack) this.#announce(tx, revision, match);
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
        language: revision.language,
        topic,
        topics: [topic],
        story: String(story),
        score,
        terms,
        labels: this.deps.ontology.labelsOf(revision),
      },
    });
  }

  #reasonToHoldBack(revision: Revision, { name, settings }: Topic, story: number): Match["heldBack"] {
    const { readings, stories } = this.deps;
    const { documents } = this.deps.corpus;
    const { document, backlog, time } = revision;
    if (settings.examples.some((example) => documents.find(example)?.id === document)) return "example";
    if (backlog === "listed" || (backlog === "behind" && this.#oldFinds.isSpent(name, time))) return "backlog";
    if (!readings.isAnnounced(story, name)) return undefined;
    return stories.originalOf(document) === undefined ? "story" : "copy";
  }
}
