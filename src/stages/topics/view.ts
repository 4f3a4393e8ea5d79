import type { OntologyView } from "../ontology/view.js";
import type { RelevanceView } from "../relevance/view.js";
import type { StageDeps, View } from "../stage.js";
import type { StoriesView } from "../stories/view.js";
import { FollowedLeads } from "./following/followed-leads.js";
import { Matches } from "./matches.js";
import { Misses } from "./misses.js";
import { ReadingList } from "./reading-list.js";
import { Reviews } from "./reviews.js";

/** What each topic has matched and missed, and the stories that it has put into the inbox. */
export interface TopicsView {
  matches: Matches;
  misses: Misses;
  readings: ReadingList;
  followedLeads: FollowedLeads;
  reviews: Reviews;
}

export type TopicsDeps = StageDeps & OntologyView & RelevanceView & StoriesView & TopicsView;

export const topicsView: View<TopicsView> = {
  name: "topics",
  open: ({ corpus: { database, inbox }, feedback }: StageDeps & RelevanceView): TopicsView => {
    const matches = new Matches(database, feedback);
    return {
      matches,
      misses: new Misses(database),
      readings: new ReadingList(inbox, matches),
      followedLeads: new FollowedLeads(database, inbox),
      reviews: new Reviews(database),
    };
  },
};
