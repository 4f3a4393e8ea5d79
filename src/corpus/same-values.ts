import { isDeepStrictEqual } from "node:util";
import type { AnalysedDocument } from "../text/analyse.js";
import { isSameSource, sourceBytesOf } from "../text/packed-source.js";
import { hasStructure, readValues } from "../text/values/read-values.js";
import type { DocumentStore } from "./document-store.js";
import type { Revision } from "./journal.js";

const WORDS_SAMPLED = 16;
const MOST_WORDS_SPLIT = 3;

/** Two versions with one text may still differ in what people watch: a button, a link's target, a price for machines. */
export function hasSameValues(documents: DocumentStore, current: Revision, found: AnalysedDocument): boolean {
  if (!canCompare(current, found)) return true;
  const packedSource = documents.packedSourceOf(current.revision);
  if (!packedSource || isSameSource(packedSource, found.packedSource)) return true;
  const page = { ...found, url: current.url };
  return isDeepStrictEqual(
    readValues({ ...page, packedSource }, found.focus).values,
    readValues(page, found.focus).values,
  );
}

/** Whether a stored version is the page that was found, if both are read by today's rules. */
export function readsAlike(documents: DocumentStore, stored: Revision, found: AnalysedDocument): boolean {
  if (!canCompare(stored, found)) return false;
  const packedSource = documents.packedSourceOf(stored.revision);
  // Some sites name one canonical address on every page, and to read two sources takes longer than all else that storing does.
  if (packedSource && lacksWordsOf(found.text, sourceBytesOf(packedSource))) return false;
  return hasSameValues(documents, stored, found);
}

/** Only plain letters, which a source writes as the text does. Mark-up may still split a few words. */
function lacksWordsOf(text: string, source: Buffer): boolean {
  const words = text.match(/\b[a-z]{6,}\b/g) ?? [];
  const step = Math.ceil(words.length / WORDS_SAMPLED);
  let missing = 0;
  return words.some((word, at) => at % step === 0 && !source.includes(word) && ++missing > MOST_WORDS_SPLIT);
}

/** Whether both are read from a source of one kind. */
function canCompare(current: Revision, found: AnalysedDocument): boolean {
  return !current.standIn && current.mediaType === found.mediaType && hasStructure(found);
}
