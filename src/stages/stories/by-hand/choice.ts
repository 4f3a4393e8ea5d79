import type { Transaction } from "../../../store/transaction.js";
import type { Matter, Stance } from "../stances.js";
import type { StoryTables } from "../view.js";

/** To follow or mute, or without a stance to do neither; or to name an affair, or without a name to let it name itself. */
export type Choice = { matter: Matter; stance?: Stance } | { affair: number; name?: string };

export function choose(tx: Transaction, { stories, corpus }: StoryTables, choice: Choice): void {
  const { affairs, stances } = stories;
  if ("affair" in choice) {
    affairs.update(tx, affairs.successors.resolve(choice.affair), () => ({ name: choice.name }));
    return;
  }
  const {
    stance,
    matter: { kind, id },
  } = choice;
  // It may have become part of another while the choice waited.
  const found = kind === "story" ? stories.get(stories.resolve(id)) : affairs.get(affairs.successors.resolve(id));
  const matter = found && { kind, id: found.id };
  if (!matter || stances.get(matter)?.stance === stance) return;
  stances.set(
    tx,
    matter,
    stance && { stance, time: corpus.wallClock(), revision: corpus.journal.positionOf("stories"), reports: 0 },
  );
}
