import { isoTime, optionalIsoTime } from "../../core/time.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import { datedOf } from "../../stages/ontology/archive.js";
import type { Reads } from "./views.js";

/** A document's current revision, as it is exported. */
export interface DocumentRecord {
  url: string;
  aliases: string[];
  title: string;
  text: string;
  language: string;
  /** The media type that it was read as. */
  mediaType: string;
  /** When this revision was seen. */
  date: string;
  published?: string;
  tags: string[];
  /** By today's model, the broader ones included. */
  labels: string[];
  /** The labels that have retired, and keep it. */
  retiredLabels: string[];
  /** The topics that it matches now, marks included. */
  topics: string[];
  /** The topics that it mentions only in passing. */
  mentions: string[];
  /** The id of its story. */
  story?: string;
  /** The address of the earlier document with the same text, or nearly the same. */
  copyOf?: string;
  /** The text is a feed's summary, because the page could not be read. */
  isSummary: boolean;
}

export function documentRecord(
  views: Reads<"matches" | "misses" | "stories" | "ontology">,
  document: StoredDocument,
): DocumentRecord | undefined {
  const { matches, stories } = views;
  const { journal, documents } = views.corpus;
  const revision = journal.get(document.revision);
  if (!revision) return undefined;
  const { title, language, mediaType, time, published, tags, standIn } = revision;
  const dated = { ...revision, ...datedOf(revision) };
  const copyOf = stories.originalOf(document.id);
  return {
    url: document.url,
    aliases: document.aliases,
    title,
    text: documents.textOf(document.revision),
    language,
    mediaType,
    date: isoTime(time),
    published: optionalIsoTime(published),
    tags,
    retiredLabels: views.ontology.retiredLabelsOf(dated),
    labels: views.ontology.labelsOf(dated),
    topics: matches.of(document.id).map(({ topic }) => topic),
    mentions: views.misses.of(document.id).flatMap(({ kind, topic }) => (kind === "mention" ? topic : [])),
    story: stories.storyOf(document.id),
    copyOf: copyOf === undefined ? undefined : documents.get(copyOf)?.url,
    isSummary: standIn === true,
  };
}
