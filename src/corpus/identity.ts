import { comparableUrl, isFrontPage, siteOf } from "../core/url.js";
import type { DocumentStore, StoredDocument } from "./document-store.js";

export interface Candidate {
  /** Where it was asked for first, and where the redirects ended last. */
  addresses: [string, ...string[]];
  body?: string;
  canonical?: string;
  /** Whether that document has its text, if both are read by today's rules. */
  readsLike?(document: StoredDocument): boolean;
  /** Whether one of the two headlines holds the other, as "Print: Otters return" does. */
  sharesHeadline?(document: StoredDocument): boolean;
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
  { addresses, canonical, readsLike, sharesHeadline }: Candidate,
): StoredDocument | undefined {
  const [claim] = claimOf(canonical, addresses[0]);
  if (claim === undefined) return undefined;
  const named = documents.find(claim);
  if (!named || (isFrontPage(claim) && !sharesHeadline?.(named))) return undefined;
  return readsLike?.(named) ? named : undefined;
}

/**
 * Some sites name their front page on every page, and notices often differ only in their headlines. So a canonical link
 * that leads to neither page, or to the front page, counts only with the headline.
 */
function sharesCanonical(twin: StoredDocument, { addresses, canonical, sharesHeadline }: Candidate): boolean {
  const [own, twins] = [claimOf(canonical, twin.url), claimOf(twin.canonical, twin.url)];
  const direct = [
    ...own.filter((claim) => isAmong(claim, [twin.url, ...twin.aliases])),
    ...twins.filter((claim) => isAmong(claim, addresses)),
  ];
  if (direct.some((claim) => !isFrontPage(claim))) return true;
  return (direct.length > 0 || own.some((claim) => isAmong(claim, twins))) && (sharesHeadline?.(twin) ?? false);
}

/** Whether the candidate only shows a document's text in another form, such as for print. That is no edit of it. */
export function isOtherForm(known: StoredDocument, { addresses, body, canonical, feed }: Candidate): boolean {
  if (feed || body === undefined || body !== known.fingerprints.body || isAmong(known.url, addresses)) return false;
  const namesAnother = claimOf(canonical, known.url).some((claim) => !isAmong(claim, addresses));
  return namesAnother || claimOf(known.canonical, known.url).some((claim) => isAmong(claim, addresses));
}

/** A canonical link counts only within the site. */
function claimOf(canonical: string | undefined, url: string): [] | [string] {
  return canonical && siteOf(canonical) === siteOf(url) ? [canonical] : [];
}

function isAmong(url: string, addresses: string[]): boolean {
  return addresses.map(comparableUrl).includes(comparableUrl(url));
}

export function haveOneHeadline(one: string, other: string): boolean {
  const wordsOf = (title: string): string[] => title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const [shorter = [], longer = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return ` ${longer.join(" ")} `.includes(` ${shorter.join(" ")} `);
}

/**
 * An edited headline gives an entry a new guid and slug: the old link leaves the feed and the same text arrives under
 * a new one. A text that several documents share is a paywall notice or the like, and proves nothing.
 */
function replacedEntry([twin, ...others]: StoredDocument[], { feed }: Candidate): StoredDocument | undefined {
  if (!twin || !feed || others.length > 0) return undefined;
  return twin.feed === feed.url && !feed.alsoLists(twin) ? twin : undefined;
}
