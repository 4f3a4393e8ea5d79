import type { Lead } from "../../corpus/inbox/entry.js";
import type { Inbox } from "../../corpus/inbox/inbox.js";
import type { Transaction } from "../../store/transaction.js";
import type { Matches } from "./matches.js";

/** The stories that topics have put into the inbox, each with the document that leads it there. */
export class ReadingList {
  constructor(
    private readonly inbox: Inbox,
    private readonly matches: Matches,
  ) {}

  get(story: number): { time: number; leads: Lead[] } | undefined {
    const entry = this.inbox.story(story);
    return entry && { time: entry.time, leads: entry.news.leads };
  }

  isAnnounced(story: number, topic: string): boolean {
    return this.get(story)?.leads.some((lead) => lead.topic === topic && lead.isAnnounced) ?? false;
  }

  /** Only an announcement moves a story that is in the inbox, and makes it unread again. */
  add(tx: Transaction, story: number, lead: Lead, time: number): void {
    const before = this.inbox.story(story);
    const others = before?.news.leads.filter(({ topic }) => topic !== lead.topic) ?? [];
    const leads = [...others, lead];
    if (!before || lead.isAnnounced)
      this.inbox.add(tx, { id: story, time, news: { ...before?.news, kind: "story", leads } });
    else if (others.length === before.news.leads.length) this.inbox.setLeads(tx, before, leads);
  }

  /** Takes the story out of the topic's inbox, if this document leads it there. */
  drop(tx: Transaction, story: number, topic: string, document: number): void {
    const before = this.inbox.story(story);
    const leads = before?.news.leads.filter((lead) => lead.topic !== topic || lead.document !== document) ?? [];
    if (before && leads.length < before.news.leads.length) this.inbox.setLeads(tx, before, leads);
  }

  /** Also forgets the document's matches, which say where it stands here. */
  forget(tx: Transaction, document: number): void {
    for (const { story, topic } of this.matches.of(document)) this.drop(tx, story, topic, document);
    this.matches.forget(tx, document);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    yield* this.matches.verify(isStored);
    for (const { id, news } of this.inbox.all()) {
      for (const { topic, document } of news.kind === "story" ? news.leads : []) {
        if (!this.matches.get(document, topic))
          yield `Story ${id} is in the inbox of the topic "${topic}" without a match.`;
      }
    }
  }
}
