import type { BriefStory } from "../../../../briefs/brief.js";
import type { Draft } from "./draft.js";

/** Another period's brief with a draft's words, order and drops. The stories that the draft did not have come last. */
export function carriedOver(draft: Draft, brief: Draft["brief"]): Omit<Draft, "changed"> {
  const { title, note, stories } = draft.brief;
  const among = (all: BriefStory[], { story }: BriefStory): BriefStory | undefined =>
    all.find((other) => other.story === story);
  const edited = (all: BriefStory[]): BriefStory[] =>
    all.flatMap((old) => {
      const now = among(brief.stories, old);
      if (!now) return [];
      // A sentence must keep the report that it cites.
      const isCited = old.summary.every(({ url }) => now.reports.some((report) => report.url === url));
      return { ...now, title: old.title, note: old.note, summary: isCited ? old.summary : now.summary };
    });
  const added = brief.stories.filter((story) => !among([...stories, ...draft.dropped], story));
  return { brief: { ...brief, title, note, stories: [...edited(stories), ...added] }, dropped: edited(draft.dropped) };
}
