import { isDeepStrictEqual } from "node:util";
import type { EventData } from "../core/event.js";
import { excerptOf, shorten } from "../core/text.js";
import { type Clock, DAY, optionalIsoTime } from "../core/time.js";
import type { Transaction } from "../store/transaction.js";
import type { AnalysedDocument } from "../text/analyse.js";
import { isMadeAt } from "../text/credits.js";
import { formatOf } from "../text/extract/media-type.js";
import { isSameSource } from "../text/packed-source.js";
import type { Corpus, FullRevision } from "./corpus.js";
import type { StoredDocument } from "./document-store.js";
import { type Candidate, haveOneHeadline, identify, isOtherForm } from "./identity.js";
import type { Backlog, Revision } from "./journal.js";
import type { DocumentOutcome } from "./outcome.js";
import { hasSameValues, readsAlike } from "./same-values.js";

const MAX_TITLE_LENGTH = 500;

/** What the topics and the ontology make of a document. */
export interface Classification {
  /** To the topic that it suits best. */
  relevance: number;
  topics: string[];
  labels: string[];
}

export interface Recorder {
  corpus: Corpus;
  clock: Clock;
  classify(revision: FullRevision): Classification;
  /** Whether a living list would find other names in this packed source than in the stored one. */
  changesAList(stored: StoredDocument, source: Uint8Array): boolean;
}

/** How a document came to us. */
export interface Sighting extends Pick<Candidate, "addresses" | "feed"> {
  time: number;
  /** As its row or feed entry gives it, which counts for more than what the page says. */
  published?: number;
  /** Unset leaves a known document's tags as they are. */
  tags?: string[];
  backlog?: Backlog;
  /** `watch` has just fetched the page itself. */
  isWatched?: boolean;
  /** What is stored has turned out to be a wall, so even a summary is better. */
  replacesWall?: boolean;
  row?: Revision["row"];
  /** Whether it only repeats a part of this document's past. */
  isPassed?(known: StoredDocument): boolean;
  /** How it was found, as a sentence. */
  reason: string;
}

export interface DocumentAdded extends EventData {
  language: string;
  published?: string;
  /** The address of the earlier document with the same text, unless that is a reprint of this one. */
  copyOf?: string;
  /** Its source held it already at first sight. */
  backlog: boolean;
}

/** Stores a document, or a new revision or address of a known one, with its postings and its event. */
export function recordDocument(
  tx: Transaction,
  deps: Recorder,
  analysed: AnalysedDocument,
  sighting: Sighting,
): DocumentOutcome {
  const { corpus } = deps;
  const { addresses, feed } = sighting;
  const { canonical, fingerprints } = analysed;
  corpus.clock.observe(tx, sighting.time);

  const readsLike = ({ revision }: StoredDocument): boolean => {
    const stored = corpus.journal.get(revision);
    return stored !== undefined && readsAlike(corpus.documents, stored, analysed);
  };
  const sharesHeadline = ({ revision }: StoredDocument): boolean =>
    haveOneHeadline(corpus.journal.get(revision)?.title ?? "", shorten(analysed.title, MAX_TITLE_LENGTH));
  const candidate = { addresses, feed, canonical, body: fingerprints.body, readsLike, sharesHeadline };
  const known = identify(corpus.documents, candidate);
  const previous = known && corpus.journal.get(known.revision);
  const isUnchanged =
    known &&
    previous &&
    (isOtherForm(known, candidate) ||
      sighting.isPassed?.(known) ||
      bringsNothingNew(deps, known, previous, analysed, sighting));
  // What retention has removed is no news when it comes back.
  const isRestored = !known && addresses.some((url) => corpus.documents.wasRemoved(url));
  const seen: Sighting = isRestored ? { ...sighting, backlog: "listed" } : sighting;
  const document = isUnchanged ? known : storeRevision(tx, corpus, analysed, seen, known, previous, isRestored);
  corpus.documents.addAliases(tx, document, addresses);

  const current = corpus.current(document);
  const { relevance, topics, labels } = deps.classify(current);
  if (!known && !isRestored) announce(tx, corpus, current, sighting, { topics, labels });

  const kind = isUnchanged ? "unchanged" : known ? "revised" : "added";
  corpus.counters.add(tx, "documents", kind);
  if (analysed.hasMoreLinks) corpus.counters.add(tx, "skipped", "links-over-limit");
  return { kind, url: addresses[0], document: document.id, title: analysed.title, relevance, topics };
}

function bringsNothingNew(
  { corpus: { documents }, changesAList }: Recorder,
  known: StoredDocument,
  current: Revision,
  found: AnalysedDocument,
  seen: Sighting,
): boolean {
  if (found.isStandIn && !current.standIn) return !seen.replacesWall;
  if (!isDeepStrictEqual(found.focus, current.focus)) return false;
  const hasSameTags = seen.tags === undefined || seen.tags.toSorted().join() === current.tags.toSorted().join();
  if (!hasSameTags) return false;
  if (known.fingerprints.content !== found.fingerprints.content) return isOnlyReadAnew(documents, current, found);
  return hasSameValues(documents, current, found) && !changesAList(known, found.packedSource);
}

/** A later release may find another title or text in the very same page. Nothing has happened, so nothing may be told. */
function isOnlyReadAnew(documents: Corpus["documents"], current: Revision, found: AnalysedDocument): boolean {
  if (found.isTitleGiven || current.standIn || current.mediaType !== found.mediaType) return false;
  const stored = formatOf(found.mediaType) === "html" ? documents.packedSourceOf(current.revision) : undefined;
  return stored !== undefined && isSameSource(stored, found.packedSource);
}

function storeRevision(
  tx: Transaction,
  corpus: Corpus,
  analysed: AnalysedDocument,
  sighting: Sighting,
  known: StoredDocument | undefined,
  previous: Revision | undefined,
  isRestored: boolean,
): StoredDocument {
  const { journal, documents, index, signatures, clock } = corpus;
  const { fingerprints, canonical, language, text } = analysed;
  const revision = journal.head + 1;
  const first = {
    id: revision,
    url: sighting.addresses[0],
    aliases: [],
    feed: sighting.feed?.url,
    ...(isRestored && { isRestored }),
  };
  const document: StoredDocument = { ...(known ?? first), revision, fingerprints, canonical };
  const original = fingerprints.body === undefined ? undefined : documents.originalOf(fingerprints.body);

  documents.putRevision(tx, document, analysed.packedSource);
  if (previous) index.retire(tx, previous.revision);
  const terms = index.add(tx, revision, analysed.terms, language);
  signatures.add(tx, revision, analysed.signature);
  const entry: Revision = {
    revision,
    document: document.id,
    previous: previous?.revision,
    url: document.url,
    title: shorten(analysed.title, MAX_TITLE_LENGTH),
    language,
    mediaType: analysed.mediaType,
    time: sighting.time,
    age: clock.age,
    published: previous?.published ?? sighting.published ?? unlessToCome(analysed.published, sighting.time),
    tags: sighting.tags ?? previous?.tags ?? [],
    words: analysed.terms.words,
    copyOf: original === document.id ? undefined : original,
    backlog: sighting.backlog,
    standIn: analysed.isStandIn,
    ...(sighting.isWatched && { isWatched: true }),
    ...(sighting.row && { row: sighting.row }),
    ...(analysed.said && { said: analysed.said }),
    ...(analysed.focus && { focus: analysed.focus }),
    ...(analysed.unmatched && { unmatched: analysed.unmatched }),
  };
  journal.append(tx, entry);
  corpus.remember(entry, text, terms);
  return document;
}

/** A day that is still to come is that of an event or a deadline. One day is left for time zones. */
function unlessToCome(published: number | undefined, now: number): number | undefined {
  return published !== undefined && published > now + DAY ? undefined : published;
}

function announce(
  tx: Transaction,
  { events, documents }: Corpus,
  { url, title, text, language, published, copyOf }: FullRevision,
  { time, reason, backlog }: Sighting,
  { topics, labels }: Pick<EventData, "topics" | "labels">,
): void {
  const twin = copyOf === undefined ? undefined : documents.get(copyOf);
  events.append<DocumentAdded>(tx, {
    type: "document.added",
    subject: url,
    time,
    data: {
      reason,
      url,
      title,
      excerpt: excerptOf(text),
      topics,
      labels,
      language,
      published: optionalIsoTime(published),
      copyOf: twin && !isMadeAt(url, twin.url, text) ? twin.url : undefined,
      backlog: backlog !== undefined,
    },
  });
}
