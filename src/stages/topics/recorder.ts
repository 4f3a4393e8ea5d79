import { withoutCredentials } from "../../core/url.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { Transaction } from "../../store/transaction.js";
import type { Grounds, Relevance, Topic } from "../relevance/view.js";
import type { Match } from "./matches.js";
import type { Miss } from "./misses.js";
import type { FormerLead } from "./reading-list.js";
import type { TopicsDeps } from "./view.js";

/** A text without a mention is kept as a near miss if its odds are no further than this below the bar. */
const NEAR = 1.2;
const HEIRS_TRIED = 200;

/** Keeps what a topic makes of a document: a match, with its place in the inbox, or a miss. */
export class Recorder {
  readonly #namedSources: Set<string>;

  constructor(private readonly deps: TopicsDeps) {
    const sources = Object.values(deps.settings.topics).flatMap((topic) => topic.sources);
    this.#namedSources = new Set(sources.map(withoutCredentials));
  }

  /** For a document that the topic has not matched yet. Gives the match, if it is one by itself. */
  judge(
    tx: Transaction,
    revision: FullRevision,
    topic: Topic,
    heldBack: (story: number) => Match["heldBack"],
  ): Match | undefined {
    const { misses, feedback } = this.deps;
    const { document } = revision;
    const relevance = topic.relevanceOf(revision);
    // A marked document needs no alert, and must be as it was once the mark is taken back.
    if (!relevance.isMatch || feedback.verdictOn(document, topic.name)) {
      this.#miss(tx, revision, topic);
      return undefined;
    }
    misses.remove(tx, document, topic.name);
    return this.#match(tx, revision, topic.name, groundsOf(relevance), heldBack);
  }

  /** For a topic that is new or has a new wording. No event fires. */
  judgeAnew(tx: Transaction, revision: FullRevision, topic: Topic): void {
    const { matches, misses, readings, corpus } = this.deps;
    const { document } = revision;
    const relevance = topic.withoutMarks(revision);
    const suits = relevance.isMatch;
    const known = matches.recorded(document, topic.name);
    const isLifted = misses.get(document, topic.name)?.isLifted === true;
    if (known && suits && !isLifted) {
      matches.put(tx, document, { ...known, ...groundsOf(relevance) });
      return;
    }
    if (known) this.#withdraw(tx, document, known, !isLifted);
    const former = suits ? matches.takeFormer(tx, document, topic.name) : undefined;
    if (!former) {
      if (suits) this.judge(tx, revision, topic, () => "backlog");
      else this.#miss(tx, revision, topic);
      return;
    }
    misses.remove(tx, document, topic.name);
    matches.put(tx, document, { ...former.match, ...groundsOf(relevance) });
    corpus.counters.add(tx, "matches", topic.name);
    if (former.lead) readings.restore(tx, former.match.story, former.lead);
  }

  /** Lets today's marks make a match of a miss, or a miss again of what they had lifted. Other matches stay. */
  reconsider(tx: Transaction, document: number, topic: Topic): void {
    const { matches, misses, corpus } = this.deps;
    const [stored, known] = [corpus.documents.get(document), matches.recorded(document, topic.name)];
    const miss = misses.get(document, topic.name);
    if (!stored || (known && !miss)) return;
    if (!miss) {
      this.#miss(tx, corpus.current(stored), topic);
      return;
    }
    const { score, isMatch } = topic.reconsider(document, miss.unmarked, () => corpus.index.termsOf(stored.revision));
    if (isMatch && !known) {
      const revision = corpus.current(stored);
      const grounds = { ...groundsOf(miss), score, ...(miss.kind !== "held" && topic.groundsByMarks(revision)) };
      this.#match(tx, revision, topic.name, grounds, () => "marks");
    }
    if (!isMatch && known) this.#withdraw(tx, document, known, false);
    if (!isMatch && miss.kind === "other") misses.remove(tx, document, topic.name);
    else if (score !== miss.score || isMatch !== (known !== undefined))
      misses.put(tx, document, { ...miss, score, isLifted: isMatch });
  }

  /** Lifts it at once if marks make it a match. */
  #miss(tx: Transaction, revision: FullRevision, topic: Topic): void {
    const { misses } = this.deps;
    const { document } = revision;
    const relevance = topic.relevanceOf(revision);
    const { score, isMatch, unmarked } = relevance;
    const kind = kindOf(relevance);
    if (kind === "other" && !isMatch) misses.remove(tx, document, topic.name);
    else
      misses.put(tx, document, {
        ...groundsOf(topic.withoutMarks(revision)),
        score,
        topic: topic.name,
        kind,
        unmarked,
      });
    if (isMatch) this.reconsider(tx, document, topic);
  }

  #match(
    tx: Transaction,
    revision: FullRevision,
    topic: string,
    grounds: Grounds,
    reason: (story: number) => Match["heldBack"],
  ): Match {
    const { matches, readings, stories, corpus } = this.deps;
    const { document, time, published = time, url } = revision;
    const story = Number(stories.storyOf(document) ?? document);
    const heldBack = reason(story);
    const match = { ...grounds, topic, story, heldBack };
    matches.put(tx, document, match);
    corpus.counters.add(tx, "matches", topic);
    if (this.#isFind(url, match))
      readings.add(tx, story, { topic, document, isAnnounced: !heldBack }, heldBack ? Math.min(published, time) : time);
    return match;
  }

  /** The user named the examples and the sources' front pages, so they are no finds. */
  #isFind(url: string | undefined, { heldBack }: Match): boolean {
    return url !== undefined && heldBack !== "example" && !(heldBack && this.#namedSources.has(url));
  }

  #withdraw(tx: Transaction, document: number, match: Match, mayReturn: boolean): void {
    const { matches, readings, corpus } = this.deps;
    const { topic, story } = match;
    const lead: FormerLead | undefined = readings.handOver(tx, story, topic, document, () =>
      this.#heirOf(document, match),
    );
    matches.remove(tx, document, topic, mayReturn ? { match, lead } : undefined);
    corpus.counters.add(tx, "matches", topic, -1);
  }

  /** Another report that keeps the story in the topic's inbox. */
  #heirOf(document: number, { topic, story }: Match): number | undefined {
    const { matches, stories, corpus } = this.deps;
    return stories.timelines
      .reportsOf(story, HEIRS_TRIED)
      .flatMap(({ text }) => stories.timelines.withText(text, HEIRS_TRIED))
      .map((report) => report.document)
      .find((other) => {
        const match = other === document ? undefined : matches.recorded(other, topic);
        return match?.story === story && this.#isFind(corpus.documents.get(other)?.url, match);
      });
  }
}

function groundsOf({ score, terms, basis, mentions, inTitle }: Grounds): Grounds {
  return { score, terms, basis, mentions, inTitle };
}

function kindOf({ unmarked: { odds, bar, isMentioned } }: Relevance): Miss["kind"] {
  if (odds >= bar) return "held";
  if (isMentioned) return "mention";
  return odds > bar - NEAR ? "near" : "other";
}
