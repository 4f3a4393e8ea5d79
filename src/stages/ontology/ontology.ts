import { isDeepStrictEqual } from "node:util";
import { digest } from "../../core/hash.js";
import type { TermIndex } from "../../corpus/index/term-index.js";
import type { Revision } from "../../corpus/journal.js";
import type { Database } from "../../store/database.js";
import type { Table } from "../../store/table.js";
import type { Transaction } from "../../store/transaction.js";
import type { WeightedTerm } from "../../text/terms/term.js";
import { Archive, type Dated, RetiredLabels } from "./archive.js";
import { type Facts, factsOf } from "./facts.js";
import { compareText, foldName, isTaught, type Label, labelFields, type Named, namedOf } from "./label.js";
import { Notices } from "./notices.js";
import { Reasoner } from "./reasoner.js";
import { Removals } from "./removals.js";
import { TagIndex } from "./tag-index.js";

/** A stored revision, or the weighted terms of one. */
type Classifiable = readonly WeightedTerm[] | (Pick<Revision, "revision" | "tags"> & { terms?: WeightedTerm[] });

/** The stored model. Items are classified when asked, so an old document's labels follow today's rules. */
export class Ontology {
  readonly tagged: TagIndex;
  readonly notices: Notices;
  readonly archive: Archive;
  readonly removals: Removals;
  readonly #blocked: Table<string, Named>;
  readonly #labels: Table<string, Label>;
  readonly #meta: Table<"ontology-version", number>;
  #labelled = new WeakMap<Classifiable, { version: number; labels: string[]; retired?: string[] }>();
  #loaded: { version: number; reasoner: Reasoner } | undefined;
  #retired: { version: number; labels: RetiredLabels } | undefined;

  constructor(
    database: Database,
    private readonly index: Pick<TermIndex, "termsOf">,
  ) {
    this.tagged = new TagIndex(database);
    this.notices = new Notices(database);
    this.archive = new Archive(database, this.notices);
    this.removals = new Removals(database);
    this.#blocked = database.table("ontology.blocked");
    this.#labels = database.table("ontology.labels");
    this.#meta = database.table("meta");
  }

  /** Rises with every change of the model: the key for whatever is cached from it. */
  get version(): number {
    return this.#meta.get("ontology-version") ?? 0;
  }

  /** The model as it is now, whichever process changed it last. What is returned never changes. */
  get current(): Reasoner {
    const { version } = this;
    if (this.#loaded?.version !== version) this.#loaded = { version, reasoner: new Reasoner(this.#labels.values()) };
    return this.#loaded.reasoner;
  }

  /** What the user never wants as a label, in order of name. */
  get blocked(): Named[] {
    return this.#blocked.values().sort((a, b) => compareText(a.name, b.name));
  }

  /** The same, with the labels that were merged into them. */
  get ruledOut(): Named[] {
    const merged = this.removals.all("blocked").flatMap(({ labels }) => labels.flatMap((label) => label.merged ?? []));
    return [...this.blocked, ...merged];
  }

  /** The labels that have retired, and have not come back or been blocked or merged since. */
  get retired(): RetiredLabels {
    const { version } = this;
    if (this.#retired?.version !== version) {
      const others = [...this.current.labels.flatMap((label) => [label, ...(label.merged ?? [])]), ...this.ruledOut];
      this.#retired = { version, labels: new RetiredLabels(this.archive.all(), others) };
    }
    return this.#retired.labels;
  }

  block(tx: Transaction, label: Named): void {
    this.#blocked.put(tx, digest(foldName(label.name)), namedOf(label));
    this.#advance(tx);
  }

  unblock(tx: Transaction, name: string): void {
    this.#blocked.remove(tx, digest(foldName(name)));
    this.#advance(tx);
  }

  /** Forgets the labels that retired before a time. */
  expire(tx: Transaction, before: number): void {
    if (this.archive.expire(tx, before)) this.#advance(tx);
  }

  /** The names of an item's labels, the broader ones included, in order of name. The array stays the same while they do. */
  labelsOf(item: Classifiable, facts?: Facts): string[] {
    const { version } = this;
    const known = this.#labelled.get(item);
    if (known?.version === version) return known.labels;
    const found = this.current.classify(facts ?? this.factsOf(item)).map((proof) => proof.label);
    const labels = known && isDeepStrictEqual(known.labels, found) ? known.labels : found;
    this.#labelled.set(item, { version, labels });
    return labels;
  }

  /** Those of them that the user's tags have taught. */
  taughtLabelsOf(item: Classifiable): string[] {
    const { current } = this;
    return current.hasTaught ? this.labelsOf(item).filter((name) => isTaught(current.get(name) as Label)) : [];
  }

  /** The labels of any of these items, for an event about them. */
  eventLabelsOf(items: Classifiable[]): ReturnType<typeof labelFields> {
    return labelFields([...new Set(items.flatMap((item) => this.labelsOf(item)))], this.current);
  }

  /** The names of the retired labels that keep a document, in order. */
  retiredLabelsOf(item: Classifiable & Dated): string[] {
    const { version, retired } = this;
    if (retired.all.length === 0) return [];
    const known = this.#labelled.get(item);
    if (known?.version === version && known.retired) return known.retired;
    // To read a document's terms costs more than to classify it, so it gets both kinds of labels at once.
    const facts = this.factsOf(item);
    const found = { version, labels: this.labelsOf(item, facts), retired: retired.keeping(item, facts) };
    this.#labelled.set(item, found);
    return found.retired;
  }

  factsOf(item: Classifiable): Facts {
    return "revision" in item ? factsOf(item.terms ?? this.index.termsOf(item.revision), item.tags) : factsOf(item);
  }

  /** Stores labels by name, and removes those that are undefined. */
  save(tx: Transaction, changed: ReadonlyMap<string, Label | undefined>): void {
    if (changed.size === 0) return;
    const labels = this.current.labels.filter(({ name }) => !changed.has(name));
    for (const [name, label] of changed) {
      if (label) labels.push(label);
      if (label) this.#labels.put(tx, digest(name), label);
      else this.#labels.remove(tx, digest(name));
    }
    this.#advance(tx);
    this.#loaded = { version: this.version, reasoner: new Reasoner(labels) };
  }

  #advance(tx: Transaction): void {
    // The version's number will be given to another model.
    tx.onRollback(() => {
      this.#loaded = undefined;
      this.#retired = undefined;
      this.#labelled = new WeakMap();
    });
    this.#meta.put(tx, "ontology-version", this.version + 1);
  }
}
