import { detached } from "../../core/text.js";
import type { FullRevision } from "../../corpus/corpus.js";
import type { TermVector } from "../../text/terms/term.js";
import { lengthOf } from "../../text/terms/weights.js";
import type { CrawlDeps } from "../deps.js";

const WEIGHTIEST_TERMS = 120;

/** A fetched page as the Priority module sees it. */
export interface StudiedPage {
  document: number;
  url: string;
  /** Its weightiest terms, as a vector of length 1. */
  vector: TermVector;
  /** Only the published method goes by them. They lead `adaptive` to no more pages on its topic. */
  labels: string[];
}

export function itemOf(
  { ontology, settings }: Pick<CrawlDeps, "ontology" | "settings">,
  revision: FullRevision,
): StudiedPage {
  const { document, url, terms } = revision;
  const weights = new Float64Array(terms.length);
  for (let at = 0; at < terms.length; at++) weights[at] = terms[at]?.weight ?? 0;
  const least = terms.length > WEIGHTIEST_TERMS ? (weights.sort().at(-WEIGHTIEST_TERMS) ?? 0) : 0;
  const kept = [...terms.filter(({ weight }) => weight > least), ...terms.filter(({ weight }) => weight === least)];
  const vector = unitVector(kept.slice(0, WEIGHTIEST_TERMS).map(({ key, weight }) => [key, weight]));
  const labels = settings.crawl.strategy === "context-graph" ? ontology.labelsOf(revision) : [];
  // The context graphs keep the address long after the revision has gone.
  return { document, url: detached(url), vector, labels };
}

export function unitVector(weights: [key: string, weight: number][]): TermVector {
  const length = lengthOf(weights.map(([, weight]) => weight)) || 1;
  return new Map(weights.map(([key, weight]) => [key, weight / length]));
}
