import { digest } from "../core/hash.js";
import { comparableUrl, siteOf } from "../core/url.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import type { Fingerprints } from "../text/fingerprints.js";
import { partsOf, unpackSource } from "../text/packed-source.js";
import { Sources } from "./contents/sources.js";
import { Texts } from "./contents/texts.js";

/** A sign-in page can be the end of a million redirects. Further addresses still find it, but are not listed. */
const MAX_LISTED_ALIASES = 100;
const MAX_TWINS = 16;

/** What stays the same through a document's revisions, and which of them is current. */
export interface StoredDocument {
  id: number;
  /** The first address that it was seen at. */
  url: string;
  aliases: string[];
  revision: number;
  /** The current revision's. */
  fingerprints: Fingerprints;
  canonical?: string;
  /** The feed that listed it. */
  feed?: string;
  /** Retention had removed a document at this address, so it was not announced a second time. */
  isRestored?: true;
}

export function addressKey(url: string): string {
  return digest(comparableUrl(url));
}

/** Documents by id, by address and by text, with each revision's text and source. */
export class DocumentStore {
  readonly #documents: Table<number, StoredDocument>;
  /** A removed document's addresses stay, as all that is remembered of it. */
  readonly #addresses: Table<string, number>;
  readonly #originals: Table<string, number>;
  readonly #twins: Table<[body: string, site: string, id: number], true>;
  /** By superseded revision. The current one's is among the document's fingerprints. */
  readonly #formerBodies: Table<number, string>;
  readonly #texts: Texts;
  readonly #sources: Sources;

  constructor(database: Database) {
    this.#documents = database.table("documents");
    this.#addresses = database.table("addresses");
    this.#originals = database.table("originals");
    this.#twins = database.table("twins");
    this.#formerBodies = database.table("former-bodies");
    this.#texts = new Texts(database);
    this.#sources = new Sources(database, this.#texts);
  }

  get size(): number {
    return this.#documents.size;
  }

  get(id: number): StoredDocument | undefined {
    return this.#documents.get(id);
  }

  has(id: number): boolean {
    return this.#documents.has(id);
  }

  /** Whether the address is that of a document that retention has removed. */
  wasRemoved(url: string): boolean {
    const id = this.#addresses.get(addressKey(url));
    return id !== undefined && !this.has(id);
  }

  /** By any address that it goes by. */
  find(url: string): StoredDocument | undefined {
    const id = this.#addresses.get(addressKey(url));
    return id === undefined ? undefined : this.get(id);
  }

  /** Oldest first. The caller may wait between documents. */
  *all(): Generator<StoredDocument> {
    for (const { value } of this.#documents.scan()) yield value;
  }

  textOf(revision: number): string {
    return this.#texts.get(revision);
  }

  /** The whole document as characters, mark-up included. */
  sourceOf(revision: number): string {
    const packed = this.packedSourceOf(revision);
    return packed ? unpackSource(packed) : "";
  }

  /** The source still compressed, to be handed to a worker. */
  packedSourceOf(revision: number): Uint8Array | undefined {
    return this.#sources.get(revision);
  }

  /** What a page at this address is best packed with. */
  dictionaryFor(url: string): Uint8Array | undefined {
    return this.#sources.dictionaryFor(url);
  }

  /** The first document that had this text. */
  originalOf(body: string): number | undefined {
    return this.#originals.get(body);
  }

  /** The newest documents on the site of `url` that have, or once had, this text. */
  twinsOf(body: string, url: string): StoredDocument[] {
    const keys = this.#twins.keys({ prefix: [body, digest(siteOf(url))], reverse: true, limit: MAX_TWINS });
    return [...keys].flatMap(([, , id]) => this.get(id) ?? []);
  }

  /** Stores the document with its current revision's source, and the text that this was packed with. */
  putRevision(tx: Transaction, document: StoredDocument, packedSource: Uint8Array): void {
    const { id, url, revision, fingerprints } = document;
    const former = id === revision ? undefined : this.get(id);
    if (former?.fingerprints.body) this.#formerBodies.put(tx, former.revision, former.fingerprints.body);
    this.#documents.put(tx, id, document);
    this.#addresses.put(tx, addressKey(url), id);
    const parts = partsOf(packedSource);
    this.#texts.add(tx, revision, parts.text);
    this.#sources.add(tx, revision, url, parts);
    if (fingerprints.body === undefined) return;
    if (!this.#originals.has(fingerprints.body)) this.#originals.put(tx, fingerprints.body, id);
    this.#twins.put(tx, [fingerprints.body, digest(siteOf(url)), id], true);
  }

  /** Adds the addresses that no other document goes by. */
  addAliases(tx: Transaction, document: StoredDocument, urls: string[]): StoredDocument {
    const aliases = [...document.aliases];
    for (const url of urls) {
      if (url === document.url || aliases.includes(url)) continue;
      const key = addressKey(url);
      const owner = this.#addresses.get(key) ?? document.id;
      if (owner !== document.id && this.has(owner)) continue;
      this.#addresses.put(tx, key, document.id);
      if (aliases.length < MAX_LISTED_ALIASES) aliases.push(url);
    }
    if (aliases.length === document.aliases.length) return document;
    const updated = { ...document, aliases };
    this.#documents.put(tx, document.id, updated);
    return updated;
  }

  /** Frees one revision's content. The document goes with its current revision, which must be the last to go. */
  removeRevision(
    tx: Transaction,
    { id, url, revision: current, fingerprints }: StoredDocument,
    revision: number,
  ): void {
    const body = revision === current ? fingerprints.body : this.#formerBodies.get(revision);
    for (const table of [this.#texts, this.#sources, this.#formerBodies]) table.remove(tx, revision);
    if (revision === current) this.#documents.remove(tx, id);
    if (body === undefined || (revision !== current && body === fingerprints.body)) return;
    this.#twins.remove(tx, [body, digest(siteOf(url)), id]);
    if (this.originalOf(body) !== id) return;
    const heir = this.#twins.first({ prefix: [body] })?.key[2];
    if (heir === undefined) this.#originals.remove(tx, body);
    else this.#originals.put(tx, body, heir);
  }

  /** One sentence for each row that has outlived its document or revision, or is miscounted. */
  *strayRows(hasRevision: (revision: number) => boolean): Generator<string> {
    yield* this.#texts.verify();
    yield* this.#sources.verify();
    const contents = {
      text: this.#texts.revisions(),
      source: this.#sources.revisions(),
      fingerprint: this.#formerBodies.keys(),
    };
    for (const [name, revisions] of Object.entries(contents)) {
      for (const revision of revisions) {
        if (!hasRevision(revision)) yield `There is a ${name} for revision ${revision}, which the journal lacks.`;
      }
    }
    for (const { value: id } of this.#originals.entries()) {
      if (!this.has(id)) yield `Document ${id} is the original of a text, but is not stored.`;
    }
    for (const [, , id] of this.#twins.keys()) {
      if (!this.has(id)) yield `Document ${id} is listed under its text, but is not stored.`;
    }
  }
}
