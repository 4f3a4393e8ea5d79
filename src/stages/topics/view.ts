import type { OntologyView } from "../ontology/view.js";
import type { RelevanceView } from "../relevance/view.js";
import type { StageDeps, View } from "../stage.js";
import type { StoriesView } from "../stories/view.js";
import { Matches } from "./matches.js";
import { ReadingList } from "./reading-list.js";

/** What each topic has matched, and the stories that it has put into the inbox. */
export interface TopicsView {
  matches: Matches;
  readings: ReadingList;
}

export type TopicsDeps = StageDeps & OntologyView & RelevanceView & StoriesView & TopicsView;

export const topicsView: View<TopicsView> = {
  name: "topics",
  open: ({ corpus: { database, inbox } }: StageDeps): TopicsView => {
    const matches = new Matches(database);
    return { matches, readings: new ReadingList(inbox, matches) };
  },
};
