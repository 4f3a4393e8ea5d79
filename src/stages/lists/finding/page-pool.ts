import { UsageError } from "../../../core/errors.js";
import type { RawDocument } from "../../../text/document.js";
import { type ExtractionLimits, extractDocument } from "../../../text/extract/extract.js";
import { countHeld, probesOf, type Signature, signatureOf } from "../../../text/lists/signature.js";
import { packSource, unpackSource } from "../../../text/packed-source.js";
import type { Candidate, PageQuery, PageText } from "../page-finder.js";

/** Packed, which is about a fifth of the pages' size. */
const MAX_MEGABYTES = 512;

interface PooledPage {
  source: Uint8Array;
  text: Uint8Array;
  language: string;
  signature: Signature;
}

/** Pages that are held in memory for one expansion, without being stored. */
export class PagePool {
  readonly #pages = new Map<string, PooledPage>();
  #bytes = 0;

  constructor(private readonly limits: ExtractionLimits) {}

  /** Throws an `InputError` if the document cannot be read. A later version of an address replaces an earlier one. */
  async add(raw: RawDocument): Promise<void> {
    const { source, text, language } = await extractDocument(raw, this.limits);
    // A copy, since the packed bytes are a view of a far larger buffer.
    const packed = (characters: string): Uint8Array => new Uint8Array(packSource(characters));
    const page = { source: packed(source), text: packed(text), language, signature: signatureOf(source) };
    this.#bytes += page.source.length + page.text.length + page.signature.length;
    if (this.#bytes > MAX_MEGABYTES * 2 ** 20) {
      throw new UsageError(
        "too-many-pages",
        `the pages take over ${MAX_MEGABYTES} MB packed: ingest them, then expand`,
      );
    }
    this.#pages.set(raw.url, page);
  }

  /** Signatures know whole words only. Without `wholeWords`, pages that seem to lack the seeds come last but do come. */
  find({ seeds, quorum, limit }: PageQuery, wholeWords: boolean): Candidate[] {
    const probes = seeds.map(probesOf);
    return Array.from(this.#pages, ([url, { source, text, language, signature }]) => ({
      url,
      held: countHeld(signature, probes),
      source: (): Uint8Array => source,
      text: (): PageText => ({ text: unpackSource(text), language }),
    }))
      .filter(({ held }) => held >= quorum || !wholeWords)
      .sort((a, b) => b.held - a.held)
      .slice(0, limit);
  }
}
