import type { Steps } from "../../../core/steps.js";
import type { Database } from "../../../store/database.js";
import type { Table } from "../../../store/table.js";
import type { Transaction } from "../../../store/transaction.js";
import type { OntologySettings } from "../settings.js";
import type { Lesson } from "./lesson.js";
import { type Bounds, Sample, type SampledDocument } from "./sample.js";
import { packLesson, type StoredLesson, unpackLesson } from "./stored-lesson.js";

/** By document. */
type ItemTable = Table<number, StoredLesson>;

export interface Memory {
  /** The latest documents, fading with the clock. */
  recent: Sample;
  /** The latest documents with tags. A lesson does not fade. */
  taught: Sample;
}

export type ItemTables = Record<keyof Memory, ItemTable>;
export type StoredMemory = Record<keyof Memory, StoredSample>;

export function itemTablesOf(database: Database): ItemTables {
  return { recent: database.table("ontology.recent"), taught: database.table("ontology.taught") };
}

/**
 * A sample whose items are also in the store. They are its checkpoint, always as new as the stage's position: a
 * restart counts them again in silence, which takes no longer for a large store than for a full sample.
 */
class StoredSample extends Sample {
  constructor(
    private readonly table: ItemTable,
    bounds: Bounds,
  ) {
    super(bounds);
  }

  *recall(): Steps<this> {
    const items: Lesson[] = [];
    for (const { value } of this.table.scan()) {
      items.push(unpackLesson(value));
      yield;
    }
    for (const item of items.sort((a, b) => a.revision - b.revision)) {
      this.add(item);
      yield;
    }
    return this;
  }

  keep(tx: Transaction, item: Lesson): SampledDocument {
    for (const document of this.makeRoomFor(item)) this.table.remove(tx, document);
    this.table.put(tx, item.document, packLesson(item));
    return this.add(item);
  }

  drop(tx: Transaction, document: number): void {
    this.remove(document);
    this.table.remove(tx, document);
  }

  /** Lets go of the items whose rows retention has removed. */
  followRetention(): void {
    if (this.table.size === this.size) return;
    const kept = new Set(this.table.keys());
    for (const { item } of [...this.members]) if (!kept.has(item.document)) this.remove(item.document);
  }
}

export function* recall(tables: ItemTables, settings: OntologySettings): Steps<StoredMemory> {
  const { memory: capacity, halfLife } = settings;
  return {
    recent: yield* new StoredSample(tables.recent, { capacity, halfLife }).recall(),
    taught: yield* new StoredSample(tables.taught, { capacity, halfLife: 0 }).recall(),
  };
}
