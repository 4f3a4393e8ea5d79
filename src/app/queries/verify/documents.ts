import type { Corpus } from "../../../corpus/corpus.js";
import type { DocumentStore, StoredDocument } from "../../../corpus/document-store.js";
import type { Revision } from "../../../corpus/journal.js";
import { fingerprintsOf } from "../../../text/fingerprints.js";

export function* documentProblems(corpus: Corpus): Generator<string> {
  const { documents, journal, counters, index } = corpus;
  for (const document of documents.all()) {
    const { id, url, aliases, fingerprints } = document;
    for (const address of [url, ...aliases]) {
      if (documents.find(address)?.id !== id) yield `Document ${id} is not found at its address ${address}.`;
    }
    if (fingerprints.body !== undefined && documents.originalOf(fingerprints.body) === undefined)
      yield `A copy of ${url} would not be recognised.`;
    const current = journal.get(document.revision);
    if (current?.document !== id) yield `The journal lacks the current revision of ${url}.`;
    else if (!isIntact(document, current, documents)) yield `The text of ${url} is not the one that was stored.`;
  }
  yield* documents.strayRows((revision) => journal.has(revision));

  const expected = counters.get("documents", "added") - counters.get("removed", "documents");
  if (documents.size !== expected) yield `There are ${documents.size} documents, where there should be ${expected}.`;
  if (documents.size !== index.size) yield `There are ${documents.size} documents, and ${index.size} in the index.`;
}

/** The fingerprint was taken before a long title was shortened, or a missing one was taken from the feed. */
function isIntact({ fingerprints }: StoredDocument, { revision, title }: Revision, documents: DocumentStore): boolean {
  try {
    const text = documents.textOf(revision);
    const isAsRead = (heading: string): boolean => fingerprintsOf(heading, text).content === fingerprints.content;
    return isAsRead(title) || isAsRead("") || title.endsWith("…");
  } catch {
    return false;
  }
}

export function* journalProblems({ journal, documents, counters }: Corpus): Generator<string> {
  const { head } = journal;
  for (const { revision, document, url } of journal.all()) {
    const name = `Revision ${revision} of ${url}`;
    const current = documents.get(document)?.revision;
    if (revision > head) yield `${name} lies beyond the journal's head, ${head}.`;
    if (current === undefined) yield `${name} belongs to no stored document.`;
    else if (revision > current) yield `${name} is newer than the document's current one.`;
    try {
      if (documents.packedSourceOf(revision)) documents.sourceOf(revision);
      else yield `${name} has no source.`;
    } catch {
      yield `${name} has a source that cannot be unpacked.`;
    }
  }
  const expected = head - counters.get("removed", "documents") - counters.get("removed", "versions");
  if (journal.size !== expected) yield `The journal has ${journal.size} revisions, where it should have ${expected}.`;
  for (const [stage, position] of journal.positions()) {
    if (position > head) yield `The ${stage} stage is at revision ${position}, beyond the journal's head, ${head}.`;
  }
}
