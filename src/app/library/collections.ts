import type { Brief } from "../../briefs/brief.js";
import { UsageError } from "../../core/errors.js";
import { userName } from "../../core/settings/user-name.js";
import { plural, shorten } from "../../core/text.js";
import { mapTexts } from "../../corpus/secrets/masks.js";
import type { Transaction } from "../../store/transaction.js";
import {
  CHANGES_KEPT,
  type Collection,
  type CollectionStore,
  type Item,
  type Snapshot,
} from "../queries/collections/collection-store.js";
import {
  type CollectionKey,
  type CollectionSummary,
  collectionBrief,
  collectionSummaries,
  findCollection,
  findItem,
  isNamed,
  type SavedItem,
  type SavedReport,
  savedItems,
  savedReports,
  tidyName,
} from "../queries/collections/collections.js";
import { checkedNote, joinedNotes } from "../queries/collections/notes.js";
import { addCopies, copyAmong, placed, requireRoomFor } from "../queries/collections/placing.js";
import { type Savable, type Subject, savablesOf } from "../queries/collections/snapshot.js";
import { paced } from "../queries/paced.js";
import { zoneNamed } from "../queries/search.js";
import type { Views } from "../queries/views.js";
import type { Writer } from "./writer.js";

const LIMITS = { collections: 500, title: 500 };
const TITLE_SHOWN = 60;

export interface CollectionChange {
  collection: number;
  /** The item that it concerns, if any. */
  item?: number;
  /** What was done, as a sentence. */
  description: string;
  /** To undo it by. Unset if nothing had to change. */
  change?: number;
}

/** What a user keeps. No stage has a part in it, so each change is one commit, whoever holds the store's lock. */
export class Collections {
  /** @internal */
  constructor(
    private readonly writer: Writer,
    private readonly realAddress: (shown: string) => Promise<string>,
  ) {}

  get #views(): Views {
    this.writer.requireOpen();
    return this.writer.current.views;
  }

  get #store(): CollectionStore {
    return this.#views.collections;
  }

  /** The last one changed first. */
  list(): CollectionSummary[] {
    return this.#masked(collectionSummaries(this.#store));
  }

  items(key: CollectionKey, { timeZone }: { timeZone?: string } = {}): SavedItem[] {
    return this.#masked(savedItems(this.#views, findCollection(this.#store, key), zoneNamed(timeZone)));
  }

  /** An item's reports, with their text as it was saved. */
  reports(key: CollectionKey, item: number): SavedReport[] {
    return this.#masked(savedReports(this.#store, findItem(this.#store, findCollection(this.#store, key), item)));
  }

  brief(key: CollectionKey, options?: { timeZone?: string }): Brief {
    return this.#masked(collectionBrief(findCollection(this.#store, key), this.items(key, options)));
  }

  /** The ids of the collections that have this, an earlier state of the story, or one of the affair's stories. */
  async holding(subject: Subject): Promise<number[]> {
    const savables = await this.#savables(subject);
    const [kind, wanted] = [savables[0]?.kind, new Set(savables.flatMap(({ parts }) => parts))];
    const isIt = (item: Item): boolean => item.kind === kind && item.parts.some((part) => wanted.has(part));
    return this.#store.all().flatMap((collection) => (this.#store.itemsOf(collection).some(isIt) ? collection.id : []));
  }

  /**
   * Copies a document or story to the end of a collection, which is made if no other has that name. A story that has only
   * grown takes the place of its earlier copy. An edited page is saved beside its earlier version. An affair's
   * stories are saved in one change, and its note goes to the introduction.
   */
  async save(key: CollectionKey, subject: Subject, { note }: { note?: string } = {}): Promise<CollectionChange> {
    const savables = await this.#savables(subject);
    const given = checkedNote(note);
    if ("affair" in subject) return this.#saveStories(key, savables, given);
    const savable = savables[0] as Savable;
    const [{ kind, parts }, taken, store] = [savable, savable.snapshot(), this.#store];
    return this.#write((tx) => {
      const collection = this.#foundOrMade(tx, key);
      const { covering, earlier } = copyAmong(store.itemsOf(collection), savable);
      const joined = joinedNotes(earlier?.note, given);
      const title = quoted(taken.story.title);
      if (covering && joined === covering.note)
        return {
          collection: collection.id,
          item: covering.id,
          description: `${title} is in “${collection.name}” already.`,
        };
      if (covering)
        return this.#change(tx, collection, `Added to the note on ${title}.`, {}, { ...covering, note: joined });
      const item = { ...earlier, id: store.nextId(tx), kind, parts, saved: Date.now(), note: joined };
      const items = placed(collection.items, item.id, earlier);
      store.addItem(tx, item, taken);
      const description = earlier
        ? `Brought ${title} up to date in “${collection.name}”.`
        : `Saved ${title} to “${collection.name}”.`;
      return { ...this.#change(tx, collection, description, { items }), item: item.id };
    });
  }

  /** Renames a collection, or writes its introduction. An empty note takes that away. */
  edit(key: CollectionKey, { name, note }: { name?: string; note?: string }): CollectionChange {
    return this.#write((tx) => {
      const collection = findCollection(this.#store, key);
      const edits = {
        name: name === undefined ? collection.name : this.#freeName(name, collection.id),
        note: note === undefined ? collection.note : checkedNote(note),
      };
      const isRenamed = edits.name !== collection.name;
      if (!isRenamed && edits.note === collection.note)
        return { collection: collection.id, description: "Nothing has changed." };
      const description = isRenamed
        ? `Renamed “${collection.name}” to “${edits.name}”.`
        : `Changed the note on “${edits.name}”.`;
      return this.#change(tx, collection, description, edits);
    });
  }

  delete(key: CollectionKey): CollectionChange {
    return this.#write((tx) => {
      const collection = findCollection(this.#store, key);
      return this.#change(tx, collection, `Deleted “${collection.name}”.`, undefined);
    });
  }

  /** An empty note takes it away. */
  annotate(key: CollectionKey, id: number, typed: string): CollectionChange {
    const note = checkedNote(typed);
    return this.#changeItem(key, id, (tx, collection, item, title) =>
      note === item.note
        ? undefined
        : this.#change(tx, collection, `Changed the note on ${title}.`, {}, { ...item, note }),
    );
  }

  /** Gives an item a headline of the user's. An empty one brings back the report's. */
  retitle(key: CollectionKey, id: number, typed: string): CollectionChange {
    const title = typed.replace(/\s+/g, " ").trim() || undefined;
    if (title && title.length > LIMITS.title)
      throw new UsageError("long-title", `a headline has at most ${LIMITS.title} characters`);
    return this.#changeItem(key, id, (tx, collection, item, before) =>
      title === item.title
        ? undefined
        : this.#change(tx, collection, `Changed the headline ${before}.`, {}, { ...item, title }),
    );
  }

  /** Takes a sentence out of an item's summary. */
  cut(key: CollectionKey, id: number, sentence: string): CollectionChange {
    return this.#changeItem(key, id, (tx, collection, item, title) => {
      const found = this.#store.storyOf(item).summary.find(({ text }) => this.#masked(text) === sentence);
      if (!found) throw new UsageError("unknown-sentence", `the summary of ${title} has no such sentence`);
      return this.#change(
        tx,
        collection,
        `Cut a sentence from ${title}.`,
        {},
        { ...item, cut: [...(item.cut ?? []), found.text] },
      );
    });
  }

  /** Positions count from 1. One past the end is the last. */
  move(key: CollectionKey, id: number, position: number): CollectionChange {
    if (!Number.isInteger(position) || position < 1)
      throw new UsageError("bad-position", "a position is a whole number from 1");
    return this.#changeItem(key, id, (tx, collection, _, title) => {
      const items = collection.items.filter((one) => one !== id).toSpliced(position - 1, 0, id);
      if (items.indexOf(id) === collection.items.indexOf(id)) return undefined;
      return this.#change(tx, collection, `Moved ${title} to position ${items.indexOf(id) + 1}.`, { items });
    });
  }

  remove(key: CollectionKey, id: number): CollectionChange {
    return this.#changeItem(key, id, (tx, collection, _, title) =>
      this.#change(tx, collection, `Removed ${title} from “${collection.name}”.`, {
        items: collection.items.filter((one) => one !== id),
      }),
    );
  }

  /** The latest change that can be undone, of one collection or of any. */
  undoable(collection?: number): { change: number; description: string } | undefined {
    const latest = this.#store.changes().find((change) => change.collection === (collection ?? change.collection));
    return latest && this.#masked({ change: latest.id, description: latest.description });
  }

  /** Takes back a change, by default the latest. A collection's changes are undone in their reverse order. */
  undo(id?: number): CollectionChange {
    return this.#write((tx) => {
      const changes = this.#store.changes();
      const change = changes.find((one) => one.id === (id ?? one.id));
      if (!change)
        throw new UsageError("unknown-change", `there is no such change to undo: the last ${CHANGES_KEPT} can be`);
      const { collection, before, description } = change;
      const later = changes.find((one) => one.collection === collection && one.id > change.id);
      if (later) throw new UsageError("changed-since", `undo the later change first: ${later.description}`);
      if (before) this.#freeName(before.name, collection);
      this.#store.undo(tx, change);
      return { collection, description: `Undone: ${description}` };
    });
  }

  async #saveStories(key: CollectionKey, savables: Savable[], note: string | undefined): Promise<CollectionChange> {
    requireRoomFor(savables.length);
    const taken: [Savable, Snapshot][] = [];
    for await (const savable of paced(savables)) taken.push([savable, savable.snapshot()]);
    return this.#write((tx) => {
      const collection = this.#foundOrMade(tx, key);
      const { items, saved } = addCopies(tx, this.#store, collection, taken);
      const edits = { items, note: joinedNotes(collection.note, note) };
      if (saved === 0 && edits.note === collection.note)
        return { collection: collection.id, description: `Its stories are in “${collection.name}” already.` };
      return this.#change(tx, collection, `Saved ${plural(saved, "story", "stories")} to “${collection.name}”.`, edits);
    });
  }

  async #savables(subject: Subject): Promise<Savable[]> {
    const real = "url" in subject ? { url: await this.realAddress(subject.url) } : subject;
    return savablesOf(this.#views, real);
  }

  #foundOrMade(tx: Transaction, key: CollectionKey): Collection {
    if (typeof key === "number" || this.#store.all().some((one) => isNamed(one, key)))
      return findCollection(this.#store, key);
    if (this.#store.all().length >= LIMITS.collections)
      throw new UsageError("too-many-collections", `a store holds at most ${LIMITS.collections} collections`);
    return { id: this.#store.nextId(tx), name: this.#freeName(key), updated: Date.now(), items: [] };
  }

  #freeName(typed: string, owner?: number): string {
    const { data: name, error } = userName.safeParse(tidyName(typed));
    if (name === undefined) throw new UsageError("bad-name", `${error?.issues[0]?.message}`);
    const other = this.#store.all().find((one) => one.id !== owner && isNamed(one, name));
    if (other) throw new UsageError("name-taken", `another collection is called “${other.name}”`);
    return name;
  }

  #changeItem(
    key: CollectionKey,
    id: number,
    change: (tx: Transaction, collection: Collection, item: Item, title: string) => CollectionChange | undefined,
  ): CollectionChange {
    return this.#write((tx) => {
      const collection = findCollection(this.#store, key);
      const item = findItem(this.#store, collection, id);
      const changed = change(tx, collection, item, quoted(this.#store.storyOf(item).title));
      return { collection: collection.id, description: "Nothing has changed.", ...changed, item: id };
    });
  }

  /** Without `edits`, it deletes the collection. */
  #change(
    tx: Transaction,
    collection: Collection,
    description: string,
    edits?: Partial<Collection>,
    annotated?: Item,
  ): CollectionChange {
    const what = { collection: collection.id, description };
    const change = this.#store.change(
      tx,
      { ...what, time: Date.now() },
      edits && { ...collection, ...edits },
      annotated,
    );
    return { ...what, item: annotated?.id, change };
  }

  #write(change: (tx: Transaction) => CollectionChange): CollectionChange {
    return this.#masked(this.#views.corpus.database.write(change));
  }

  #masked<T>(value: T): T {
    return mapTexts(value, this.writer.mask.hide);
  }
}

function quoted(title: string): string {
  return `“${shorten(title, TITLE_SHOWN)}”`;
}
