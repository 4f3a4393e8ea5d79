import type { Corpus } from "../../../corpus/corpus.js";
import type { Revision } from "../../../corpus/journal.js";
import { probesOf } from "../../../text/lists/signature.js";
import type { Candidate, PageFinder, PageQuery, PageText, Source } from "../page-finder.js";

/** `held` is how many of the seeds it seems to hold. */
export type LikelyRevision = Revision & { held: number };

/** Finds the current versions of stored documents. */
export function storedPages(corpus: Corpus): PageFinder {
  return (query): Candidate[] => {
    const isCurrent = ({ document, revision }: Revision): boolean =>
      corpus.documents.get(document)?.revision === revision;
    return likelyRevisions(corpus, query, corpus.journal.head, isCurrent).map((found) => ({
      url: found.url,
      revision: found.revision,
      held: found.held,
      source: () => storedSource(corpus, found.revision),
      text: () => storedText(corpus, found),
    }));
  };
}

/** Those that seem to hold the most seeds, and of these the newest. */
export function likelyRevisions(
  { signatures, journal }: Corpus,
  { seeds, quorum, limit }: PageQuery,
  through: number,
  accepts: (revision: Revision) => boolean = () => true,
): LikelyRevision[] {
  const hits = signatures.find(seeds.map(probesOf), quorum, { after: 0, through });
  const found: LikelyRevision[] = [];
  for (const hit of hits.sort((a, b) => b.held - a.held || b.revision - a.revision)) {
    const revision = journal.get(hit.revision);
    if (revision && accepts(revision) && found.push({ ...revision, held: hit.held }) === limit) break;
  }
  return found;
}

export function storedSource({ documents }: Corpus, revision: number): Source {
  return documents.packedSourceOf(revision) ?? "";
}

export function storedText({ documents }: Corpus, { revision, language }: Revision): PageText {
  return { text: documents.textOf(revision), language };
}
