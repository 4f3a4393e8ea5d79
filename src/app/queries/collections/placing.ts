import { UsageError } from "../../../core/errors.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Collection, CollectionStore, Item, Snapshot } from "./collection-store.js";
import type { Savable } from "./snapshot.js";

const MOST_ITEMS = 1000;

/** The item that has all of this already, or else one that this has grown from. */
export function copyAmong(items: Item[], { kind, parts }: Savable): { covering?: Item; earlier?: Item } {
  const [alike, has] = [items.filter((item) => item.kind === kind), new Set(parts)];
  const covering = alike.find((item) => item.parts.filter((part) => has.has(part)).length === has.size);
  return { covering, earlier: covering ?? alike.find((item) => item.parts.every((part) => has.has(part))) };
}

/** A collection's order with an item in the place of its earlier copy, or else at the end. */
export function placed(order: number[], id: number, earlier: Item | undefined): number[] {
  const at = earlier ? order.indexOf(earlier.id) : -1;
  if (at >= 0) return order.with(at, id);
  requireRoomFor(order.length + 1);
  return [...order, id];
}

/** Stores those that the collection lacks. Its new order must be written in the same transaction. */
export function addCopies(
  tx: Transaction,
  store: CollectionStore,
  collection: Collection,
  taken: [Savable, Snapshot][],
): { items: number[]; saved: number } {
  const held = store.itemsOf(collection);
  let [items, saved] = [collection.items, 0];
  for (const [savable, snapshot] of taken) {
    const { covering, earlier } = copyAmong(held, savable);
    if (covering) continue;
    const item = { ...earlier, id: store.nextId(tx), kind: savable.kind, parts: savable.parts, saved: Date.now() };
    items = placed(items, item.id, earlier);
    store.addItem(tx, item, snapshot);
    saved++;
  }
  return { items, saved };
}

export function requireRoomFor(items: number): void {
  if (items > MOST_ITEMS) throw new UsageError("collection-full", `a collection holds at most ${MOST_ITEMS} items`);
}
