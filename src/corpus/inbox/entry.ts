/** No topic has this name. */
export const ALL_TOPICS = "";

export const KINDS = ["story", "page", "list"] as const;
export type Kind = (typeof KINDS)[number];

export const PAGE_STATES = ["changed", "gone", "failing", "back"] as const;
export type PageState = (typeof PAGE_STATES)[number];

const NAMES_KEPT = 50;

/** A story's own id, or for any other entry its kind and a digest. */
export type EntryId = number | string;

/** The document that stands for a story in one topic. */
export interface Lead {
  topic: string;
  document: number;
  /** `topic.matched` fired for it, so it fires for no further report of the story. */
  isAnnounced: boolean;
  /** How many documents led the story before it, and were taken back. */
  handovers?: number;
}

export interface StoryNews {
  kind: "story";
  leads: Lead[];
  /** The report that last moved the story, and its new passage. */
  development?: { document: number; reason: string; excerpt?: string; topics: string[] };
  /** The latest report that gave an alert only because the user follows the story. It keeps the entry without a lead. */
  followed?: number;
  /** Reports that gave an alert and no lead leads back to: by following, or before a split or join. The latest first. */
  alsoTold?: number[];
}

export interface EditedLine {
  /** The heading or row that it belongs to. */
  under?: string;
  parts: { kind: "same" | "added" | "removed"; text: string }[];
}

export interface PageNews {
  kind: "page";
  topics: string[];
  url: string;
  title?: string;
  /** What happened last. */
  state: PageState;
  reason: string;
  /** The versions that they span, whether the latest is a return to an earlier text, and its first lines. */
  edits?: { count: number; from: number; to: number; isReturn: boolean; lines: EditedLine[] };
}

export interface ListNews {
  kind: "list";
  topics: string[];
  list: string;
  /** The latest last. */
  names: { name: string; change: "added" | "removed" }[];
  /** How many earlier changes are not among them. */
  more: number;
}

/** A page's or list's news is all that has happened to it since it was last read. */
export type News = StoryNews | PageNews | ListNews;

/** One story, watched page or list. However much happens to it, it has one entry. */
export interface Entry<Own extends News = News> {
  id: EntryId;
  time: number;
  isRead: boolean;
  /** Numbers the inbox's news in the order of their coming, which their times need not follow. */
  arrival: number;
  news: Own;
  /** The "mark all read" that took it. If newer news has come since, `news` is what that took. */
  swept?: { sweep: number; news?: News };
}

/** An entry as it is handed in. */
export type Draft = Pick<Entry, "id" | "time" | "news">;

/** Whether anything still keeps a story in the inbox. */
export function isListed({ leads, followed }: StoryNews): boolean {
  return leads.length > 0 || followed !== undefined;
}

export function topicsOf(news: News): string[] {
  return news.kind === "story" ? news.leads.map(({ topic }) => topic) : news.topics;
}

/** Sums up two pieces of news of one entry. */
export function joined(earlier: News, later: News): News {
  if (earlier.kind === "page" && later.kind === "page") {
    const [first, last] = [earlier.edits, later.edits];
    const edits = first && last ? { ...last, count: first.count + last.count, from: first.from } : (last ?? first);
    return { ...later, edits };
  }
  if (earlier.kind === "list" && later.kind === "list") {
    const repeated = new Set(later.names.map(({ name }) => name));
    const all = [...earlier.names.filter(({ name }) => !repeated.has(name)), ...later.names];
    const names = all.slice(-NAMES_KEPT);
    return { ...later, names, more: earlier.more + later.more + all.length - names.length };
  }
  return later;
}
