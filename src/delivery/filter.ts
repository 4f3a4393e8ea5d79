import { EVENT_TYPES, type EventType, type MonitorEvent } from "../core/event.js";
import type { SubscriptionSettings } from "./settings.js";
import { wordsTest } from "./words.js";

/** An event must pass every part, and passes a part by any one of its values. */
export interface EventFilter extends Pick<SubscriptionSettings, "topics" | "labels" | "lists" | "words" | "minScore"> {
  types: readonly EventType[];
}

type Tested = Pick<MonitorEvent, "type" | "subject" | "data">;

export type EventTest = (event: Tested) => boolean;

/** Trouble of the monitor itself, and its end. It can silence any topic, so only `types` filters it out. */
const MONITOR_WIDE: EventType[] = [
  "monitor.offline",
  "monitor.online",
  "disk.low",
  "disk.full",
  "disk.recovered",
  "subscription.failing",
  "subscription.paused",
];

/** What a person wants to be told. The other types fire for every document, or describe the model's upkeep. */
const NEWS: EventType[] = [
  "topic.matched",
  "story.developed",
  "affair.continued",
  "document.changed",
  "document.gone",
  "document.blocked",
  "document.recovered",
  "list.item-added",
  "source.failing",
  "source.degraded",
  "source.gap",
  "source.recovered",
  ...MONITOR_WIDE,
];

export function isMonitorWide(type: EventType): boolean {
  return MONITOR_WIDE.includes(type);
}

/** What is sent to a subscription. Word of its own trouble is for the others. */
export function wantedBy(name: string, settings: SubscriptionSettings): EventTest {
  const passes = eventTest(filterOf(settings));
  return (event: Tested): boolean =>
    passes(event) && !(event.type.startsWith("subscription.") && event.subject === name);
}

export function filterOf(settings: SubscriptionSettings): EventFilter {
  const { types = defaultTypes(settings), topics, labels, lists, words, minScore } = settings;
  return { types, topics, labels, lists, words, minScore };
}

function defaultTypes({ lists, digest, webhook }: SubscriptionSettings): readonly EventType[] {
  if (lists) return ["list.item-added", "list.item-removed", ...MONITOR_WIDE];
  // In a digest, further reports of a story and rising subjects have their place, and make no alert of their own.
  if (digest) return [...NEWS, "story.corroborated", "term.trending"];
  return webhook ? EVENT_TYPES : NEWS;
}

export function eventTest({ types, topics, labels, lists, words, minScore = 0 }: EventFilter): EventTest {
  const [hasTopic, hasLabel, hasList] = [anyOf(topics), anyOf(labels), anyOf(lists)];
  const hasWords = words && wordsTest(words);
  const isOnSubject = ({ type, subject = "", data }: Tested): boolean =>
    hasTopic(data.topics) &&
    !(data.isRepeat && !topics && types.includes("affair.continued")) &&
    (hasLabel(data.labels) || hasLabel(data.formerLabels) || (type.startsWith("label.") && hasLabel([subject]))) &&
    (data.list === undefined || hasList([data.list])) &&
    (data.score === undefined || data.score >= minScore) &&
    // An item, label or term is text, but an address only happens to hold words.
    (!hasWords ||
      hasWords({
        url: data.url ?? "",
        language: data.language ?? "und",
        title: data.title ?? "",
        text: `${data.excerpt ?? ""}\n\n${subject.includes("://") ? "" : subject}`,
      }));
  return (event: Tested): boolean => types.includes(event.type) && (isMonitorWide(event.type) || isOnSubject(event));
}

function anyOf(wanted: string[] | undefined): (names: string[] | undefined) => boolean {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const folded = new Set(wanted?.map(fold));
  return (names: string[] = []): boolean => !wanted || names.some((name) => folded.has(fold(name)));
}
