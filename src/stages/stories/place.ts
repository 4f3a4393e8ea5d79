import type { FullRevision } from "../../corpus/corpus.js";
import { fit } from "./centroid.js";
import type { Reach } from "./clue-index.js";
import { findRepeated, withoutBoilerplate } from "./copies.js";
import { type Profile, profileOf } from "./profile.js";
import type { Stories } from "./stories.js";
import type { StoryPlace } from "./story.js";
import type { StoryTables } from "./view.js";

const REACH: Reach = { clues: 10, earlier: 8, later: 4, candidates: 8 };

export interface Place {
  profile: Profile;
  /** Unset if it fits none. */
  story?: number;
  /** The text that it copies, if any. */
  text?: number;
  /** The documents that it was compared with. */
  neighbours: StoryPlace[];
}

/** Where a document belongs: with the text that it copies, or else in the story that it fits best. */
export function placeOf(tables: StoryTables, revision: FullRevision, threshold: number): Place {
  const { stories } = tables;
  const profile = profileOf(revision);
  const neighbours = candidatesFor(stories, profile);
  const repeated = findRepeated(tables, revision, profile, neighbours);
  if (!repeated) return { profile, neighbours, story: bestStory(stories, profile, neighbours, threshold) };

  const terms = withoutBoilerplate(tables, revision, repeated);
  if (!terms) return { profile, neighbours, story: repeated.story, text: repeated.text };
  const own = profileOf({ ...revision, terms, words: terms.length });
  const others = candidatesFor(stories, own);
  return { profile: own, neighbours: others, story: bestStory(stories, own, others, threshold) };
}

/** Much the same neighbours as a stored document had when it came. The later ones take up places, so it looks further. */
export function earlierNeighbours(stories: Stories, document: number, profile: Profile): StoryPlace[] {
  const found = candidatesFor(stories, profile, {
    ...REACH,
    earlier: 3 * REACH.earlier,
    later: 0,
    candidates: 8 * REACH.candidates,
  });
  return found.filter((other) => other.document < document).slice(0, REACH.candidates);
}

function candidatesFor({ clues, timelines }: Stories, profile: Profile, reach = REACH): StoryPlace[] {
  return clues.candidates(profile, reach).flatMap((document) => timelines.memberOf(document) ?? []);
}

function bestStory(
  stories: Stories,
  profile: Profile,
  candidates: StoryPlace[],
  threshold: number,
): number | undefined {
  let best: { story?: number; score: number } = { score: threshold };
  for (const [story, member] of new Map(candidates.map((member) => [member.story, member]))) {
    const centroid = stories.centroidOf(member);
    const score = centroid ? fit(profile, centroid) : 0;
    if (score > best.score) best = { story, score };
  }
  return best.story;
}
