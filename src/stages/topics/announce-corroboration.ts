import type { Revision } from "../../corpus/journal.js";
import type { Transaction } from "../../store/transaction.js";
import type { StoryTables } from "../stories/view.js";

/** The stories stage is up to a batch ahead. If it told of this, a subscriber would read "also reported" before the alert. */
export function announceCorroboration(tx: Transaction, { corpus, stories }: StoryTables, revision: Revision): void {
  const data = stories.corroborations.by(revision);
  if (data) corpus.events.append(tx, { type: "story.corroborated", subject: data.story, time: revision.time, data });
}
