import { isDeepStrictEqual } from "node:util";
import type { StoredDocument } from "../../../corpus/document-store.js";
import { itemKey } from "../../../text/lists/item.js";
import { isSameSource } from "../../../text/packed-source.js";
import type { StageDeps } from "../../stage.js";
import type { ListStore } from "../list-store.js";
import type { ListSettings } from "../settings.js";
import { learnWrappers } from "../wrappers/learn.js";
import { type ListId, type ListState, teachersOf } from "./list-state.js";

/** A wrapper with fewer members than this share brackets other things too, which may differ at every visit. */
const LEAST_MEMBERS = 0.5;

/** Whether a page that bears a list out now lists other names, as it may in a menu or a side bar with no change to its text. */
export function changesAList(
  { corpus, settings }: StageDeps<{ lists: ListSettings }>,
  lists: ListStore,
  stored: StoredDocument,
  source: Uint8Array,
): boolean {
  const ids = lists.bearing(stored.id).flatMap(({ id, head }) => (head.isProse ? [] : [id]));
  const before = ids.length > 0 ? corpus.documents.packedSourceOf(stored.revision) : undefined;
  if (!before || isSameSource(before, source)) return false;
  const { wrapperType, minContext } = settings.lists;
  // Both are read anew, since the stored wrappers may have had other teachers.
  const differsOn = (id: ListId): boolean => {
    const state = lists.state(id) as ListState;
    const members = new Set([...state.seeds, ...lists.members(id).map(({ item }) => item)].map(itemKey));
    const namesIn = (source: Uint8Array): Set<string> =>
      new Set(
        learnWrappers({ source }, teachersOf(state), { paper: false, wrapperType, minContext })
          .map(({ mentions }) => mentions.map(({ key }) => key))
          .filter((keys) => keys.filter((key) => members.has(key)).length >= LEAST_MEMBERS * keys.length)
          .flat(),
      );
    return !isDeepStrictEqual(namesIn(before), namesIn(source));
  };
  return ids.some(differsOn);
}
