import type { CloudEvent, EventData, EventType } from "../core/event.js";
import { shorten } from "../core/text.js";
import { webUrl } from "../core/url.js";

/** An event as people read it: plain text of bounded length, which each channel still has to escape. */
export interface Entry {
  id: string;
  type: string;
  time: string;
  /** One line. */
  title: string;
  text: string;
  /** Always http(s). */
  url?: string;
}

const MAX_TITLE = 200;
const MAX_TEXT = 1000;
/** A longer address would crowd the text out of a chat message. */
const MAX_URL = 1000;

/** What XML forbids, what steers a terminal, and what reverses the direction of the text around it. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069]/gu;

const HEADINGS: Record<string, string> = {
  "document.changed": "Changed",
  "document.gone": "Gone",
  "document.blocked": "Blocked",
  "story.developed": "Development",
  "document.recovered": "Back",
  "story.corroborated": "Also reported",
  "affair.continued": "Followed",
  "label.added": "New label",
  "label.deleted": "Label retired",
  "term.trending": "Trending",
  "list.item-added": "Added to a list",
  "list.item-removed": "Removed from a list",
  "source.failing": "Source failing",
  "source.degraded": "Source losing articles",
  "source.gap": "Entries may be missing",
  "source.recovered": "Source recovered",
  "monitor.offline": "Monitor offline",
  "monitor.online": "Monitor back online",
  "disk.low": "Disk nearly full",
  "disk.full": "Disk full",
  "disk.recovered": "Disk has room again",
  "subscription.failing": "Subscription failing",
  "subscription.paused": "Subscription paused",
} satisfies Partial<Record<EventType, string>>;

export function entryOf({ id, type, time, subject, data }: CloudEvent<string, EventData>): Entry {
  const heading = HEADINGS[type];
  const name = data.title?.trim() || subject || (heading ? "" : data.reason);
  const url = webUrl(data.url ?? "");
  return {
    id,
    type,
    time,
    title: shorten(printable([heading, name].filter(Boolean).join(": ")).replace(/\s+/g, " "), MAX_TITLE),
    text: shorten(printable([data.reason, data.passage || data.excerpt].filter(Boolean).join("\n")), MAX_TEXT),
    url: url && url.length <= MAX_URL ? url : undefined,
  };
}

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, " ").trim();
}
