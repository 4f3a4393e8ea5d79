import { LRUCache } from "lru-cache";
import { isoTime } from "../../core/time.js";
import { siteOf } from "../../core/url.js";
import type { Corpus } from "../../corpus/corpus.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import type { Verdict } from "../../stages/relevance/feedback.js";
import type { MissKind } from "../../stages/topics/misses.js";
import { passageOf, reasonAgainst, reasonFor } from "../../stages/topics/reasons.js";
import type { Snippet } from "../../text/terms/snippet.js";
import type { Reads } from "./views.js";

/** Near misses are the best of this many of a topic's latest misses of each kind. */
const MISSES_RANKED = 500;
const NEAR_MISSES = 50;
const PASSAGES_KEPT = 5000;

/** Finding a passage reads a whole text, and an open inbox asks for the same ones every few seconds. */
const passages = new WeakMap<Corpus, LRUCache<string, Snippet>>();

type JudgementViews = Reads<"matches" | "misses" | "feedback">;

/** What one topic makes of one document, in words. */
export interface Judgement {
  topic: string;
  /** The document that a verdict is given on. */
  url: string;
  kind: "match" | MissKind;
  score: number;
  terms: string[];
  reason: string;
  passage: Snippet;
  verdict?: Verdict;
}

export interface MissRecord extends Judgement {
  title: string;
  source: string;
  time: string;
}

export interface TopicTally {
  mentions: number;
  held: number;
  marks: number;
  /** How many stored versions the topic has yet to judge by its present wording. */
  toJudge: number;
}

export function judgementOf(views: JudgementViews, stored: StoredDocument, topic: string): Judgement | undefined {
  const { matches, misses, feedback, corpus } = views;
  const [match, miss] = [matches.recorded(stored.id, topic), misses.get(stored.id, topic)];
  const grounds = match ?? miss;
  if (!grounds) return undefined;
  return {
    topic,
    url: stored.url,
    kind: match || !miss ? "match" : miss.kind === "other" ? "near" : miss.kind,
    score: grounds.score,
    terms: grounds.terms,
    reason: miss && !match ? reasonAgainst(miss) : reasonFor(grounds),
    passage: rememberedPassage(corpus, stored, grounds.terms),
    verdict: feedback.verdictOn(stored.id, topic),
  };
}

function rememberedPassage(corpus: Corpus, stored: StoredDocument, terms: string[]): Snippet {
  const known = passages.get(corpus) ?? new LRUCache({ max: PASSAGES_KEPT });
  const key = JSON.stringify([stored.revision, terms]);
  const passage = known.get(key) ?? passageOf(corpus.current(stored), { terms }, corpus.index.settings);
  passages.set(corpus, known.set(key, passage));
  return passage;
}

/** Its matches, and then its misses. */
export function judgementsOf(views: JudgementViews, stored: StoredDocument): Judgement[] {
  const all = [...views.matches.recordedOf(stored.id), ...views.misses.of(stored.id)];
  return all.flatMap(({ topic }) => judgementOf(views, stored, topic) ?? []);
}

export function tallyOf(
  { misses, feedback, reviews }: Reads<"misses" | "feedback" | "reviews">,
  topic: string,
): TopicTally {
  const [mentions, held] = [misses.count(topic, "mention"), misses.count(topic, "held")];
  return { mentions, held, marks: feedback.countOf(topic), toJudge: reviews.backlogOf(topic) };
}

/** Passing mentions and what marks hold back come newest first. Near misses, with a mention or without, come best first. */
export function missesPage(
  views: JudgementViews,
  topic: string,
  kind: MissKind,
  { limit, from }: { limit: number; from?: number },
): { items: MissRecord[]; next?: number } {
  const { misses, corpus } = views;
  const documents =
    kind === "near"
      ? nearMisses(views, topic, from).slice(0, limit + 1)
      : misses.documentsOn(topic, kind, limit + 1, from);
  const items = documents.slice(0, limit).flatMap((document) => {
    const stored = corpus.documents.get(document);
    const judgement = stored && judgementOf(views, stored, topic);
    if (!stored || !judgement) return [];
    const { title, time, published = time } = corpus.current(stored);
    return {
      ...judgement,
      title: title || stored.url,
      source: siteOf(stored.url),
      time: isoTime(Math.min(published, time)),
    };
  });
  return { items, next: documents[limit] };
}

function nearMisses({ misses, feedback, corpus }: JudgementViews, topic: string, from?: number): number[] {
  const isCopy = (document: number): boolean => corpus.journal.get(document)?.copyOf !== undefined;
  const best = (["mention", "near"] as const)
    .flatMap((kind) => misses.documentsOn(topic, kind, MISSES_RANKED))
    .filter((document) => document === from || !(feedback.verdictOn(document, topic) || isCopy(document)))
    .map((document) => ({ document, score: misses.get(document, topic)?.score ?? 0 }))
    .sort((a, b) => b.score - a.score || b.document - a.document)
    .slice(0, NEAR_MISSES)
    .map(({ document }) => document);
  return from === undefined ? best : best.slice(Math.max(0, best.indexOf(from)));
}
