import type { OntologyView } from "../ontology/view.js";
import type { RelevanceView } from "../relevance/view.js";
import type { StageDeps, View } from "../stage.js";
import type { StorySettings } from "./settings.js";
import { Stories } from "./stories.js";

export { nameOf } from "./affairs/name.js";
export { applyChange } from "./by-hand/apply.js";
export type { ChangeRequest } from "./by-hand/request.js";
export { wordLikeness } from "./likeness.js";

/** Which documents report one event. */
export interface StoriesView {
  stories: Stories;
}

export type StoryTables = Pick<StageDeps, "corpus"> & StoriesView;

export type StoriesDeps = StageDeps<{ stories: StorySettings }> & OntologyView & RelevanceView & StoriesView;

export const storiesView: View<StoriesView> = {
  name: "stories",
  open: ({ corpus }: StageDeps) => ({ stories: new Stories(corpus.database, corpus.inbox) }),
};
