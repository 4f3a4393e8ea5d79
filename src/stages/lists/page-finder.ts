import type { Item } from "../../text/lists/item.js";

/** A whole document, mark-up included: as characters, or packed as the store keeps it. */
export type Source = string | Uint8Array;

/** A page that may hold seeds. */
export interface Candidate {
  url: string;
  /** Its version in the store, if it is stored. */
  revision?: number;
  /** How many of the seeds it seems to hold. */
  held: number;
  /** Both are read only when asked for. */
  source(): Source;
  text(): PageText;
}

/** A page's main text. */
export interface PageText {
  text: string;
  language: string;
}

/** What there is to learn from on a page. */
export interface PageContent {
  source?: Source;
  prose?: PageText;
}

/** How many seeds a page must hold to be read. A wrapper of mark-up needs two, and a sentence one name. */
export function quorumOf(seeds: readonly Item[]): number {
  return typeof seeds[0] === "string" ? 1 : 2;
}

export interface PageQuery {
  seeds: readonly Item[];
  /** How many of the seeds a page must hold. */
  quorum: number;
  limit: number;
}

/** Gives the pages that seem to hold the seeds, those with the most first. A few may turn out not to. */
export type PageFinder = (query: PageQuery) => Candidate[] | Promise<Candidate[]>;
