import type { FullRevision } from "../../corpus/corpus.js";
import type { Classification } from "../../corpus/record-document.js";
import type { ListsView } from "../lists/view.js";
import type { OntologyView } from "../ontology/view.js";
import type { StageDeps, View } from "../stage.js";
import type { TopicSettings } from "../topic-settings.js";
import { Feedback } from "./feedback.js";
import { Topic } from "./topic.js";
import { TopicIndex } from "./topic-index.js";
import { Vocabularies } from "./vocabularies.js";

export type { Feedback, Marking } from "./feedback.js";
export type { Grounds, Relevance, Unmarked } from "./relevance.js";
export { NEAR } from "./relevance.js";
export type { Topic };

/** How well a document suits each topic, and what the topics have learned. */
export interface RelevanceView {
  feedback: Feedback;
  vocabularies: Vocabularies;
  /** The config's. Their queries are read when they are first asked for. */
  topics(): Topic[];
  /** Whatever is done for each document goes by this, and never through all topics. */
  topicIndex: TopicIndex;
  /** One that need not be in the config. Throws if its query has no word to look for. */
  topicOf(name: string, settings: TopicSettings): Topic;
  /** Has a crawl's own topic count among the config's, in place of one of its name, until another or none is given. */
  addTopic(topic: Topic | undefined): void;
  classify(revision: FullRevision): Classification;
}

export const relevanceView: View<RelevanceView> = {
  name: "relevance",
  open({ corpus, settings, ontology, lists }: StageDeps & OntologyView & ListsView): RelevanceView {
    const feedback = new Feedback(corpus.database, (topic) => topicIndex.outdate(topic));
    const vocabularies = new Vocabularies(corpus.database, (topic) => topicIndex.outdate(topic));
    const topicOf = (name: string, own: TopicSettings): Topic =>
      new Topic(name, own, { corpus, ontology, lists, feedback, vocabularies });
    let known: Topic[] | undefined;
    let added: Topic | undefined;
    const topics = (): Topic[] => {
      known ??= Object.entries(settings.topics).map(([name, own]) => topicOf(name, own));
      return added ? [...known.filter(({ name }) => name !== added?.name), added] : known;
    };
    const topicIndex: TopicIndex = new TopicIndex(topics, { corpus, ontology, lists, feedback });
    const addTopic = (topic: Topic | undefined): void => {
      added = topic;
      topicIndex.reset();
    };
    const classify = (revision: FullRevision): Classification => {
      const scores = topicIndex
        .concerning(revision)
        .map((topic) => ({ name: topic.name, ...topic.relevanceOf(revision) }));
      return {
        relevance: Math.max(0, ...scores.map(({ score }) => score)),
        topics: scores.filter(({ isMatch }) => isMatch).map(({ name }) => name),
        labels: ontology.labelsOf(revision),
      };
    };
    return { feedback, vocabularies, topics, topicIndex, topicOf, addTopic, classify };
  },
};
