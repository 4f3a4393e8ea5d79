import type { FullRevision } from "../../corpus/corpus.js";
import { linkId } from "../../text/link-key.js";
import { termId } from "../../text/terms/term-id.js";
import type { CrawlDeps } from "../deps.js";
import { type IdVector, unitVector } from "./id-vector.js";

const WEIGHTIEST_TERMS = 120;

/** A fetched page as the Priority module sees it. */
export interface StudiedPage {
  document: number;
  /** Its `linkId`. */
  address: number;
  /** Its weightiest terms, as a vector of length 1. */
  vector: IdVector;
  /** Only the published method goes by them. They lead `adaptive` to no more pages on its topic. */
  labels: IdVector;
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
  kept.length = Math.min(kept.length, WEIGHTIEST_TERMS);
  const vector = unitVector(
    kept.map(({ key }) => termId(key)),
    kept.map(({ weight }) => weight),
  );
  const labels = settings.crawl.strategy === "context-graph" ? ontology.labelsOf(revision) : [];
  return { document, address: linkId(url), vector, labels: unitVector(labels.map(termId)) };
}
