import type { Entry, Lead, StoryNews } from "../../../corpus/inbox/entry.js";
import type { StoryDraft } from "../../../corpus/inbox/inbox.js";
import type { Transaction } from "../../../store/transaction.js";
import { ALERTS_RECALLED, alertsOf } from "../developments/told.js";
import type { TopicsDeps } from "../view.js";

type StoryEntry = Entry<StoryNews>;

/**
 * After reports have moved between stories, gives each story the matches and the inbox entry that go with its reports.
 * What was announced counts as announced, so no alert comes again. `former` entries are put back, if they still hold.
 */
export function refile(tx: Transaction, deps: TopicsDeps, ids: number[], former?: (StoryEntry | undefined)[]): void {
  const { matches, stories, followedLeads, corpus } = deps;
  const entries = ids.flatMap((id) => corpus.inbox.story(id) ?? []);
  const told = [...new Set(ids.flatMap((id) => alertsOf(deps, id).map(({ document }) => document)))].sort(
    (a, b) => b - a,
  );
  const drafts = ids.map((id, at) => {
    const members = stories.timelines
      .reportsOf(id)
      .flatMap(({ text }) => stories.timelines.withText(text).map(({ document }) => document));
    for (const document of members) {
      for (const match of matches.recordedOf(document)) {
        if (match.story !== id && ids.includes(match.story)) matches.put(tx, document, { ...match, story: id });
      }
    }
    return former && holds(deps, former[at], members) ? former[at] : entryFor(deps, id, members, entries, told);
  });
  for (const id of ids) corpus.inbox.setStory(tx, id, undefined);
  ids.forEach((id, at) => {
    const followed = drafts[at]?.news.followed;
    if (followed !== undefined) followedLeads.put(tx, followed, id);
    corpus.inbox.setStory(tx, id, drafts[at]);
  });
}

function holds({ matches }: TopicsDeps, entry: StoryEntry | undefined, members: number[]): boolean {
  const { leads = [], followed } = entry?.news ?? {};
  const isLead = ({ document, topic }: Lead): boolean =>
    members.includes(document) && matches.recorded(document, topic) !== undefined;
  return leads.every(isLead) && (followed === undefined || members.includes(followed));
}

/** It is unread if any of the entries was. */
function entryFor(
  deps: TopicsDeps,
  id: number,
  members: number[],
  entries: StoryEntry[],
  told: number[],
): StoryDraft | undefined {
  const isMember = (document: number | undefined): boolean => document !== undefined && members.includes(document);
  const all = entries.toSorted((a, b) => b.time - a.time).map(({ news }) => news);
  if (all.length === 0 || members.length === 0) return undefined;
  const leads = all.flatMap((news) => news.leads);
  const followed = all.flatMap((news) => news.followed ?? []);
  const alsoTold = told.filter(isMember).slice(0, ALERTS_RECALLED);
  const isRead = entries.every((entry) => entry.isRead);
  const own = entries.find((entry) => entry.id === id);
  return {
    time: Math.max(...entries.map(({ time }) => time)),
    isRead,
    arrival: own?.isRead === isRead ? own.arrival : undefined,
    news: {
      kind: "story",
      leads: [...new Set(leads.map(({ topic }) => topic))].flatMap(
        (topic) =>
          leadFor(
            deps,
            id,
            members,
            leads.filter((lead) => lead.topic === topic),
          ) ?? [],
      ),
      development: all.map((news) => news.development).find((development) => isMember(development?.document)),
      followed: followed.length > 0 ? (followed.find(isMember) ?? alsoTold[0] ?? members[0]) : undefined,
      alsoTold,
    },
  };
}

/** Of one topic's leads, the best that the story has, or else an heir among its own matches. */
function leadFor({ matches }: TopicsDeps, story: number, members: number[], leads: Lead[]): Lead | undefined {
  const ranked = leads.toSorted((a, b) => Number(b.isAnnounced) - Number(a.isAnnounced) || b.document - a.document);
  const [best] = ranked;
  const own = ranked.find(({ document }) => members.includes(document));
  if (own || !best) return own;
  const heir = members.find((document) => {
    const match = matches.recorded(document, best.topic);
    return match?.story === story && match.heldBack !== "example";
  });
  return heir === undefined ? undefined : { ...best, document: heir };
}
