import { digest } from "../../core/hash.js";
import type { Database } from "../../store/database.js";
import type { LongValues } from "../../store/long-values.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { ValueLog } from "../../store/value-log.js";
import { compress } from "../../text/compress.js";
import { joinParts, type SourceParts, sourceBytesOf } from "../../text/packed-source.js";
import { Dictionaries } from "./dictionaries.js";
import { learnDictionary } from "./learn-dictionary.js";
import type { Texts } from "./texts.js";

/** A source that is little more than its text has nothing to gain from a dictionary. */
const LEAST_MARKUP_BYTES = 512;
/** A dictionary is learned from the latest of a site's pages. A larger sample has more of its templates, and takes longer. */
const SAMPLE = { least: 4, most: 32, oneIn: 16 };
/** After how many pages a site gets a new dictionary: ever more seldom, but still after a redesign. */
const LEARNING = { at: [8, 64, 512], thenEvery: 2048 };
const NOTHING = new Uint8Array();

interface Site {
  /** Its pages so far, and those of them that are still stored. */
  seen: number;
  stored: number;
  /** Its last few revisions. */
  latest: number[];
  dictionary?: string;
}

/** Each revision's source, compressed against its text and against a dictionary that its site's pages have taught. */
export class Sources {
  readonly #rests: ValueLog;
  /** As format 1 stored them, each compressed by itself. */
  readonly #wholes: LongValues<number, Uint8Array>;
  /** For the revisions that count among a site's pages. */
  readonly #origins: Table<number, [site: string, dictionary?: string]>;
  readonly #sites: Table<string, Site>;
  readonly #dictionaries: Dictionaries;

  constructor(
    database: Database,
    private readonly texts: Texts,
  ) {
    this.#rests = database.valueLog("contents.sources");
    this.#wholes = database.longValues("raw-sources", "binary");
    this.#origins = database.table("contents.origins");
    this.#sites = database.table("contents.sites");
    this.#dictionaries = new Dictionaries(database);
  }

  /** Packed, with all that it takes to unpack it. */
  get(revision: number): Uint8Array | undefined {
    const rest = this.#rests.get(revision) ?? this.#wholes.get(revision);
    const dictionary = this.#dictionary(this.#origins.get(revision)?.[1]) ?? NOTHING;
    return rest && joinParts({ dictionary, text: this.texts.packedOf(revision), rest });
  }

  /** What a page at this address is best packed with. */
  dictionaryFor(url: string): Uint8Array | undefined {
    return this.#dictionary(this.#sites.get(siteKey(url))?.dictionary);
  }

  /** Call once the text is stored. */
  add(tx: Transaction, revision: number, url: string, { dictionary, rest }: SourceParts): void {
    this.#rests.append(tx, revision, rest);
    if (dictionary.length === 0 && rest.length < LEAST_MARKUP_BYTES) return;
    const key = siteKey(url);
    this.#origins.put(tx, revision, dictionary.length > 0 ? [key, this.#dictionaries.use(tx, dictionary)] : [key]);
    const site = this.#sites.get(key) ?? { seen: 0, stored: 0, latest: [] };
    site.seen++;
    site.stored++;
    site.latest = [...site.latest, revision].slice(-sampleSizeAt(site.seen));
    if (isTimeToLearn(site.seen)) this.#learn(tx, site);
    this.#sites.put(tx, key, site);
  }

  remove(tx: Transaction, revision: number): void {
    if (!this.#rests.remove(tx, revision)) this.#wholes.remove(tx, revision);
    const [key, dictionary] = this.#origins.get(revision) ?? [];
    if (key === undefined) return;
    this.#origins.remove(tx, revision);
    if (dictionary) this.#dictionaries.release(tx, dictionary);
    const site = this.#sites.get(key);
    if (site && site.stored > 1) {
      this.#sites.put(tx, key, { ...site, stored: site.stored - 1 });
      return;
    }
    this.#sites.remove(tx, key);
    if (site?.dictionary) this.#dictionaries.release(tx, site.dictionary);
  }

  revisions(): number[] {
    return [...new Set([...this.#wholes.keys(), ...this.#rests.keys(), ...this.#origins.keys()])];
  }

  *verify(): Generator<string> {
    if (this.#rests.surplusPages() !== 0) yield "The sources do not fill the pages that are kept for them.";
    const [origins, sites] = [this.#origins.values(), this.#sites.values()];
    const counted = sites.reduce((sum, { stored }) => sum + stored, 0);
    if (counted !== origins.length) yield `The sites count ${counted} sources, and have ${origins.length}.`;
    const uses = [...origins.map(([, dictionary]) => dictionary), ...sites.map(({ dictionary }) => dictionary)];
    yield* this.#dictionaries.verify(uses.filter((id) => id !== undefined));
  }

  #dictionary(id: string | undefined): Uint8Array | undefined {
    return id === undefined ? undefined : this.#dictionaries.get(id);
  }

  #learn(tx: Transaction, site: Site): void {
    const template = learnDictionary(site.latest.flatMap((revision) => this.#sample(revision) ?? []));
    if (template.length < LEAST_MARKUP_BYTES) return;
    const former = site.dictionary;
    site.dictionary = this.#dictionaries.use(tx, compress(template));
    if (former) this.#dictionaries.release(tx, former);
  }

  /** A damaged source is for `verify` to report. It must not keep the site's later pages out of the store. */
  #sample(revision: number): Buffer | undefined {
    try {
      const packed = this.get(revision);
      return packed && sourceBytesOf(packed);
    } catch {
      return undefined;
    }
  }
}

function isTimeToLearn(pages: number): boolean {
  return LEARNING.at.includes(pages) || pages % LEARNING.thenEvery === 0;
}

function sampleSizeAt(pages: number): number {
  return Math.min(SAMPLE.most, Math.max(SAMPLE.least, Math.floor(pages / SAMPLE.oneIn)));
}

/** By host, since the subdomains of a site seldom share a template. */
function siteKey(url: string): string {
  return digest(url.split("/", 3).join("/"));
}
