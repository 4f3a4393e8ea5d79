import { withoutCredentials } from "../../core/url.js";
import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { Match } from "./matches.js";
import type { TopicsDeps } from "./view.js";

const HEIRS_TRIED = 200;

export type Finding = Omit<Match, "story" | "heldBack">;

/** Keeps a topic's matches, their count and their places in the inbox in step. */
export class Filing {
  readonly #namedSources: Set<string>;

  constructor(private readonly deps: TopicsDeps) {
    const sources = Object.values(deps.settings.topics).flatMap((topic) => topic.sources);
    this.#namedSources = new Set(sources.map(withoutCredentials));
  }

  add(tx: Transaction, revision: Revision, finding: Finding, reason: (story: number) => Match["heldBack"]): Match {
    const { matches, readings, stories, corpus } = this.deps;
    const { document, time, published = time, url } = revision;
    const story = Number(stories.storyOf(document) ?? document);
    const match = { ...finding, story, heldBack: reason(story) };
    matches.put(tx, document, match);
    corpus.counters.add(tx, "matches", match.topic);
    const lead = { topic: match.topic, document, isAnnounced: !match.heldBack };
    if (this.#isFind(url, match)) readings.add(tx, story, lead, match.heldBack ? Math.min(published, time) : time);
    return match;
  }

  withdraw(tx: Transaction, document: number, match: Match, { mayReturn }: { mayReturn: boolean }): void {
    const { matches, readings, corpus } = this.deps;
    const { topic, story } = match;
    const lead = readings.handOver(tx, story, topic, document, () => this.#heirOf(document, match));
    matches.remove(tx, document, topic, mayReturn ? { match, lead } : undefined);
    corpus.counters.add(tx, "matches", topic, -1);
  }

  /** Brings back a match that was withdrawn, where it stood in the inbox and with no event. False if there is none. */
  restore(tx: Transaction, document: number, topic: string, finding?: Finding): boolean {
    const { matches, readings, stories, corpus } = this.deps;
    const former = matches.takeFormer(tx, document, topic);
    if (!former) return false;
    // The user may have split or joined its story meanwhile.
    const today = Number(stories.storyOf(document) ?? former.match.story);
    const story = stories.isSettled(today) || !stories.get(former.match.story) ? today : former.match.story;
    matches.put(tx, document, { ...former.match, ...finding, story });
    corpus.counters.add(tx, "matches", topic);
    if (former.lead) readings.restore(tx, story, former.lead);
    return true;
  }

  /** The user named the examples and the sources' front pages, so they are no finds. */
  #isFind(url: string | undefined, { heldBack }: Match): boolean {
    return url !== undefined && heldBack !== "example" && !(heldBack && this.#namedSources.has(url));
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
