import { type Item, itemKey } from "../../../text/lists/item.js";
import type { ItemChoices } from "../ranking/mention-graph.js";

/** The name that decisions are posted under. */
export const LIST_STAGE = "lists";

export type ListId = [topic: string, list: string];

/** Each one costs a search of every page that is tried, and two dozen find all that more would. */
const MAX_TEACHERS = 24;

/** What a living list rests on, apart from its pages. */
export interface ListState {
  seeds: Item[];
  /** A digest of the seeds and options that its wrappers were learned with. */
  basis: string;
  accepted: Item[];
  rejected: Item[];
  /** Names that the user has ruled out as aliases. */
  split?: Item[];
  /** Verdicts on items that are seeds now, or of another kind than the seeds. They count again if the seeds change back. */
  shelved?: { accepted: Item[]; rejected: Item[] };
  /** Members that wrappers are learned from as well, as in the paper's later rounds. */
  helpers: Item[];
  /** The keys of the teachers that the store has been searched for. */
  searched: string[];
  /** Rises with every page and verdict that changes. */
  version: number;
  /** The version that the stored ranking reflects. */
  ranked: number;
  /** Documents have gone by while the list was not in the config. */
  isPaused: boolean;
  /**
   * The revisions up to this one were judged before running text and aliases were read. They are not learned again,
   * and alone they bring no name in. It is 0 for a list that began later, and unset until an older one is adopted.
   */
  settledThrough?: number;
  /** No page lapses before this time. */
  nextLapse?: number;
}

/** The items that wrappers are learned from. */
export function teachersOf({ seeds, accepted, helpers }: ListState): Item[] {
  const all = [...seeds, ...accepted, ...helpers];
  return [...new Map(all.map((item) => [itemKey(item), item])).values()].slice(0, MAX_TEACHERS);
}

export function needsSearch(state: ListState): boolean {
  return teachersOf(state).some((item) => !state.searched.includes(itemKey(item)));
}

export function verdictsOf({ seeds, accepted, rejected, split = [] }: ListState): ItemChoices {
  const keysOf = (items: Item[]): Set<string> => new Set(items.map(itemKey));
  return { given: keysOf([...seeds, ...accepted]), rejected: keysOf(rejected), split: keysOf(split) };
}

export function without(items: Item[], key: string): Item[] {
  return items.filter((item) => itemKey(item) !== key);
}
