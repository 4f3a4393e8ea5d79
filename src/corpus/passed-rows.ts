import type { InputDocument } from "../text/files/input-item.js";
import { isSameSource } from "../text/packed-source.js";
import type { Corpus } from "./corpus.js";
import type { StoredDocument } from "./document-store.js";
import type { Revision } from "./journal.js";

const MOST_VERSIONS_SEARCHED = 1000;

/**
 * Whether the document has been through this row already and has moved on, as when a file is ingested twice.
 * Stored again, the row would be told as an edit back to the old text.
 */
export function isPassed(
  { journal, documents }: Corpus,
  known: StoredDocument,
  { date, file, isConversion }: InputDocument,
  source: Uint8Array,
): boolean {
  const isFormerWithSource = ({ revision }: Revision): boolean => {
    const stored = revision === known.revision ? undefined : documents.packedSourceOf(revision);
    return stored !== undefined && isSameSource(stored, source);
  };
  const since = date ?? file?.modified ?? Infinity;
  let version = journal.get(known.revision);
  let later: Revision | undefined;
  for (let searched = 0; version && searched < MOST_VERSIONS_SEARCHED; searched++) {
    if (isConversion && version.time === date && version.mediaType !== "text/plain") return true;
    const [stamp, row = 0] = version.row ?? [];
    if (file && stamp === file.stamp) return row > file.row || isFormerWithSource(version);
    // Versions of one date are in no known order, so the same text may well have come back.
    const heldAtDate = date !== undefined && version.time <= date && date < (later?.time ?? date);
    if (heldAtDate && isFormerWithSource(version)) return true;
    if (version.time < since) break;
    [later, version] = [version, version.previous === undefined ? undefined : journal.get(version.previous)];
  }
  return false;
}
