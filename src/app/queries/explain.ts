import { optionalIsoTime } from "../../core/time.js";
import { withoutFragment } from "../../core/url.js";
import type { StoredDocument } from "../../corpus/document-store.js";
import { CROSSREF_CRAWL, Frontier, WATCH_CRAWL } from "../../crawl/frontier.js";
import { describeOrigin } from "../../crawl/origin.js";
import type { Proof } from "../../stages/ontology/reasoner.js";
import type { Verdict } from "../../stages/relevance/feedback.js";
import type { Relevance } from "../../stages/relevance/relevance.js";
import type { Match } from "../../stages/topics/matches.js";
import { reasonFor } from "../../stages/topics/reasons.js";
import type { Settings } from "../config/settings.js";
import { type DocumentRecord, documentRecord } from "./documents.js";
import { labelProofs } from "./label-proofs.js";
import { type SourceStatus, sourceStatus } from "./sources.js";
import type { Reads } from "./views.js";

export interface Visit {
  by: "watch" | "crawl" | "crossref";
  state: "queued" | "waiting" | "fetched" | "skipped" | "failed";
  /** How the address was found. */
  origin: string;
  priority: number;
  depth: number;
  reason?: string;
  message?: string;
  time?: string;
  retryAt?: string;
}

export interface Explanation {
  url: string;
  /** False if the store holds no trace of the address. */
  known: boolean;
  source?: SourceStatus & { adoptedBecause?: string };
  visits: Visit[];
  document?: Omit<DocumentRecord, "text">;
  /** Why it has each of its labels, by today's model. */
  labels: Proof[];
  matches: (Omit<Match, "unmarked" | "wording"> & { reason: string })[];
  /** How today's other topics judge it. */
  otherTopics: (Omit<Relevance, "unmarked" | "strength"> & {
    topic: string;
    threshold: number;
    isMentioned: boolean;
  })[];
  marks: { topic: string; verdict: Verdict }[];
}

/** Why an address was fetched, skipped or matched. */
export function explain(
  views: Reads<"sources" | "ledger" | "matches" | "misses" | "feedback" | "ontology" | "stories" | "topicOf">,
  settings: Settings,
  url: string,
): Explanation {
  const source = views.sources.get(url);
  const stored = views.corpus.documents.find(url) ?? views.corpus.documents.find(withoutFragment(url));
  const record = stored && documentRecord(views, stored);
  const visits = Frontier.history(views.corpus.database, url).map(
    ({ crawl, status, origin, priority, depth, result, retryAt }): Visit => ({
      by: crawl === WATCH_CRAWL ? "watch" : crawl.startsWith(CROSSREF_CRAWL) ? "crossref" : "crawl",
      state: status === "done" ? (result?.state ?? "fetched") : status,
      origin: describeOrigin(origin),
      priority,
      depth,
      reason: result?.reason,
      message: result?.message,
      time: optionalIsoTime(result?.time),
      retryAt: optionalIsoTime(retryAt),
    }),
  );
  const { text: _, ...document } = record ?? { text: "" };
  return {
    url,
    known: source !== undefined || stored !== undefined || visits.length > 0,
    source: source && { ...sourceStatus(views, source), adoptedBecause: source.adoption?.reason },
    visits,
    document: "url" in document ? document : undefined,
    labels: stored ? labelProofs(views, stored) : [],
    matches: stored
      ? views.matches
          .of(stored.id)
          .map(({ unmarked: _, wording: __, ...match }) => ({ ...match, reason: reasonFor(match) }))
      : [],
    otherTopics: stored ? judgeAnew(views, settings, stored) : [],
    marks: views.feedback.topics.flatMap((topic) => {
      const verdict = stored && views.feedback.verdictOn(stored.id, topic);
      return verdict ? { topic, verdict } : [];
    }),
  };
}

function judgeAnew(
  views: Reads<"matches" | "topicOf">,
  { topics }: Settings,
  stored: StoredDocument,
): Explanation["otherTopics"] {
  const document = views.corpus.current(stored);
  return Object.entries(topics)
    .filter(([topic]) => !views.matches.get(stored.id, topic))
    .map(([topic, own]) => {
      const { unmarked, strength: _, ...relevance } = views.topicOf(topic, own).relevanceOf(document);
      return { topic, threshold: own.threshold, isMentioned: unmarked.isMentioned, ...relevance };
    });
}
