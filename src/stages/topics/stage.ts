import { ontologyView } from "../ontology/view.js";
import { relevanceView } from "../relevance/view.js";
import { defineStage } from "../stage.js";
import { storiesView } from "../stories/view.js";
import { Matcher } from "./matcher.js";
import { topicsView } from "./view.js";

export const topicsStage = defineStage({
  reads: [ontologyView, relevanceView, storiesView],
  owns: topicsView,
  emits: ["topic.matched", "story.developed"],
  settings: {},
  start: (deps) => {
    const { database, inbox } = deps.corpus;
    database.write((tx) => inbox.showOnly(tx, Object.keys(deps.settings.topics)));
    return new Matcher(deps);
  },
  upkeep: ({ readings }) => readings,
});
