import type { EventData } from "../../../core/event.js";
import { excerptOf } from "../../../core/text.js";
import type { FullRevision } from "../../../corpus/corpus.js";
import type { Revision } from "../../../corpus/journal.js";
import type { Transaction } from "../../../store/transaction.js";
import { nameOf } from "../../stories/view.js";
import { accountOf } from "../developments/account.js";
import { developmentOf, type StoryDeveloped } from "../developments/announce.js";
import { newsIn } from "../developments/news.js";
import { ALERTS_RECALLED, type Alert, alertsOf, recall, type ToldMatch } from "../developments/told.js";
import type { TopicsDeps } from "../view.js";

/** The reports from before the following began are looked for among this many. */
const REPORTS_SEARCHED = 500;

export interface AffairContinued extends EventData {
  /** The first report to come of the new story. */
  url: string;
  title: string;
  story: string;
  affair: string;
  /** The affair's, at the time. */
  name: string;
}

/** Tells of a new story or a development in what the user follows, unless a topic has just done so. */
export function announceFollowed(tx: Transaction, deps: TopicsDeps, revision: Revision): void {
  const { corpus, stories } = deps;
  const { document, time, url } = revision;
  const story =
    revision.previous === undefined && !revision.backlog ? stories.timelines.memberOf(document)?.story : undefined;
  const taken = story === undefined ? undefined : stories.stances.of(story);
  if (
    story === undefined ||
    taken?.stance !== "follow" ||
    document <= taken.revision ||
    isToldByTopic(deps, story, revision)
  )
    return;

  const report = corpus.read(revision);
  const others = [...alertsOf(deps, story), ...knownBefore(deps, story, taken.revision, taken.kind === "story")];
  const told = recall(
    deps,
    others.filter((other) => other.document !== document),
  );
  const [previous] = told;
  const news = previous && newsIn(accountOf(report), told.map(accountOf), []);
  const affair = !previous && taken.kind === "affair" && stories.affairs.get(taken.id);
  if (!news && !affair) return;

  const topics = list(tx, deps, story, report);
  const event = { subject: url, time };
  if (news) {
    const data = { ...developmentOf(deps, report, news, previous), story: String(story), topics };
    corpus.events.append<StoryDeveloped>(tx, { ...event, type: "story.developed", data });
  } else if (affair) {
    const name = nameOf(deps, affair);
    const data = {
      reason: `A new story in "${name}", which you follow.`,
      url,
      title: report.title,
      excerpt: excerptOf(report.text),
      language: report.language,
      story: String(story),
      affair: String(affair.id),
      name,
      topics,
      ...deps.ontology.eventLabelsOf([report]),
    };
    corpus.events.append<AffairContinued>(tx, { ...event, type: "affair.continued", data });
  }
}

/** A topic's first alert of a story that following has told of is kept from most subscribers, so it does not count. */
function isToldByTopic({ matches, readings }: TopicsDeps, story: number, { document, revision }: Revision): boolean {
  return matches
    .recordedOf(document)
    .some(
      ({ told }: ToldMatch) => told?.revision === revision && (told.follows !== undefined || !readings.isRepeat(story)),
    );
}

/** What the story held when the user began to follow. One that is followed by itself is known by its first report at least. */
function knownBefore({ stories }: TopicsDeps, story: number, since: number, isKnown: boolean): Alert[] {
  return stories.timelines
    .reportsOf(story, REPORTS_SEARCHED)
    .filter(({ document }, at) => document <= since || (isKnown && at === 0))
    .map(({ document }) => ({ document, revision: document }));
}

/** Puts the story into the inbox, shown by this report. Gives the topics that have announced it, to which this is news too. */
function list(
  tx: Transaction,
  { corpus: { inbox }, followedLeads }: TopicsDeps,
  story: number,
  { document, time }: FullRevision,
): string[] {
  const { leads = [], alsoTold = [] } = inbox.story(story)?.news ?? {};
  followedLeads.put(tx, document, story);
  const news = {
    kind: "story" as const,
    leads,
    followed: document,
    alsoTold: [document, ...alsoTold].slice(0, ALERTS_RECALLED),
  };
  inbox.add(tx, { id: story, time, news });
  return leads.filter((lead) => lead.isAnnounced && lead.document !== document).map(({ topic }) => topic);
}
