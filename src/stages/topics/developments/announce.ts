import type { EventData } from "../../../core/event.js";
import { excerptOf, shorten } from "../../../core/text.js";
import type { FullRevision } from "../../../corpus/corpus.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Match } from "../matches.js";
import type { TopicsDeps } from "../view.js";
import { accountOf } from "./account.js";
import { type News, newsIn } from "./news.js";

/** A report is compared with this many of its story's latest alerts. */
const ALERTS_RECALLED = 8;
const TITLE_QUOTED = 100;

export interface StoryDeveloped extends EventData {
  /** The report that has the news. `excerpt` is the passage that tells it. */
  url: string;
  title: string;
  story: string;
  /** The topics under which the story was told, and to which this is news. */
  topics: string[];
  /** A turn of events such as a vote or an arrest, a new figure, or a headline and opening in new words. */
  kind: News["kind"];
  /** The report of the alert before. */
  previous: { url: string; title: string };
}

/** The matches that gave a story's alerts in a topic form a chain, from the one that leads it in the inbox. */
interface ToldMatch extends Match {
  told?: { revision: number; follows?: number };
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
  if (followUps.length === 0) return;
  const report = accountOf(revision);
  const moved = followUps.flatMap((match) => {
    const told = toldOf(deps, match);
    const [previous] = told;
    const topic = deps.topics().find(({ name }) => name === match.topic);
    const news = previous && newsIn(report, told.map(accountOf), [...(topic?.queryIn(revision.language).keys ?? [])]);
    return news ? { match, news, previous } : [];
  });
  const [first] = moved;
  if (!first) return;

  const { document, url, title, time, language } = revision;
  for (const { match, previous } of moved) {
    markTold(match, previous.document);
    deps.readings.add(tx, match.story, { topic: match.topic, document, isAnnounced: true }, time);
  }
  const { match, news, previous } = first;
  const since = previous.title ? `"${shorten(previous.title, TITLE_QUOTED)}"` : "the last alert";
  deps.corpus.events.append<StoryDeveloped>(tx, {
    type: "story.developed",
    subject: url,
    time,
    data: {
      reason: `New since ${since}: ${news.what}.`,
      url,
      title,
      excerpt: excerptOf(news.passage),
      language,
      story: String(match.story),
      topics: moved.map(({ match }) => match.topic),
      score: Math.max(...moved.map(({ match }) => match.score)),
      ...deps.ontology.eventLabelsOf([revision]),
      kind: news.kind,
      previous: { url: previous.url, title: previous.title },
    },
  });
}

/** The reports that gave the story's alerts, the latest first, and as they read then. */
function toldOf({ corpus, matches, readings }: TopicsDeps, { story, topic }: Match): FullRevision[] {
  const reports: FullRevision[] = [];
  let document = readings.get(story)?.leads.find((lead) => lead.topic === topic)?.document;
  while (document !== undefined && reports.length < ALERTS_RECALLED) {
    const stored = corpus.documents.get(document);
    if (!stored) break;
    const match: ToldMatch | undefined = matches.recorded(document, topic);
    const revision = corpus.journal.get(match?.told?.revision ?? document);
    reports.push(revision ? corpus.read(revision) : corpus.current(stored));
    document = match?.told?.follows;
  }
  return reports;
}
