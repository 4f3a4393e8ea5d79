import { RevisionCache } from "../../../corpus/revision-cache.js";
import type { Transaction } from "../../../store/transaction.js";
import type { Vector } from "../../vector.js";
import type { Profile } from "../profile.js";
import type { Stories } from "../stories.js";
import type { StoryPlace } from "../story.js";
import type { StoryTables } from "../view.js";
import type { Affair } from "./affairs.js";
import { continuity, type Gist, gistOf, isHeadlined, isNameAlone, kinship, overlap, themeWith } from "./continuity.js";

/** What it takes for a story to join an affair, for two stories to open one, and for two affairs to become one. */
const BAR = { join: 0.29, open: 0.34, merge: 0.4 };
/** A report of a story without an affair is read only if its stored profile is this close, and kept in mind from this score. */
const LOOSE = { overlap: 0.15, score: 0.18 };
const GISTS_KEPT = 2000;

/** By revision. A report that is near one new report is near many, and reading it again costs more than comparing it. */
const recentGists = new WeakMap<StoryTables["corpus"], RevisionCache<Gist>>();

/** A report, whose terms are read only if they are needed. */
export interface Report {
  story: number;
  profile: Profile;
  gist(): Gist;
}

/** An affair, or a report of a story that has none, which a report may carry on. */
type Link = { score: number } & ({ affair: number } | { loose: Report });

export function reportOf({ corpus }: StoryTables, story: number, profile: Profile): Report {
  let gist: Gist | undefined;
  const read = (revision = corpus.journal.get(profile.revision)): Gist => {
    if (!revision) return { vector: profile.vector, headline: [], names: [], rareNames: [], telling: [] };
    const gists = recentGists.get(corpus) ?? new RevisionCache<Gist>(corpus, { max: GISTS_KEPT });
    recentGists.set(corpus, gists);
    return gists.get(revision.revision) ?? gists.set(revision.revision, gistOf(corpus.read(revision)));
  };
  return { story, profile, gist: (): Gist => (gist ??= read()) };
}

/**
 * Lets a new report take its story into an affair, or bring more into the one that it has. `neighbours` are the few
 * documents that share most clues with it, so the cost is the same in a store of any size.
 */
export function gather(tx: Transaction, tables: StoryTables, report: Report, neighbours: StoryPlace[]): void {
  const { stories } = tables;
  const filing = stories.affairs.filingOf(report.story);
  if (filing === "apart") return;
  const links = linksOf(tables, report, neighbours, filing);
  // An affair that is there comes before a new one, or a matter would fall into many.
  const best = links.find((link) => "affair" in link) ?? links.find(({ score }) => score >= BAR.open);
  let own = filing ?? (best && enter(tx, stories, report, best));
  if (own === undefined) return;
  learn(tx, stories, own, report);
  for (const link of links) {
    if ("loose" in link) takeIn(tx, stories, own, link.loose, report.profile.time);
    else if (link.affair !== own) own = mergeIfAlike(tx, stories, own, link.affair, report.gist());
  }
}

/** The strongest first. */
function linksOf(tables: StoryTables, report: Report, neighbours: StoryPlace[], own?: number): Link[] {
  const { stories } = tables;
  const { vector, time } = report.profile;
  const seen = new Set([own]);
  const links: Link[] = [];
  for (const { story, document } of neighbours) {
    const affair = story === report.story ? "apart" : stories.affairs.filingOf(story);
    if (affair === undefined) {
      const profile = stories.profileOf(document);
      if (!profile || overlap(vector, profile.vector) < LOOSE.overlap) continue;
      const loose = reportOf(tables, story, profile);
      const silence = Math.abs(time - profile.time);
      if (isNameAlone(report.gist(), loose.gist(), silence)) continue;
      const score = continuity(report.gist(), loose.gist().vector, silence);
      if (score >= LOOSE.score && isHeadlined(loose.gist(), report.gist().vector)) links.push({ loose, score });
    } else if (affair !== "apart" && !seen.has(affair)) {
      seen.add(affair);
      const silence = Math.abs(time - (stories.affairs.get(affair) as Affair).updated);
      const score = continuity(report.gist(), themeOf(stories, affair), silence);
      if (score >= BAR.join) links.push({ affair, score });
    }
  }
  return links.sort((a, b) => b.score - a.score);
}

function enter(tx: Transaction, stories: Stories, { story }: Report, link: Link): number {
  const affair =
    "affair" in link ? link.affair : stories.affairs.open(tx, link.loose.gist().vector, link.loose.profile.time);
  if ("loose" in link) stories.fileUnder(tx, link.loose.story, affair);
  stories.fileUnder(tx, story, affair);
  return affair;
}

/** An earlier story that was alone until now. Being like one report is not enough, or affairs would chain. */
function takeIn(tx: Transaction, stories: Stories, affair: number, report: Report, now: number): void {
  if (stories.affairs.filingOf(report.story) !== undefined) return;
  if (continuity(report.gist(), themeOf(stories, affair), Math.abs(now - report.profile.time)) < BAR.join) return;
  stories.fileUnder(tx, report.story, affair);
  learn(tx, stories, affair, report);
}

function learn(tx: Transaction, stories: Stories, affair: number, { gist, profile }: Report): void {
  stories.affairs.setTheme(tx, affair, themeWith(themeOf(stories, affair), gist().vector));
  stories.affairs.update(tx, affair, ({ updated }) => ({ updated: Math.max(updated, profile.time) }));
}

/** Gives the affair that `own` is afterwards. The smaller goes into the larger. */
function mergeIfAlike(tx: Transaction, stories: Stories, own: number, other: number, gist: Gist): number {
  const { affairs, stances } = stories;
  const [large, small] = [own, other]
    .flatMap((id) => affairs.get(id) ?? [])
    .sort((a, b) => b.stories - a.stories || a.id - b.id);
  if (!large || !small || large.filedByHand || small.filedByHand) return own;
  // What the user chose for a part must neither be lost nor spread to a larger whole.
  const [ours, theirs] = [large, small].map(({ id }) => stances.get({ kind: "affair", id })?.stance);
  if ((theirs && theirs !== ours) || (small.name && large.name)) return own;
  if (kinship(themeOf(stories, large.id), themeOf(stories, small.id), gist) < BAR.merge) return own;
  absorb(tx, stories, small, large);
  return large.id;
}

/** The number of `part` then leads to `whole`. */
export function absorb(tx: Transaction, stories: Stories, part: Affair, whole: Affair): void {
  const { affairs, stances } = stories;
  for (const story of affairs.storiesOf(part.id)) stories.fileUnder(tx, story, whole.id);
  affairs.setTheme(tx, whole.id, themeWith(themeOf(stories, whole.id), themeOf(stories, part.id)));
  affairs.update(tx, whole.id, ({ updated, name = part.name }) => ({ name, updated: Math.max(updated, part.updated) }));
  stances.set(tx, { kind: "affair", id: part.id }, undefined);
  affairs.close(tx, part.id, whole.id);
}

function themeOf({ affairs }: Stories, affair: number): Vector {
  return affairs.themeOf(affair) as Vector;
}
