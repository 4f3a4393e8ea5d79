import { InputError, messageOf } from "../core/errors.js";
import { compareWithEntry, type Hindrance, type StandIn, type Suspicion } from "./compare-with-entry.js";
import type { Extraction, RawDocument } from "./document.js";
import { encodingOf } from "./extract/decode.js";
import { extractDocument } from "./extract/extract.js";
import { formatOf, isTextFormat } from "./extract/media-type.js";
import { type Fingerprints, fingerprintsOf } from "./fingerprints.js";
import type { Listing } from "./listings/listing.js";
import { mayBeListing } from "./listings/sniff.js";
import { type Signature, signatureOf } from "./lists/signature.js";
import { type PackedLinks, packLinks } from "./packed-links.js";
import { packSource } from "./packed-source.js";
import type { DocumentSettings } from "./settings.js";
import { analyseText } from "./terms/analyse-text.js";
import { type PackedTerms, packTerms } from "./terms/packed-terms.js";
import type { AnalysisOptions } from "./terms/term.js";

/** A body to read, with what its row or feed entry says of it. */
export interface Readable {
  raw: RawDocument;
  /** Takes the place of the title that the body gives. */
  title?: string;
}

export interface AnalysisTask {
  /** Unset where the page could not be had at all. */
  content?: Readable;
  /** What its feed entry says. It stands in for content that is missing, unreadable or a wall. */
  standIn?: Readable;
  /** The content came from the web: it may be a feed or sitemap, and its links matter. */
  isCrawled: boolean;
  /** The user named it as a source, so plain text may be a list of addresses. */
  isSource?: boolean;
  /** What the pages of the content's site have in common, for packing its source. */
  dictionary?: Uint8Array;
}

export interface AnalysisSettings {
  documents: DocumentSettings;
  terms: AnalysisOptions;
  maxBytes: number;
}

export interface AnalysedDocument extends Omit<Extraction, "links" | "source"> {
  kind: "document";
  isStandIn: boolean;
  /** The title is that of its row, and not read from the source. */
  isTitleGiven?: boolean;
  /** The page has been compared with its feed entry. */
  isCompared?: boolean;
  /** Why the entry stands in for a page that arrived. */
  hindrance?: Hindrance;
  /** What the page's feed entry says and the page does not. Its words are among the terms. */
  said?: string;
  /** Set where the page may be a wall, with what is then to stand in for it. */
  ifWall?: Pick<Suspicion, "shape" | "pictures" | "hindrance"> & { entry: AnalysedDocument };
  terms: PackedTerms;
  links: PackedLinks;
  fingerprints: Fingerprints;
  packedSource: Uint8Array;
  signature: Signature;
}

export interface Unreadable {
  kind: "unreadable";
  reason: string;
  message: string;
}

export type Analysis = AnalysedDocument | { kind: "listing"; listing: Listing } | Unreadable;

/** All the CPU work that one body needs before its commit. Pure, so it can run on any thread. It never rejects. */
export async function analyse(task: AnalysisTask, settings: AnalysisSettings): Promise<Analysis> {
  const { content, standIn } = task;
  const page = content && (await read(content, task, settings));
  const entry = standIn && (await read(standIn, { isCrawled: false }, settings));
  try {
    if (entry?.kind === "read")
      return page?.kind === "read" ? analyseEntry(page, entry, settings) : standInFor(page, entry, settings);
    if (page?.kind === "read") return analyseDocument(page, settings);
    return page ?? entry ?? { kind: "unreadable", reason: "empty", message: "there is nothing to read" };
  } catch (error) {
    return unreadable(error);
  }
}

/** `analyse` on a thread. A page that crashes its thread is an unreadable one, for which its entry stands in. */
export async function analyseOnThread(
  task: AnalysisTask,
  run: (task: AnalysisTask) => Promise<Analysis>,
): Promise<Analysis> {
  try {
    return await run(task);
  } catch (error) {
    const crash = unreadable(error);
    const entry = task.content && task.standIn && (await run({ ...task, content: undefined }).catch(unreadable));
    return entry?.kind === "document" ? { ...entry, hindrance: crash } : crash;
  }
}

export function unreadable(error: unknown): Unreadable {
  return {
    kind: "unreadable",
    reason: error instanceof InputError ? error.code : "internal",
    message: messageOf(error),
  };
}

/** A body as text, before its words are counted. */
interface Read {
  kind: "read";
  raw: RawDocument;
  extraction: Extraction & Pick<AnalysedDocument, "isTitleGiven">;
  dictionary?: Uint8Array;
  isCrawled: boolean;
}

async function read(
  { raw, title }: Readable,
  { isCrawled, isSource, dictionary }: AnalysisTask,
  settings: AnalysisSettings,
): Promise<Read | Exclude<Analysis, AnalysedDocument>> {
  try {
    if (isCrawled && mayBeListing(raw, isSource)) {
      const { readListing } = await import("./listings/read-listing.js");
      const listing = readListing(raw, { maxBytes: settings.maxBytes, isSource });
      if (listing) return { kind: "listing", listing };
    }
    const found = await extractDocument(raw, settings.documents);
    return {
      kind: "read",
      raw,
      extraction: title ? { ...found, title, isTitleGiven: true } : found,
      isCrawled,
      dictionary,
    };
  } catch (error) {
    return unreadable(error);
  }
}

function analyseEntry(page: Read, entry: Read, settings: AnalysisSettings): AnalysedDocument {
  const { standIn, suspicion, extra } = compareWithEntry(
    page.extraction,
    entry.extraction,
    entry.raw.url,
    page.raw.url,
  );
  const entryWith = ({ text, hindrance }: StandIn): AnalysedDocument => ({
    ...standInFor(undefined, { ...entry, extraction: { ...entry.extraction, text } }, settings),
    hindrance,
  });
  const ifWall = suspicion && { ...suspicion, entry: entryWith(suspicion) };
  return { ...(standIn ? entryWith(standIn) : analyseDocument(page, settings, extra)), isCompared: true, ifWall };
}

function standInFor(
  page: Exclude<Analysis, AnalysedDocument> | undefined,
  entry: Read,
  settings: AnalysisSettings,
): AnalysedDocument {
  const hindrance = page?.kind === "listing" ? notAPage(page.listing) : page;
  return { ...analyseDocument(entry, settings), isStandIn: true, hindrance };
}

export function notAPage({ kind }: Listing): Hindrance {
  return { reason: "not-a-page", message: `it is a ${kind}, not a page` };
}

function analyseDocument(
  { raw, extraction, isCrawled, dictionary }: Read,
  settings: AnalysisSettings,
  said?: string,
): AnalysedDocument {
  const { source, links, ...document } = extraction;
  const { title, text, language, mediaType } = document;
  return {
    ...document,
    kind: "document",
    isStandIn: false,
    said,
    terms: packTerms(analyseText({ title, text: said ? `${text}\n\n${said}` : text }, language, settings.terms), text),
    links: packLinks(links, language, isCrawled),
    fingerprints: fingerprintsOf(title, text),
    packedSource: packSource(isSourceInUtf8(raw, mediaType) ? raw.body : source, { text, dictionary }),
    signature: signatureOf(source),
  };
}

/** Encoding a source again costs half as much as compressing it, and most bodies are in UTF-8 already. */
function isSourceInUtf8({ body, type }: RawDocument, mediaType: string): boolean {
  return typeof body !== "string" && isTextFormat(formatOf(mediaType)) && encodingOf(body, type) === "UTF-8";
}
