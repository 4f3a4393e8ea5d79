import type { TermIndex } from "../../corpus/index/term-index.js";
import { type Label, tagsOf } from "./label.js";
import type { Ontology } from "./ontology.js";

export interface Candidates {
  /** The revisions that have the terms or tags for it. The reasoner has the last word on each. */
  revisions: Set<number>;
  /** Below this revision the set is incomplete. 0 if it is whole. */
  floor: number;
}

/** The revisions that may have one of the labels, from the newest `depth` postings of each term and tag. */
export function candidatesFor(labels: Label[], ontology: Ontology, index: TermIndex, depth: number): Candidates {
  const found: Candidates = { revisions: new Set(), floor: 0 };
  const newest = (postings: Iterable<{ revision: number }>): number[] => {
    const revisions: number[] = [];
    for (const { revision } of postings) {
      if (revisions.length === depth) found.floor = Math.max(found.floor, revision + 1);
      if (revision < found.floor) break;
      revisions.push(revision);
    }
    return revisions;
  };
  for (const label of labels) {
    const { alpha, beta, betaNeeded } = label;
    const sufficient = [
      ...tagsOf(label).map((tag) => ontology.tagged.postings(tag)),
      ...alpha.map(({ key }) => index.postings(key)),
    ];
    for (const revision of sufficient.flatMap(newest)) found.revisions.add(revision);
    const hits = new Map<number, number>();
    for (const revision of beta.flatMap(({ key }) => newest(index.postings(key)))) {
      const count = (hits.get(revision) ?? 0) + 1;
      hits.set(revision, count);
      if (count >= betaNeeded) found.revisions.add(revision);
    }
  }
  return found;
}

/** Those of the complete part, newest first. */
export function newestFirst({ revisions, floor }: Candidates): number[] {
  return [...revisions].filter((revision) => revision >= floor).sort((a, b) => b - a);
}
