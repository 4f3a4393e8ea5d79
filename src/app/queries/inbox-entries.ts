import { excerptOf } from "../../core/text.js";
import { isoTime } from "../../core/time.js";
import { siteOf } from "../../core/url.js";
import { type Entry, type ListNews, type PageNews, type StoryNews, topicsOf } from "../../corpus/inbox/entry.js";
import { type Judgement, judgementOf } from "./judgements.js";
import { type StorySummary, storySummary } from "./stories.js";
import type { Reads } from "./views.js";

export type EntryViews = Reads<"matches" | "misses" | "feedback" | "stories" | "ontology">;

/** A story is shown by the report that last moved it, or else by the first of its documents that matched. */
interface StoryFacts {
  kind: "story";
  story: string;
  url: string;
  title: string;
  source: string;
  excerpt: string;
  labels: string[];
  sources: number;
  sourceNames: string[];
  reports: number;
  copies: number;
  isBacklog: boolean;
  affair?: StorySummary["affair"];
  stance?: StorySummary["stance"];
  development?: string;
  matches: Judgement[];
}

interface Common {
  id: string;
  isRead: boolean;
  arrival: number;
  time: string;
  title: string;
  topics: string[];
}

export type InboxEntry = Common & (StoryFacts | PageNews | ListNews);

/** An entry as it is seen in one topic, or in all that the config has. */
export function shownEntry(views: EntryViews, entry: Entry, topic?: string): InboxEntry | undefined {
  const { id, isRead, arrival, time, news } = entry;
  const topics = topicsOf(news).filter((one) => (topic ? one === topic : views.corpus.inbox.shows(one)));
  const common = { id: String(id), isRead, arrival, time: isoTime(time), topics };
  if (news.kind === "page") return { ...news, ...common, title: news.title || news.url };
  if (news.kind === "list") return { ...news, ...common, title: news.list };
  const facts = storyFacts(views, common.id, news, topics);
  return facts && { ...common, ...facts };
}

function storyFacts(views: EntryViews, id: string, news: StoryNews, topics: string[]): StoryFacts | undefined {
  const { documents } = views.corpus;
  const leads = news.leads.filter(({ topic }) => topics.includes(topic));
  const lead = leads.findLast(({ isAnnounced }) => isAnnounced) ?? leads[0];
  // Documents are numbered in the order of their coming, so this is the latest alert.
  const stored = documents.get(Math.max(lead?.document ?? 0, news.followed ?? 0));
  if (!stored) return undefined;
  // A development is over once another report has been announced, or its own no longer matches.
  const isDeveloped =
    news.development?.document === stored.id &&
    (stored.id === news.followed || news.development.topics.some((one) => topics.includes(one)));
  const development = isDeveloped ? news.development : undefined;
  const document = views.corpus.current(stored);
  const story = storySummary(views, views.stories.storyOf(stored.id) ?? "");
  const source = siteOf(stored.url);
  return {
    kind: "story",
    story: id,
    url: stored.url,
    title: document.title || story?.title || stored.url,
    source,
    excerpt: development?.excerpt || excerptOf(document.text),
    labels: views.ontology.labelsOf(document),
    sources: story?.sources ?? 1,
    sourceNames: story?.sourceNames ?? [source],
    reports: story?.reports ?? 1,
    copies: story?.copies ?? 0,
    isBacklog: news.followed === undefined && !leads.some(({ isAnnounced }) => isAnnounced),
    affair: story?.affair,
    stance: story?.stance,
    development: development?.reason,
    matches: leads.flatMap(
      ({ topic, document }) => matchOf(views, stored.id, topic) ?? matchOf(views, document, topic) ?? [],
    ),
  };
}

function matchOf(views: EntryViews, document: number, topic: string): Judgement | undefined {
  const stored = views.matches.recorded(document, topic) && views.corpus.documents.get(document);
  return stored && judgementOf(views, stored, topic);
}
