import { UsageError } from "../../core/errors.js";
import type { Marking, Verdict } from "../../stages/relevance/feedback.js";
import type { Settings } from "../config/settings.js";
import type { Reads } from "./views.js";

export interface MarkRequest {
  url: string;
  /** Needed where the document concerns several topics. */
  topic?: string;
  /** Unset takes the mark back. */
  verdict?: Verdict;
}

export interface MarkRecord {
  topic: string;
  verdict: Verdict;
  url: string;
  title: string;
}

/** The decision that a user's mark stands for. It is for one topic: the one named, or the only one that can be meant. */
export function markingOf(views: Reads<"matches" | "feedback">, settings: Settings, request: MarkRequest): Marking {
  const { corpus, matches, feedback } = views;
  const { url, topic, verdict } = request;
  const document = corpus.documents.find(url)?.id ?? (verdict ? undefined : markedAt(views, url));
  if (document === undefined) throw new UsageError("unknown-document", `no document is stored for ${url}`);
  const marked = feedback.topics.filter((name) => feedback.verdictOn(document, name));
  const matched = matches.recordedOf(document).map((match) => match.topic);
  const known = [...new Set([...matched, ...marked, ...Object.keys(settings.topics)])];
  if (topic !== undefined && !known.includes(topic)) throw unknownTopic(topic, known);
  if (topic !== undefined) return { document, topics: [topic], verdict };
  const topics = [verdict ? [] : marked, matched].find(({ length }) => length > 0) ?? known;
  if (topics.length === 1) return { document, topics, verdict };
  const cause = topics === known ? "it matched no topic" : "a mark belongs to one topic";
  throw new UsageError("no-topic", `${cause}, so name the one that you mean: ${choiceOf(topics)}`);
}

/** A topic's marks, those on the newest documents first. */
export function marksPage(
  { corpus, feedback }: Reads<"feedback">,
  topic: string,
  { limit, from }: { limit?: number; from?: number } = {},
): { items: MarkRecord[]; next?: number } {
  const marks = feedback.marksOf(topic, limit && limit + 1, from);
  const items = marks.slice(0, limit).flatMap(({ document, verdict, url, title }) => {
    const stored = corpus.documents.get(document);
    const address = stored?.url ?? url;
    const name = (stored && corpus.journal.get(stored.revision)?.title) || title || address;
    return address && name ? { topic, verdict, url: address, title: name } : [];
  });
  return { items, next: limit === undefined ? undefined : marks[limit]?.document };
}

export function unknownTopic(topic: string, known: string[]): UsageError {
  return new UsageError("unknown-topic", `there is no topic "${topic}": ${choiceOf(known)}`);
}

function choiceOf(topics: string[]): string {
  return topics.length > 0 ? `the topics are ${topics.join(", ")}` : "there are no topics";
}

/** A mark outlasts its document, and can still be taken back. */
function markedAt({ feedback }: Reads<"feedback">, url: string): number | undefined {
  return feedback.topics.flatMap((topic) => feedback.marksOf(topic)).find((mark) => mark.url === url)?.document;
}
