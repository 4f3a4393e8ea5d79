import { isDeepStrictEqual } from "node:util";
import type { AnalysedDocument } from "../text/analyse.js";
import { isSameSource } from "../text/packed-source.js";
import { hasStructure, readValues } from "../text/values/read-values.js";
import type { DocumentStore } from "./document-store.js";
import type { Revision } from "./journal.js";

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

/** Whether both are read from a source of one kind. */
export function canCompare(current: Revision, found: AnalysedDocument): boolean {
  return !current.standIn && current.mediaType === found.mediaType && hasStructure(found);
}
