import { ontologyView } from "../ontology/view.js";
import { relevanceView } from "../relevance/view.js";
import { defineStage } from "../stage.js";
import { Clusterer } from "./clusterer.js";
import { storySettings } from "./settings.js";
import { storiesView } from "./view.js";

export const storiesStage = defineStage({
  reads: [ontologyView, relevanceView],
  owns: storiesView,
  emits: [],
  settings: { stories: storySettings.prefault({}) },
  start: (deps, { signal }) => new Clusterer(deps, signal),
  upkeep: ({ stories }) => stories,
});
