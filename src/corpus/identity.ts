import { comparableUrl, siteOf } from "../core/url.js";
import type { DocumentStore, StoredDocument } from "./document-store.js";

export interface Candidate {
  /** Where it was asked for first, and where the redirects ended last. */
  addresses: [string, ...string[]];
  body?: string;
  canonical?: string;
  /** Whether that document has its text, if both are read by today's rules. */
  readsLike?(document: StoredDocument): boolean;
  feed?: {
    url: string;
    /** Whether the feed lists that document beside this one. */
    alsoLists(document: StoredDocument): boolean;
  };
}

/** The stored document that the candidate is, under this address or another. Undefined if it is new. */
export function identify(documents: DocumentStore, candidate: Candidate): StoredDocument | undefined {
  for (const url of candidate.addresses.toReversed()) {
    const known = documents.find(url);
    if (known) return known;
  }
  if (candidate.body === undefined) return undefined;
  const twins = documents.twinsOf(candidate.body, candidate.addresses[0]);
  return (
    twins.find((twin) => sharesCanonical(twin, candidate)) ??
    replacedEntry(twins, candidate) ??
    readOtherwise(documents, candidate)
  );
}

/** An earlier release may have found another text in the same page, which then has no twin. */
function readOtherwise(
  documents: DocumentStore,
  { addresses, canonical, readsLike }: Candidate,
): StoredDocument | undefined {
  const named = canonical && siteOf(canonical) === siteOf(addresses[0]) ? documents.find(canonical) : undefined;
  return named && readsLike?.(named) ? named : undefined;
}

function sharesCanonical(twin: StoredDocument, { addresses, canonical }: Candidate): boolean {
  const namesOf = (urls: string[], claimed: string | undefined): string[] =>
    [...urls, ...(claimed && siteOf(claimed) === siteOf(twin.url) ? [claimed] : [])].map(comparableUrl);
  const names = namesOf([twin.url, ...twin.aliases], twin.canonical);
  return namesOf(addresses, canonical).some((name) => names.includes(name));
}

/**
 * An edited headline gives an entry a new guid and slug: the old link leaves the feed and the same text arrives under
 * a new one. A text that several documents share is a paywall notice or the like, and proves nothing.
 */
function replacedEntry([twin, ...others]: StoredDocument[], { feed }: Candidate): StoredDocument | undefined {
  if (!twin || !feed || others.length > 0) return undefined;
  return twin.feed === feed.url && !feed.alsoLists(twin) ? twin : undefined;
}
