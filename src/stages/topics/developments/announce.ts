import type { EventData } from "../../../core/event.js";
import { excerptOf, shorten } from "../../../core/text.js";
import type { FullRevision } from "../../../corpus/corpus.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Match } from "../matches.js";
import type { TopicsDeps } from "../view.js";
import { accountOf } from "./account.js";
import { type News, newsIn } from "./news.js";
import { alertsOf, leadOf, recall, type ToldMatch } from "./told.js";

const TITLE_QUOTED = 100;

export interface StoryDeveloped extends EventData {
  /** The report that has the news. `excerpt` is the passage that tells it. */
  url: string;
  title: string;
  story: string;
  /** The topics under which the story was told, and to which this is news. None, if it is only followed. */
  topics: string[];
  /** A turn of events such as a vote or an arrest, a new figure, or a headline and opening in new words. */
  kind: News["kind"];
  /** The report of the alert before. */
  previous: { url: string; title: string };
}

/** Fires `story.developed` if a revision has news for a story that was told. `matches` are those that it has just made. */
export function announceDevelopment(tx: Transaction, deps: TopicsDeps, revision: FullRevision, matches: Match[]): void {
  const markTold = (match: Match, follows?: number): void => {
    const told: ToldMatch = { ...match, heldBack: undefined, told: { revision: revision.revision, follows } };
    deps.matches.put(tx, revision.document, told);
  };
  for (const match of matches) if (!match.heldBack) markTold(match);

  // A copy counts too: a wire service puts its news on top of the text that it sent before.
  const followUps = matches.filter(({ heldBack }) => heldBack === "story" || heldBack === "copy");
  if (!followUps[0] || deps.corpus.inbox.isMuted(followUps[0].story)) return;
  const report = accountOf(revision);
  const moved = followUps.flatMap((match) => {
    const told = recall(deps, alertsOf(deps, match.story, match.topic));
    const [previous] = told;
    const topic = deps.topicIndex.named(match.topic);
    const news = previous && newsIn(report, told.map(accountOf), [...(topic?.queryIn(revision.language).keys ?? [])]);
    return news ? { match, news, previous } : [];
  });
  const [first] = moved;
  if (!first) return;

  const { document, url, time } = revision;
  for (const { match } of moved) {
    markTold(match, leadOf(deps, match.story, match.topic));
    deps.readings.add(tx, match.story, { topic: match.topic, document, isAnnounced: true }, time);
  }
  deps.corpus.events.append<StoryDeveloped>(tx, {
    type: "story.developed",
    subject: url,
    time,
    data: {
      ...developmentOf(deps, revision, first.news, first.previous),
      story: String(first.match.story),
      topics: moved.map(({ match }) => match.topic),
      score: Math.max(...moved.map(({ match }) => match.score)),
    },
  });
}

export function developmentOf(
  { ontology }: TopicsDeps,
  revision: FullRevision,
  news: News,
  previous: FullRevision,
): Omit<StoryDeveloped, "story" | "topics"> {
  const { url, title, language } = revision;
  const since = previous.title ? `"${shorten(previous.title, TITLE_QUOTED)}"` : "the last alert";
  return {
    reason: `New since ${since}: ${news.what}.`,
    url,
    title,
    excerpt: excerptOf(news.passage),
    language,
    ...ontology.eventLabelsOf([revision]),
    kind: news.kind,
    previous: { url: previous.url, title: previous.title },
  };
}
