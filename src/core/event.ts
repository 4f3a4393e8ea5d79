/** A committed event, as subscribers get it: CloudEvents 1.0 in JSON. */
export interface CloudEvent<Type extends string = string, Data = unknown> {
  specversion: "1.0";
  /** The position in the log, as a decimal string. */
  id: string;
  /** Names the store, so that `source` and `id` together are unique. */
  source: string;
  type: Type;
  subject?: string;
  time: string;
  datacontenttype: "application/json";
  data: Data;
}

export const EVENT_TYPES = [
  "document.added",
  "document.changed",
  "document.gone",
  "document.blocked",
  "document.recovered",
  "topic.matched",
  "story.developed",
  "story.corroborated",
  "affair.continued",
  "label.added",
  "label.deleted",
  "term.trending",
  "ontology.modified",
  "list.item-added",
  "list.item-removed",
  "source.failing",
  "source.degraded",
  "source.gap",
  "source.recovered",
  "monitor.offline",
  "monitor.online",
  "disk.low",
  "disk.full",
  "disk.recovered",
  "subscription.failing",
  "subscription.paused",
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

/**
 * What every event's `data` may hold, beside what is particular to its type.
 * Filters and channels rely on these fields alone, so they serve every type.
 */
export interface EventData {
  /** Why the event fired, as one sentence of plain text. */
  reason: string;
  title?: string;
  /** The page to open. */
  url?: string;
  /** A few lines of plain text. */
  excerpt?: string;
  /** The place in the text that the event is about. People are shown this in place of the excerpt. */
  passage?: string;
  /** Of the title and the excerpt. */
  language?: string;
  /** The topics that the event concerns. */
  topics?: string[];
  /** The labels as they were when the event fired. */
  labels?: string[];
  /** The names that those labels had before, and those of the labels merged into them. */
  formerLabels?: string[];
  story?: string;
  /** Its story has given an alert because the user follows it, so it is news only to those who ask for its topic. */
  isRepeat?: boolean;
  list?: string;
  score?: number;
}

export type MonitorEvent<Data extends EventData = EventData> = CloudEvent<EventType, Data>;
