import type { BriefStory } from "../../../briefs/brief.js";
import type { Part } from "../../../corpus/retention/part.js";
import type { Database } from "../../../store/database.js";
import type { LongValues } from "../../../store/long-values.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";

/** How many changes can be undone. What a change took away is kept until it is no longer among them. */
export const CHANGES_KEPT = 100;

export interface Collection {
  id: number;
  name: string;
  note?: string;
  updated: number;
  /** In the user's order. */
  items: number[];
}

export interface Item {
  id: number;
  kind: "document" | "story";
  saved: number;
  note?: string;
  /** The user's headline, in the place of the report's. */
  title?: string;
  /** Sentences that the user has taken out of the summary. */
  cut?: string[];
  /** A document's revision, or a story's documents. They tell whether something is saved already, and may be long gone. */
  parts: number[];
}

/** A copy that owes nothing to the corpus, so that no retention, edit or regrouping can change it. */
export interface Snapshot {
  story: BriefStory;
  /** In the order of the story's reports. Null for one whose text was not kept. */
  texts: (string | null)[];
}

/** What it takes to put a collection back as it was. */
export interface Change {
  collection: number;
  time: number;
  /** What was done, as a sentence. */
  description: string;
  /** Unset if the change made it. */
  before?: Collection;
  /** The item whose note or wording it changed, as that was. */
  item?: Item;
  added: number[];
  dropped: number[];
}

/** Collections, their items and the latest changes. */
export class CollectionStore implements Part {
  readonly #collections: LongValues<number, Collection>;
  readonly #items: LongValues<number, Item>;
  readonly #stories: LongValues<number, BriefStory>;
  readonly #texts: LongValues<number, Snapshot["texts"]>;
  readonly #changes: LongValues<number, Change>;
  readonly #meta: Table<"last-collection-id", number>;

  constructor(database: Database) {
    this.#collections = database.longValues("collections");
    this.#items = database.longValues("collections.items");
    this.#stories = database.longValues("collections.stories");
    this.#texts = database.longValues("collections.texts");
    this.#changes = database.longValues("collections.changes");
    this.#meta = database.table("meta");
  }

  all(): Collection[] {
    return [...this.#collections.keys()].flatMap((id) => this.get(id) ?? []);
  }

  get(id: number): Collection | undefined {
    return this.#collections.get(id);
  }

  itemsOf({ items }: Collection): Item[] {
    return items.flatMap((id) => this.#items.get(id) ?? []);
  }

  /** As the user has worded it. */
  storyOf({ id, title, cut = [] }: Item): BriefStory {
    const story = this.#stories.get(id) as BriefStory;
    return { ...story, title: title ?? story.title, summary: story.summary.filter(({ text }) => !cut.includes(text)) };
  }

  textsOf({ id }: Item): Snapshot["texts"] {
    return this.#texts.get(id) ?? [];
  }

  /** The latest first. */
  changes(): (Change & { id: number })[] {
    return [...this.#changes.keys()].reverse().map((id) => ({ ...(this.#changes.get(id) as Change), id }));
  }

  /** Collections, items and changes share one count, so no id is ever used again. */
  nextId(tx: Transaction): number {
    const id = (this.#meta.get("last-collection-id") ?? 0) + 1;
    this.#meta.put(tx, "last-collection-id", id);
    return id;
  }

  /** It must join a collection in the same transaction. */
  addItem(tx: Transaction, item: Item, { story, texts }: Snapshot): void {
    this.#items.put(tx, item.id, item);
    this.#stories.put(tx, item.id, story);
    this.#texts.put(tx, item.id, texts);
  }

  /** Puts `after` in the place of a collection, or deletes it, and gives the number by which that can be undone. */
  change(
    tx: Transaction,
    { collection, time, description }: Pick<Change, "collection" | "time" | "description">,
    after: Collection | undefined,
    annotated?: Item,
  ): number {
    const [before, item] = [this.get(collection), annotated && this.#items.get(annotated.id)];
    const [had, has] = [new Set(before?.items), new Set(after?.items)];
    const [added, dropped] = [[...has].filter((id) => !had.has(id)), [...had].filter((id) => !has.has(id))];
    this.#put(tx, collection, after && { ...after, updated: time }, annotated);
    const id = this.nextId(tx);
    this.#changes.put(tx, id, { collection, time, description, before, item, added, dropped });
    for (const old of [...this.#changes.keys()].slice(0, -CHANGES_KEPT)) this.#makeFinal(tx, old);
    return id;
  }

  /** Only for the latest change of its collection. */
  undo(tx: Transaction, { id, collection, before, item, added }: Change & { id: number }): void {
    this.#put(tx, collection, before, item);
    this.#erase(tx, added);
    this.#changes.remove(tx, id);
  }

  /** Retention takes nothing that is saved. It only ends the wait of what the user has removed. */
  expire(tx: Transaction, before: number): boolean {
    for (const { id, time } of this.changes().reverse()) {
      if (time >= before) break;
      this.#makeFinal(tx, id);
    }
    return false;
  }

  *verify(): Generator<string> {
    const holders = [
      ...this.all().map(({ name, items }) => ({ holder: `The collection "${name}"`, items })),
      ...this.changes().map(({ id, dropped }) => ({ holder: `The collections' change ${id}`, items: dropped })),
    ];
    const held = new Set<number>();
    for (const { holder, items } of holders) {
      for (const id of items) {
        if (held.has(id)) yield `${holder} has the item ${id}, which is also elsewhere.`;
        held.add(id);
        const [item, story, texts] = [this.#items.get(id), this.#stories.get(id), this.#texts.get(id)];
        if (!item || !story || texts?.length !== story.reports.length)
          yield `${holder} has the item ${id}, which is not stored whole.`;
      }
    }
    for (const id of new Set([this.#items, this.#stories, this.#texts].flatMap((table) => [...table.keys()]))) {
      if (!held.has(id)) yield `The saved item ${id} is in no collection.`;
    }
  }

  #put(tx: Transaction, id: number, collection: Collection | undefined, item: Item | undefined): void {
    if (collection) this.#collections.put(tx, id, collection);
    else this.#collections.remove(tx, id);
    if (item) this.#items.put(tx, item.id, item);
  }

  #makeFinal(tx: Transaction, change: number): void {
    this.#erase(tx, this.#changes.get(change)?.dropped ?? []);
    this.#changes.remove(tx, change);
  }

  #erase(tx: Transaction, items: number[]): void {
    for (const id of items) for (const table of [this.#items, this.#stories, this.#texts]) table.remove(tx, id);
  }
}
