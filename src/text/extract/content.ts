import type { Extraction } from "../document.js";

/** What the reader of one format finds. The rest of an extraction is the same for all formats. */
export interface Content
  extends Pick<Extraction, "title" | "text" | "links" | "hasMoreLinks" | "published" | "canonical" | "unmatched"> {
  feeds?: string[];
  /** The language tag that the document gives itself. */
  declaredLanguage?: string;
}

/** A binary format has no characters of its own to serve as the `source`, so its reader gives that too. */
export type BinaryContent = Content & Pick<Extraction, "source">;

/** Any white space but a lone plain space, which is by far the commonest and needs no work. */
const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;

export function oneLine(text: string): string {
  return text.replace(UNTIDY_SPACE, " ").trim();
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
