import { ontologyView } from "../ontology/view.js";
import { relevanceView } from "../relevance/view.js";
import { defineStage } from "../stage.js";
import { storiesView } from "../stories/view.js";
import { Matcher } from "./matcher.js";
import { topicsView } from "./view.js";

export const topicsStage = defineStage({
  reads: [ontologyView, relevanceView, storiesView],
  owns: topicsView,
  emits: ["topic.matched", "story.developed", "story.corroborated", "affair.continued"],
  settings: {},
  start: (deps, { signal }) => new Matcher(deps, signal),
  upkeep: ({ readings, misses, followedLeads }) => ({
    forget: (tx, document) => {
      readings.forget(tx, document);
      followedLeads.forget(tx, document);
      misses.forget(tx, document);
    },
    verify: (isStored) => [...readings.verify(isStored), ...misses.verify(isStored), ...followedLeads.verify(isStored)],
  }),
});
