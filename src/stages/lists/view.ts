import type { Recorder } from "../../corpus/record-document.js";
import type { StageDeps, View } from "../stage.js";
import { ListStore } from "./list-store.js";
import { changesAList } from "./living/changed-list.js";
import type { ListSettings } from "./settings.js";

export type { ListName } from "./list-store.js";

/** The living lists, with the pages and wrappers that they rest on. */
export interface ListsView {
  lists: ListStore;
}

export type ListsDeps = StageDeps<{ lists: ListSettings }> & ListsView;

export const listsView: View<ListsView & Pick<Recorder, "changesAList">> = {
  name: "lists",
  open(deps: StageDeps<{ lists: ListSettings }>): ListsView & Pick<Recorder, "changesAList"> {
    const lists = new ListStore(deps.corpus.database);
    return { lists, changesAList: (stored, source) => changesAList(deps, lists, stored, source) };
  },
};
