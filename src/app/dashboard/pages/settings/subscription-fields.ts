import type { EventType } from "../../../../core/event.js";
import type { Subscription } from "../../api/config.js";
import { type Entries, filledIn } from "../../ui/form.js";

export const CHANNELS = {
  email: "Email",
  slack: "Slack",
  discord: "Discord",
  teams: "Microsoft Teams",
  telegram: "Telegram",
  ntfy: "ntfy",
  webhook: "Webhook",
  atom: "Atom feed only",
};

export type Channel = keyof typeof CHANNELS;

export const EVENT_NAMES: Record<EventType, string> = {
  "topic.matched": "A topic matches",
  "story.developed": "A story develops",
  "story.corroborated": "A story is corroborated",
  "affair.continued": "A followed affair has a new story",
  "document.changed": "A page is edited",
  "document.gone": "A page is gone",
  "document.blocked": "A page is blocked",
  "document.recovered": "A page is back",
  "document.added": "Any document is stored",
  "list.item-added": "A list gains an item",
  "list.item-removed": "A list loses an item",
  "label.added": "A subject is learned",
  "label.deleted": "A subject is retired",
  "ontology.modified": "A subject’s rules change",
  "term.trending": "A term is trending",
  "source.failing": "A source fails",
  "source.recovered": "A source recovers",
  "source.degraded": "A source loses articles",
  "source.gap": "A feed may have skipped entries",
  "monitor.offline": "The monitor is offline",
  "monitor.online": "The monitor is back online",
  "disk.low": "The disk is nearly full",
  "disk.full": "The disk is full",
  "disk.recovered": "The disk has room again",
  "subscription.failing": "Another subscription keeps failing",
  "subscription.paused": "Another subscription is paused",
};

export function channelOf(subscription: Subscription): Channel | undefined {
  return (Object.keys(CHANNELS) as Channel[]).find((channel) => subscription[channel]);
}

/** The server judges the result, and names the field that is at fault. */
export function subscriptionFrom(entries: Entries): Subscription {
  const texts = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, entries.text(name)]));
  const channel = entries.text("channel");
  const email = filledIn({ to: entries.list("to"), ...texts("from", "smtp", "user", "password") });
  const telegram = filledIn({ ...texts("bot", "chat"), thread: entries.number("thread") });
  const destinations: Record<string, unknown> = { email, telegram, atom: true };
  return filledIn({
    [channel]: destinations[channel] ?? entries.text(channel),
    types: entries.list("types") as EventType[],
    topics: entries.list("topics"),
    words: entries.list("words"),
    labels: entries.list("labels"),
    lists: entries.list("lists"),
    minScore: entries.number("minScore"),
    ...texts("secret", "token", "digest", "day", "at", "timeZone"),
  });
}
