import type { FullRevision } from "../../corpus/corpus.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import type { Transaction } from "../../store/transaction.js";
import { type Grounds, NEAR, type Relevance, type Topic, type Unmarked } from "../relevance/view.js";
import { Filing, type Finding } from "./filing.js";
import { wordingOf } from "./look-back.js";
import type { Match } from "./matches.js";
import type { Miss } from "./misses.js";
import type { TopicsDeps } from "./view.js";

/** Marks take back a match that mentions the topic only if they bring its odds this far below the bar. */
const BENEFIT_OF_DOUBT = 0.5;

/** Keeps what a topic makes of a document: a match or a miss. */
export class Recorder {
  readonly #filing: Filing;

  constructor(private readonly deps: TopicsDeps) {
    this.#filing = new Filing(deps);
  }

  /** The topics that it concerns, and those that kept something of it before. The others have nothing to record. */
  topicsFor(revision: FullRevision): Topic[] {
    const { topicIndex, matches, misses } = this.deps;
    const kept = [...matches.topicsOf(revision.document), ...misses.topicsOf(revision.document)];
    return [...new Set([...topicIndex.concerning(revision), ...kept.flatMap((name) => topicIndex.named(name) ?? [])])];
  }

  /** For a document that the topic does not match yet. Gives the match, if it is a new one. */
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
    const finding = findingOf(topic, relevance);
    return this.#filing.restore(tx, document, topic.name, finding)
      ? undefined
      : this.#filing.add(tx, revision, { ...finding, wording: wordingOf(topic.settings) }, heldBack);
  }

  /** For a topic that is new or has a new wording. No event fires. */
  judgeAnew(tx: Transaction, revision: FullRevision, topic: Topic): void {
    const { matches, misses } = this.deps;
    const { document } = revision;
    const relevance = topic.withoutMarks(revision);
    const known = matches.recorded(document, topic.name);
    const isLifted = misses.get(document, topic.name)?.isLifted === true;
    // A wording that is back gets its own matches back, whatever its vocabulary has learned since it made them.
    const made = (known && !isLifted ? known : matches.formerOf(document, topic.name))?.wording;
    const isMatch = relevance.isMatch || (made !== undefined && made === wordingOf(topic.settings));
    const finding = relevance.isMatch || relevance.unmarked.isMentioned ? findingOf(topic, relevance) : undefined;
    if (known && isMatch && !isLifted) {
      matches.put(tx, document, { ...known, ...finding });
      return;
    }
    if (known) this.#filing.withdraw(tx, document, known, { mayReturn: !isLifted });
    if (!isMatch) this.#miss(tx, revision, topic);
    else if (this.#filing.restore(tx, document, topic.name, finding)) misses.remove(tx, document, topic.name);
    else this.judge(tx, revision, topic, () => "backlog");
  }

  /** Lets today's marks make a match of a miss, or hold back a match that is still unread, and undoes either. */
  reconsider(tx: Transaction, document: number, topic: Topic): void {
    const { matches, misses, corpus } = this.deps;
    const stored = corpus.documents.get(document);
    if (!stored) return;
    const [match, miss] = [matches.recorded(document, topic.name), misses.get(document, topic.name)];
    if (miss?.kind === "held" && matches.formerOf(document, topic.name))
      this.#reconsiderTakenBack(tx, stored, topic, miss);
    else if (miss) this.#reconsiderMiss(tx, stored, topic, miss, match);
    else if (match) this.#reconsiderMatch(tx, stored, topic, match);
    else this.#miss(tx, corpus.current(stored), topic);
  }

  #reconsiderMiss(tx: Transaction, stored: StoredDocument, topic: Topic, miss: Miss, lifted: Match | undefined): void {
    const { misses, corpus } = this.deps;
    const { score, isMatch } = this.#byMarks(stored, topic, miss.unmarked);
    if (isMatch && !lifted) {
      const revision = corpus.current(stored);
      const grounds = { ...groundsOf(miss), score, ...(miss.kind !== "held" && topic.groundsByMarks(revision)) };
      this.#filing.add(tx, revision, { ...grounds, topic: topic.name }, () => "marks");
    }
    if (!isMatch && lifted) this.#filing.withdraw(tx, stored.id, lifted, { mayReturn: false });
    if (!isMatch && miss.kind === "other") misses.remove(tx, stored.id, topic.name);
    else if (score !== miss.score || isMatch !== (lifted !== undefined))
      misses.put(tx, stored.id, { ...miss, score, isLifted: isMatch });
  }

  /** What the user has read and let stand is wanted. A marked match stays too, so that the mark can be undone there. */
  #reconsiderMatch(tx: Transaction, stored: StoredDocument, topic: Topic, match: Match): void {
    const { misses, feedback, corpus } = this.deps;
    const { story, heldBack } = match;
    if (heldBack === "example" || corpus.inbox.story(story)?.isRead || feedback.verdictOn(stored.id, topic.name))
      return;
    const unmarked = match.unmarked ?? this.#weighOldMatch(tx, stored, topic, match);
    if (unmarked.odds < unmarked.bar) return;
    const { score, isMatch } = this.#byMarks(stored, topic, inDoubt(unmarked));
    if (isMatch) return;
    this.#filing.withdraw(tx, stored.id, match, { mayReturn: true });
    misses.put(tx, stored.id, { ...groundsOf(match), score, topic: topic.name, kind: "held", unmarked });
  }

  /** The first release kept no odds. A match that today's would not reach counts as a narrow one, so only marks take it back. */
  #weighOldMatch(tx: Transaction, stored: StoredDocument, topic: Topic, match: Match): Unmarked {
    const today = topic.withoutMarks(this.deps.corpus.current(stored));
    const unmarked = today.isMatch ? today.unmarked : { odds: 0, bar: 0, isMentioned: true };
    this.deps.matches.put(tx, stored.id, { ...match, unmarked });
    return unmarked;
  }

  #reconsiderTakenBack(tx: Transaction, stored: StoredDocument, topic: Topic, { unmarked }: Miss): void {
    if (!this.#byMarks(stored, topic, inDoubt(unmarked)).isMatch) return;
    this.#filing.restore(tx, stored.id, topic.name);
    this.deps.misses.remove(tx, stored.id, topic.name);
  }

  #byMarks({ id, revision }: StoredDocument, topic: Topic, unmarked: Unmarked): Pick<Relevance, "score" | "isMatch"> {
    return topic.reconsider(id, unmarked, () => this.deps.corpus.index.termsOf(revision));
  }

  /** Lifts it at once if marks make it a match. */
  #miss(tx: Transaction, revision: FullRevision, topic: Topic): void {
    const { misses } = this.deps;
    const { document } = revision;
    const { score, isMatch, unmarked } = topic.relevanceOf(revision);
    const kind = kindOf(unmarked);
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
}

function groundsOf({ score, terms, basis, mentions, inTitle }: Grounds): Grounds {
  return { score, terms, basis, mentions, inTitle };
}

function findingOf({ name }: Topic, relevance: Relevance): Finding {
  return { ...groundsOf(relevance), topic: name, unmarked: relevance.unmarked };
}

function inDoubt(unmarked: Unmarked): Unmarked {
  return unmarked.isMentioned ? { ...unmarked, bar: unmarked.bar - BENEFIT_OF_DOUBT } : unmarked;
}

function kindOf({ odds, bar, isMentioned }: Unmarked): Miss["kind"] {
  if (odds >= bar) return "held";
  if (isMentioned) return "mention";
  return odds > bar - NEAR ? "near" : "other";
}
