import { placedRevision } from "../../stages/stories/citation.js";
import { type Comparison, compareReports } from "../../stages/stories/compare/compare.js";
import { storyWith } from "./stories.js";
import type { Reads } from "./views.js";

const REPORTS = { searched: 500, compared: 20 };

/** What a story's independent sources agree on, what only one says, and where their figures differ. Copies are left out. */
export function compareStory(views: Reads<"stories">, id: string): Comparison | undefined {
  const story = storyWith(views, id);
  if (!story) return undefined;
  const taken = new Map<string, number>();
  // Each source's latest report before anybody's second: a later one knows more.
  const turns = views.stories.timelines
    .reportsOf(story.id, REPORTS.searched)
    .reverse()
    .map((member) => {
      const turn = taken.get(member.source) ?? 0;
      taken.set(member.source, turn + 1);
      return { member, turn };
    });
  const members = turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, REPORTS.compared)
    .map(({ member }) => member);
  return compareReports(
    members
      .sort((a, b) => a.time - b.time || a.document - b.document)
      .flatMap((member) => {
        const revision = placedRevision(views, member);
        if (!revision) return [];
        const { url, title, language } = revision;
        return {
          url,
          title,
          language,
          source: member.source,
          time: member.time,
          text: views.corpus.documents.textOf(revision.revision),
        };
      }),
  );
}
