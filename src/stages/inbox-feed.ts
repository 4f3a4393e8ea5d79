import type { EventData, EventType } from "../core/event.js";
import { digest } from "../core/hash.js";
import type { Corpus } from "../corpus/corpus.js";
import type { EventDraft } from "../corpus/event-log.js";
import type { Draft, PageNews, PageState } from "../corpus/inbox/entry.js";
import type { Transaction } from "../store/transaction.js";
import type { DocumentChanged } from "./edits/edit-events.js";
import type { EditsView } from "./edits/view.js";
import type { ListEvent } from "./lists/living/membership.js";

const LINES_KEPT = 3;

const STATE_AFTER: Partial<Record<EventType, PageState>> = {
  "document.changed": "changed",
  "document.gone": "gone",
  "document.blocked": "failing",
  "document.recovered": "back",
};

type FeedDeps = EditsView & { corpus: Corpus };

/** Puts an event into the inbox, if it is news to a reader. A topic files its matches itself, since a backlog has no events. */
export function fileInInbox(tx: Transaction, deps: FeedDeps, event: EventDraft): void {
  const entry = entryFor(deps, event);
  if (entry) deps.corpus.inbox.add(tx, { ...entry, time: event.time });
}

function entryFor(deps: FeedDeps, { type, data }: EventDraft): Omit<Draft, "time"> | undefined {
  const state = STATE_AFTER[type];
  if (state) return pageEntry(deps, state, data);
  if (type === "list.item-added") return listEntry("added", data as ListEvent);
  if (type === "list.item-removed") return listEntry("removed", data as ListEvent);
  return type === "story.developed" ? developedStory(deps, data) : undefined;
}

/** Only a page that the user named: articles are followed too, and are retouched all the time. */
function pageEntry({ corpus, edits }: FeedDeps, state: PageState, data: EventData): Omit<Draft, "time"> | undefined {
  const { url = "", title, reason, topics = [] } = data;
  const [named] = edits.namesOf(corpus.documents.find(url) ?? { url, aliases: [] });
  if (!named) return undefined;
  const news: PageNews = { kind: "page", topics, url, title, state, reason };
  if (state === "changed") {
    const { from, to, isReturn, diff } = data as DocumentChanged;
    news.edits = { count: 1, from, to, isReturn, lines: diff.slice(0, LINES_KEPT) };
  }
  return { id: `page-${digest(named.url)}`, news };
}

function listEntry(change: "added" | "removed", data: ListEvent): Omit<Draft, "time"> | undefined {
  const { list, title: name = "", topics = [], isByUser } = data;
  if (isByUser) return undefined;
  const id = `list-${digest(JSON.stringify([topics, list]))}`;
  return { id, news: { kind: "list", topics, list, names: [{ name, change }], more: 0 } };
}

function developedStory({ corpus }: FeedDeps, data: EventData): Omit<Draft, "time"> | undefined {
  const { story, url = "", reason, excerpt, topics = [] } = data;
  const [entry, report] = [corpus.inbox.story(Number(story)), corpus.documents.find(url)];
  return (
    entry &&
    report && { id: entry.id, news: { ...entry.news, development: { document: report.id, reason, excerpt, topics } } }
  );
}
