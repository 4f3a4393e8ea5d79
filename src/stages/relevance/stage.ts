import { listsView } from "../lists/view.js";
import { ontologyView } from "../ontology/view.js";
import { defineStage } from "../stage.js";
import type { TopicSettings } from "../topic-settings.js";
import { Learner } from "./learner.js";
import { relevanceView } from "./view.js";

/** It keeps what the topics have learned. A topic judges a document when it is asked. */
export const relevanceStage = defineStage({
  reads: [ontologyView, listsView],
  owns: relevanceView,
  emits: [],
  settings: {},
  start: (deps) => new Learner(deps),
  upkeep: ({ corpus, settings, vocabularies }) => {
    // A topic is judged by its example pages for as long as the config names them.
    const examples = Object.values<TopicSettings>(settings.topics).flatMap((topic) => topic.examples);
    return {
      holds: (document) => examples.some((url) => corpus.documents.find(url)?.id === document),
      forget: (tx, document) => vocabularies.forget(tx, document),
      verify: (isStored) => vocabularies.verify(isStored),
    };
  },
});
