import { isDeepStrictEqual } from "node:util";
import type { StoredDocument } from "../../../corpus/document-store.js";
import { itemKey } from "../../../text/lists/item.js";
import { isSameSource } from "../../../text/packed-source.js";
import type { StageDeps } from "../../stage.js";
import type { ListStore } from "../list-store.js";
import { type ListSettings, livingOptions } from "../settings.js";
import { learnWrappers } from "../wrappers/learn.js";
import type { Wrapper } from "../wrappers/wrapper.js";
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
  const options = livingOptions(settings.lists);
  // Both are read anew, since the stored wrappers may have had other teachers.
  const differsOn = (id: ListId): boolean => {
    const state = lists.state(id) as ListState;
    const members = new Set([...state.seeds, ...lists.members(id).map(({ item }) => item)].map(itemKey));
    const isOfMembers = ({ mentions }: Wrapper): boolean =>
      mentions.filter(({ key }) => members.has(key)).length >= LEAST_MEMBERS * mentions.length;
    const namesIn = (source: Uint8Array): Set<string> => {
      const wrappers = learnWrappers({ source }, teachersOf(state), options).filter(isOfMembers);
      // The less firm ones reach into the page's other lists, such as its latest headlines.
      const most = Math.max(...wrappers.map(({ firmness }) => firmness));
      return new Set(
        wrappers.flatMap(({ firmness, mentions }) => (firmness < most ? [] : mentions.map(({ key }) => key))),
      );
    };
    return !isDeepStrictEqual(namesIn(before), namesIn(source));
  };
  return ids.some(differsOn);
}
