import type { Focus } from "./extract/focus.js";

/** A document as it arrived, from the web, a file or an input row. */
export interface RawDocument {
  url: string;
  /** A Content-Type value, with its charset if one was given. Empty when nothing was said. */
  type: string;
  /** A string has been decoded already, so any charset declared inside it is ignored. */
  body: Uint8Array | string;
  focus?: Focus;
}

export interface Link {
  /** Absolute, http(s), without a fragment. */
  url: string;
  anchor: string;
  /** The words just before and after the link. */
  context: string;
  /** False for menus, footers and the like. */
  inMainText: boolean;
}

/** What a reader would take from a document. */
export interface Extraction {
  title: string;
  /** The main text: one block a paragraph, with a blank line between blocks. */
  text: string;
  /** ISO 639-1, or "und". */
  language: string;
  published?: number;
  canonical?: string;
  /** One for each address, in page order, without those that the page asks robots not to follow. */
  links: Link[];
  /** There were more links than the limit. */
  hasMoreLinks?: boolean;
  /** The feeds that the page advertises. */
  feeds: string[];
  /** The media type that the document was read as, without parameters. */
  mediaType: string;
  /** The whole document as characters, mark-up included (for a PDF, its text): what wrappers are learned from. */
  source: string;
  /** The options that the text was read with. */
  focus?: Focus;
  /** Their selectors that matched nothing. */
  unmatched?: string[];
}
