import { TimeZone } from "../core/days.js";
import type { MonitorEvent } from "../core/event.js";
import { plural, shorten } from "../core/text.js";
import { siteOf, webUrl } from "../core/url.js";
import type { DocumentChanged } from "../stages/edits/edit-events.js";
import type { ListEvent } from "../stages/lists/living/membership.js";
import type { TermTrending } from "../stages/ontology/announce.js";
import type { BriefItem, BriefSection, EditedLine } from "./brief.js";
import { describeDays } from "./days.js";
import { steepestRises } from "./rises.js";

const MOST_ITEMS = 10;
const MOST_LINES = 3;
const LONGEST_PART = 240;

/** One section of a brief: the events that it is made of, and how those about one thing read as one item. */
interface Kind {
  heading: string;
  noun: string;
  types: MonitorEvent["type"][];
  keyOf(event: MonitorEvent): string;
  /** `latest` is the last of `events`. Nothing, if together they come to no news. */
  itemOf(latest: MonitorEvent, events: MonitorEvent[], context: Context): BriefItem | undefined;
  /** Orders the events, which come latest first, and may leave out those that say nothing more. */
  arrange?(events: MonitorEvent[]): MonitorEvent[];
}

interface Context {
  headlineAt?(url: string): string | undefined;
  /** Whose days the dates are. By default this machine's. */
  zone?: TimeZone;
}

const KINDS: Kind[] = [
  {
    heading: "Edited pages",
    noun: "edited page",
    types: ["document.changed", "document.gone"],
    keyOf: ({ subject = "" }) => subject,
    itemOf({ type, data }, events): BriefItem {
      const page = { title: data.title || (data.url ?? ""), url: data.url };
      // Pages of several sites may have one title, such as "Pricing".
      const site = data.title && data.url && webUrl(data.url) ? [siteOf(data.url)] : [];
      if (type === "document.gone") return { ...page, text: [...site, "The page is gone."].join(" · ") };
      const text = [...site, ...(events.length > 1 ? [`Edited ${events.length} times. The latest edit:`] : [])].join(
        " · ",
      );
      return { ...page, text, lines: (data as DocumentChanged).diff.slice(0, MOST_LINES).map(shortLine) };
    },
  },
  {
    heading: "New names",
    noun: "new name",
    types: ["list.item-added", "list.item-removed"],
    keyOf: ({ subject, data }) => JSON.stringify([data.topics, data.list, subject]),
    itemOf({ type, subject = "", data }): BriefItem | undefined {
      const { title = subject, url, list, pages, isByUser } = data as ListEvent;
      if (type === "list.item-removed" || isByUser) return undefined;
      return { title, url, text: `New in the list “${list}”, and named on ${plural(pages, "page")}.` };
    },
  },
  {
    heading: "Rising subjects",
    noun: "rising subject",
    types: ["term.trending"],
    keyOf: ({ subject = "" }) => subject.toLowerCase(),
    itemOf({ subject = "", time, data }, _, { headlineAt, zone = new TimeZone() }): BriefItem {
      const { url = "", documents, expected } = data as TermTrending;
      const usual = expected < 1 ? "almost none" : `about ${Math.round(expected)}`;
      const rise = `${plural(documents, "report")} by ${describeDays(zone.dayOf(Date.parse(time)))}, up from ${usual}`;
      const headline = headlineAt?.(url);
      return { title: subject, url, text: headline ? `${rise}: “${shorten(headline, LONGEST_PART)}”` : `${rise}.` };
    },
    arrange: steepestRises,
  },
];

export const SECTION_TYPES = new Set<string>(KINDS.flatMap(({ types }) => types));

/** Edits, new names and rising subjects, from events in the order of the log. Other events are passed over. */
export function sectionsOf(
  events: MonitorEvent[],
  context: Context = {},
): { sections: BriefSection[]; leftOut: string[] } {
  const all = KINDS.map((kind) => ({ ...kind, items: itemsOf(kind, events, context) })).filter(
    ({ items }) => items.length > 0,
  );
  return {
    sections: all.map(({ heading, items }) => ({ heading, items: items.slice(0, MOST_ITEMS) })),
    leftOut: all
      .filter(({ items }) => items.length > MOST_ITEMS)
      .map(({ items, noun }) => plural(items.length - MOST_ITEMS, `more ${noun}`)),
  };
}

function itemsOf({ types, keyOf, itemOf, arrange }: Kind, events: MonitorEvent[], context: Context): BriefItem[] {
  const latestFirst = events.filter(({ type }) => types.includes(type)).reverse();
  const groups = new Map<string, MonitorEvent[]>();
  for (const event of arrange?.(latestFirst) ?? latestFirst) {
    groups.get(keyOf(event))?.push(event) ?? groups.set(keyOf(event), [event]);
  }
  return [...groups.values()].flatMap((group) => (group[0] && itemOf(group[0], group, context)) ?? []);
}

function shortLine({ under, parts }: EditedLine): EditedLine {
  return {
    ...(under && { under }),
    parts: parts.map(({ kind, text }) => ({ kind, text: shorten(text, LONGEST_PART) })),
  };
}
