import { type Report, reportOf } from "../stages/stories/affairs/gather.js";
import { likeness } from "../stages/stories/likeness.js";
import type { StoryPlace } from "../stages/stories/story.js";
import type { StoryTables } from "../stages/stories/view.js";
import { weightIn } from "../stages/vector.js";

/** Repeats are looked for among this many of the weightiest stories, whatever page is asked for, and this many reports of each. */
const COMPARED = { stories: 60, reports: 4 };
/** Two reports tell the same news from this likeness up, if each has this share of the other's headline. */
const SAME_NEWS = { likeness: 0.2, headline: 0.7 };

/** A story's documents in a brief, and one of them for each wording. */
interface Group {
  places: StoryPlace[];
  originals: StoryPlace[];
}

/**
 * Stories are formed as reports come and never merge by themselves, so one event can be two. Gives each story's documents,
 * with those of the lighter stories that repeat it. `ranked` has the weightiest first.
 */
export function foldRepeats(tables: StoryTables, ranked: Group[]): StoryPlace[][] {
  const kept: { places: StoryPlace[]; reports: Report[] }[] = [];
  for (const { places, originals } of ranked.slice(0, COMPARED.stories)) {
    const reports = reportsAmong(tables, originals);
    const repeated = kept.find((other) => {
      const pairs = other.reports.flatMap((theirs) => reports.map((ours) => isSameNews(ours, theirs)));
      // One stray report in a story must not draw another event in.
      return pairs.includes(true) && pairs.filter(Boolean).length >= pairs.length / 2;
    });
    if (repeated) repeated.places = [...repeated.places, ...places];
    else kept.push({ places, reports });
  }
  return [...kept, ...ranked.slice(COMPARED.stories)].map(({ places }) => places);
}

/** None of a story that the user has regrouped: what they split stays apart. */
function reportsAmong(tables: StoryTables, originals: StoryPlace[]): Report[] {
  return originals.slice(0, COMPARED.reports).flatMap(({ story, document }) => {
    const profile = tables.stories.profileOf(document);
    return profile && tables.stories.changes.of(story).length === 0 ? reportOf(tables, story, profile) : [];
  });
}

function isSameNews(a: Report, b: Report): boolean {
  return likeness(a.profile, b.profile) >= SAME_NEWS.likeness && hasHeadlineOf(a, b) && hasHeadlineOf(b, a);
}

/** Two firms' results read alike, so every name counts. */
function hasHeadlineOf(report: Report, other: Report): boolean {
  const { headline, names } = other.gist();
  const missing = headline.filter((id) => weightIn(report.gist().vector, id) === 0);
  return !missing.some((id) => names.includes(id)) && 1 - missing.length / headline.length >= SAME_NEWS.headline;
}
