import type { FullRevision } from "../../corpus/corpus.js";

const QUERY_WORD_FACTOR = 0.15;

/** Documents are collected for having a topic's words, so sharing those says little, however rare they still are. */
export function withoutTopicBias(revision: FullRevision, asked: ReadonlySet<string>): FullRevision {
  if (asked.size === 0) return revision;
  const isAsked = (key: string): boolean => {
    const space = key.indexOf(" ");
    return space < 0 ? asked.has(key) : asked.has(key.slice(0, space)) && isAsked(key.slice(space + 1));
  };
  const terms = revision.terms.map((term) =>
    isAsked(term.key) ? { ...term, weight: term.weight * QUERY_WORD_FACTOR } : term,
  );
  return { ...revision, terms };
}
