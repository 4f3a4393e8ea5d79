import { tellStories } from "../../../briefs/stories.js";
import { summarise } from "../../../briefs/summary/summarise.js";
import { TimeZone } from "../../../core/days.js";
import { UsageError } from "../../../core/errors.js";
import { shorten } from "../../../core/text.js";
import { isoTime } from "../../../core/time.js";
import { siteOf, webUrl } from "../../../core/url.js";
import type { StoredDocument } from "../../../corpus/document-store.js";
import { affairWith } from "../stories-affairs.js";
import type { Reads } from "../views.js";
import type { Item, Snapshot } from "./collection-store.js";

/** Of a story's texts. Those that the summary cites come first, and a copy's is not kept. */
const CHARACTERS_KEPT = 2_000_000;
const LONGEST_TITLE = 200;

/** A document by its address, or a story or an affair by its id. */
export type Subject = { url: string } | { story: string } | { affair: string };

/** What there is to save of a subject now. Taking the snapshot is the slow part. */
export interface Savable extends Pick<Item, "kind" | "parts"> {
  snapshot(): Snapshot;
}

/** An affair is saved as its stories, the earliest first. */
export function savablesOf(views: Reads<"stories">, subject: Subject): Savable[] {
  if (!("affair" in subject)) return [savableOf(views, subject)];
  const affair = affairWith(views, subject.affair);
  if (!affair) throw new UsageError("unknown-affair", `there is no affair ${subject.affair}`);
  return Array.from(views.stories.affairs.timeline(affair.id, {}), ([, story]) =>
    savableOf(views, { story: String(story) }),
  );
}

function savableOf(views: Reads<"stories">, subject: Exclude<Subject, { affair: string }>): Savable {
  if ("url" in subject) {
    const document = views.corpus.documents.find(subject.url);
    if (!document) throw new UsageError("unknown-document", `there is no stored document at ${subject.url}`);
    return { kind: "document", parts: [document.revision], snapshot: () => documentSnapshot(views, document) };
  }
  const { stories } = views;
  const story = /^\d{1,15}$/.test(subject.story) ? stories.get(Number(subject.story)) : undefined;
  if (!story) throw new UsageError("unknown-story", `there is no story ${subject.story}`);
  const parts = stories.timelines
    .reportsOf(story.id, story.reports)
    .flatMap(({ text }) => stories.timelines.withText(text, story.documents).map(({ document }) => document));
  return { kind: "story", parts, snapshot: () => storySnapshot(views, parts) };
}

function documentSnapshot({ corpus }: Reads, document: StoredDocument): Snapshot {
  const { url, title, text, language, time, published = time } = corpus.current(document);
  // A file has no site, and its folder is nothing to tell the reader.
  const source = webUrl(url) ? siteOf(url) : (url.split("/").at(-1) ?? url);
  const told = summarise([{ url, title, text, language, source }]);
  const day = new TimeZone().dayOf(published);
  const report = { url, title: shorten(title, LONGEST_TITLE), source, date: isoTime(published) };
  const story = {
    ...told,
    story: "",
    title: report.title || told.title,
    from: day,
    to: day,
    sources: 1,
    reports: [report],
  };
  return { story, texts: [text] };
}

function storySnapshot(views: Reads<"stories">, parts: number[]): Snapshot {
  const { documents } = views.corpus;
  const [story] = tellStories(views, parts).stories;
  if (!story) throw new UsageError("unknown-story", "the story has no stored report");
  const cited = story.summary.map(({ url }) => url);
  const originals = story.reports.flatMap(({ url, isCopy }) => (isCopy ? [] : url));
  const texts = new Map<string, string>();
  let room = CHARACTERS_KEPT;
  for (const url of new Set([...cited, ...originals])) {
    if (room <= 0) break;
    const text = documents.textOf(documents.find(url)?.revision ?? 0);
    texts.set(url, text);
    room -= text.length;
  }
  return { story, texts: story.reports.map(({ url }) => texts.get(url) ?? null) };
}
