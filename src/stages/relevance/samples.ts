import type { Steps } from "../../core/steps.js";
import type { Corpus, FullRevision } from "../../corpus/corpus.js";
import type { Evidence } from "./evidence.js";
import type { Topic } from "./topic.js";

export const SAMPLES_KEPT = 400;

/** From this prominence on, a document is a clear match. */
const CLEAR = 3.5;
const ANCHORS = 10;
/** A new topic takes its first samples from at most this many stored documents. */
const FIRST_READING = 800;

/** A document that mentions a topic. */
export interface Sample extends Pick<Evidence, "prominence" | "count" | "isName"> {
  revision: number;
}

export interface Samples {
  /** By document. All that mention the topic from revision `since` up to `through` are among them. */
  samples: Map<number, Sample>;
  since: number;
  through: number;
}

export function isClear({ prominence }: Sample): boolean {
  return prominence >= CLEAR;
}

export function sampleOf(topic: Topic, document: FullRevision): Sample | undefined {
  if (document.copyOf !== undefined) return undefined;
  const { isSatisfied, prominence, count, isName } = topic.evidenceIn(document);
  return isSatisfied ? { revision: document.revision, prominence, count, isName } : undefined;
}

/** Those that are kept, the oldest first. */
export function latestOf({ samples, since, through }: Samples): Samples {
  const kept = [...samples].sort(([a], [b]) => a - b).slice(-SAMPLES_KEPT);
  const [oldest = 0] = (kept.length === SAMPLES_KEPT && kept[0]) || [];
  return { samples: new Map(kept), since: Math.max(since, oldest), through };
}

/** Reads the latest stored documents that may mention the topic. */
export function* firstSamples(topic: Topic, corpus: Corpus, through: number): Steps<Samples> {
  const candidates = candidatesOf(topic, corpus).filter((revision) => revision <= through);
  const samples = new Map<number, Sample>();
  for (const number of candidates.slice(0, FIRST_READING)) {
    const revision = corpus.journal.get(number);
    const sample = revision && sampleOf(topic, corpus.read(revision));
    if (sample) samples.set(revision.document, sample);
    yield;
  }
  return { samples, since: (candidates[FIRST_READING] ?? 0) + 1, through };
}

/** Newest first: the revisions that have the rarest word of any alternative. */
function candidatesOf(topic: Topic, { index }: Corpus): number[] {
  const found = new Set<number>();
  for (const units of index.languages().flatMap((language) => topic.queryIn(language).alternatives)) {
    const keys = units.flatMap((unit) => unit.keys).filter((key) => index.documentFrequency(key) > 0);
    const [rarest] = keys.sort((a, b) => index.documentFrequency(a) - index.documentFrequency(b));
    let taken = 0;
    for (const { revision } of rarest ? index.postings(rarest) : []) {
      found.add(revision);
      if (++taken > FIRST_READING) break;
    }
  }
  return [...found].sort((a, b) => b - a);
}

/** Spread over the clearest third, or over all clear matches while they are few. */
export function anchorsAmong(samples: Sample[]): number[] {
  const clear = samples.filter(isClear).sort((a, b) => b.prominence - a.prominence);
  const clearest = clear.slice(0, Math.max(ANCHORS, clear.length / 3));
  const step = Math.max(1, Math.floor(clearest.length / ANCHORS));
  return clearest.flatMap(({ revision }, at) => (at % step === 0 ? revision : [])).slice(0, ANCHORS);
}
