import type { Lead } from "../../corpus/inbox/entry.js";
import type { Inbox } from "../../corpus/inbox/inbox.js";
import type { Transaction } from "../../store/transaction.js";
import type { Matches } from "./matches.js";

/** How a story stood in a topic's inbox before its lead was taken back. */
export interface FormerLead extends Lead {
  time: number;
  isRead: boolean;
  /** Among the story's leads. */
  place: number;
}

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

  /** Whether the user has had an alert of the story for following it, so that a topic's first is no news to them. */
  isRepeat(story: number): boolean {
    return this.inbox.story(story)?.news.followed !== undefined;
  }

  /** Only an announcement moves a story that is in the inbox, and makes it unread again. */
  add(tx: Transaction, story: number, lead: Lead, time: number): void {
    const before = this.inbox.story(story);
    const others = before?.news.leads.filter(({ topic }) => topic !== lead.topic) ?? [];
    const leads = [...others, lead];
    const isRepeat = before?.news.followed !== undefined && !this.isAnnounced(story, lead.topic);
    if (!before || (lead.isAnnounced && !isRepeat))
      this.inbox.add(tx, { id: story, time, news: { ...before?.news, kind: "story", leads } });
    else if (lead.isAnnounced || others.length === before.news.leads.length) this.inbox.setLeads(tx, before, leads);
  }

  /**
   * If this document leads the story in the topic's inbox, its heir does so from now on. Without one the story leaves
   * that inbox. Gives what `restore` needs.
   */
  handOver(
    tx: Transaction,
    story: number,
    topic: string,
    document: number,
    heir?: () => number | undefined,
  ): FormerLead | undefined {
    const before = this.inbox.story(story);
    const lead = before?.news.leads.find((one) => one.topic === topic && one.document === document);
    if (!before || !lead) return undefined;
    const next = heir?.();
    const leads = before.news.leads.flatMap((one) =>
      one !== lead ? one : next === undefined ? [] : { ...lead, document: next, handovers: (lead.handovers ?? 0) + 1 },
    );
    this.inbox.setLeads(tx, before, leads);
    return { ...lead, time: before.time, isRead: before.isRead, place: before.news.leads.indexOf(lead) };
  }

  /** In whatever order its leads come back, the first ends up leading. The story keeps one that has been announced since. */
  restore(tx: Transaction, story: number, { time, isRead, place, ...lead }: FormerLead): void {
    const before = this.inbox.story(story);
    if (!before) {
      this.inbox.add(tx, { id: story, time, news: { kind: "story", leads: [lead] } });
      this.inbox.setRead(tx, story, isRead);
      return;
    }
    const { leads } = before.news;
    const present = leads.find(({ topic }) => topic === lead.topic);
    if (!present) this.inbox.setLeads(tx, before, leads.toSpliced(place, 0, lead));
    else if (givesWay(present, lead)) this.inbox.setLeads(tx, before, leads.with(leads.indexOf(present), lead));
  }

  /** Also forgets the document's matches, which say where it stands here. */
  forget(tx: Transaction, document: number): void {
    for (const { story, topic } of this.matches.recordedOf(document)) this.handOver(tx, story, topic, document);
    this.matches.forget(tx, document);
  }

  *verify(isStored: (document: number) => boolean): Generator<string> {
    yield* this.matches.verify(isStored);
    for (const { id, news } of this.inbox.all()) {
      for (const { topic, document } of news.kind === "story" ? news.leads : []) {
        if (!this.matches.recorded(document, topic))
          yield `Story ${id} is in the inbox of the topic "${topic}" without a match.`;
      }
    }
  }
}

function givesWay(present: Lead, former: Lead): boolean {
  const later = (present.handovers ?? 0) - (former.handovers ?? 0);
  if (present.isAnnounced !== former.isAnnounced) return former.isAnnounced;
  return present.isAnnounced ? later > 0 : later >= 0;
}
