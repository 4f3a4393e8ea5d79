import type { Brief, BriefReport, BriefStory } from "../../../briefs/brief.js";
import { describeDays } from "../../../briefs/days.js";
import type { TimeZone } from "../../../core/days.js";
import { UsageError } from "../../../core/errors.js";
import { plural } from "../../../core/text.js";
import { isoTime } from "../../../core/time.js";
import type { Reads } from "../views.js";
import type { Collection, CollectionStore, Item } from "./collection-store.js";

export interface CollectionSummary {
  id: number;
  name: string;
  note?: string;
  items: number;
  updated: string;
}

/** A document or story as it was when it was saved. */
export interface SavedItem extends Omit<BriefStory, "story"> {
  id: number;
  kind: Item["kind"];
  saved: string;
  /** What the store has of it now, if anything: a document's address, or the story that a story's reports are in. */
  live?: { url?: string; story?: string; hasChanged: boolean };
}

export interface SavedReport extends BriefReport {
  /** Unset for a copy, and past the first two million characters of a story. */
  text?: string;
}

/** A collection's name, in any letter case, or its id. */
export type CollectionKey = string | number;

type Views = Reads<"stories" | "collections">;

export function isNamed({ name }: Pick<Collection, "name">, typed: string): boolean {
  return name.toLowerCase() === tidyName(typed).toLowerCase();
}

export function tidyName(typed: string): string {
  return typed.normalize().trim().replace(/ +/g, " ");
}

export function findCollection(store: CollectionStore, key: CollectionKey): Collection {
  const found = typeof key === "number" ? store.get(key) : store.all().find((one) => isNamed(one, key));
  if (found) return found;
  const names = store.all().map(({ name }) => `"${name}"`);
  const choice = typeof key === "string" && names.length > 0 ? `: there is ${names.join(", ")}` : "";
  throw new UsageError("unknown-collection", `there is no collection ${JSON.stringify(key)}${choice}`);
}

export function findItem(store: CollectionStore, collection: Collection, id: number): Item {
  const [item] = store.itemsOf({ ...collection, items: collection.items.filter((one) => one === id) });
  if (!item) throw new UsageError("unknown-item", `"${collection.name}" has no item ${id}`);
  return item;
}

export function collectionSummary({ id, name, note, items, updated }: Collection): CollectionSummary {
  return { id, name, note, items: items.length, updated: isoTime(updated) };
}

/** The last one changed first. */
export function collectionSummaries(store: CollectionStore): CollectionSummary[] {
  return store
    .all()
    .sort((a, b) => b.updated - a.updated || b.id - a.id)
    .map(collectionSummary);
}

export function savedItems(views: Views, collection: Collection, zone: TimeZone): SavedItem[] {
  return views.collections.itemsOf(collection).map((item) => {
    const { id, kind, note, saved } = item;
    const { story: _, began: __, ...told } = views.collections.storyOf(item);
    const [from = told.from, to = told.to] = [told.reports[0], told.reports.at(-1)].map(
      (report) => report && zone.dayOf(Date.parse(report.date)),
    );
    return { id, kind, ...told, from, to, note, saved: isoTime(saved), live: liveOf(views, item, told.reports) };
  });
}

export function savedReports(store: CollectionStore, item: Item): SavedReport[] {
  const texts = store.textsOf(item);
  return store.storyOf(item).reports.map((report, at) => ({ ...report, text: texts[at] ?? undefined }));
}

/** Each story of it goes by its item's id. */
export function collectionBrief({ name, note }: Pick<Collection, "name" | "note">, items: SavedItem[]): Brief {
  const stories = items.map(({ id, kind: _, saved: __, live: ___, ...told }) => ({ story: String(id), ...told }));
  const sources = new Set(items.flatMap(({ reports }) => reports.map(({ source }) => source)));
  const [first, ...later] = items.flatMap(({ from, to }) => [from, to]).sort();
  const days = first === undefined ? "" : `${describeDays(first, later.at(-1))} · `;
  const subtitle = `${days}${plural(items.length, "saved item")} from ${plural(sources.size, "source")}`;
  const warnings = items.length > 0 ? [] : ["Nothing is saved in this collection."];
  return { title: name, subtitle, note, warnings, stories, sections: [], leftOut: [] };
}

/** A row for each item. */
export function collectionRows(items: SavedItem[]): object[] {
  return items.map(({ kind, title, note, summary, from, to, sources, reports, saved }, at) => {
    const [first, ...others] = reports;
    const row = { position: at + 1, kind, title, note, summary: summary.map(({ text }) => text).join(" "), from, to };
    return {
      ...row,
      source: first?.source,
      url: first?.url,
      sources,
      otherUrls: others.map(({ url }) => url).join("\n"),
      saved,
    };
  });
}

function liveOf({ corpus, stories }: Views, { kind, parts }: Item, [first]: BriefReport[]): SavedItem["live"] {
  if (kind === "document") {
    const document = first && corpus.documents.find(first.url);
    return document && { url: document.url, hasChanged: document.revision !== parts[0] };
  }
  const homes = parts.flatMap((document) => stories.storyOf(document) ?? []);
  const [story] = homes;
  const hasChanged = homes.some((home) => home !== story) || stories.get(Number(story))?.documents !== homes.length;
  return story === undefined ? undefined : { story, hasChanged };
}
