import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "../../../store/transaction.js";
import type { Vector } from "../../vector.js";
import type { Filing } from "../affairs/affairs.js";
import type { Stories } from "../stories.js";
import type { StoryTables } from "../view.js";
import type { Change, Standing } from "./changes.js";
import { joinAffairs, partAffairs } from "./join-affairs.js";
import { type ChangeRequest, refusalOf, textsLeft, textsOf } from "./request.js";

/** Other stories are numbered by the revision that opened them. One that is split off has this plus its change's number. */
const SPLIT_OFF = 1_000_000_000;

/** Brings the matches and inbox entries of two stories in line with their reports. `former` are entries to put back, if they can be. */
export type Refile = (stories: number[], former?: Standing["entry"][]) => void;

/** Does nothing if the request has been overtaken by another. */
export function applyChange(tx: Transaction, tables: StoryTables, request: ChangeRequest, refile: Refile): void {
  const { stories, corpus } = tables;
  if (refusalOf(stories, request)) return;
  if (request.action === "undo") {
    undo(tx, tables, stories.changes.get(request.change) as Change, refile);
    return;
  }
  if (request.action === "join-affairs") {
    const { action, change } = request;
    const affairs = joinAffairs(tx, stories, request.affair, request.into);
    const made = { change, time: corpus.wallClock(), action, affairs, texts: [], before: [], after: [] };
    stories.changes.add(tx, { ...made, stories: [affairs.stories.at(-1) as number] });
    return;
  }
  const { action, story, change } = request;
  const ids: Change["stories"] =
    action === "file" ? [story] : action === "join" ? [request.into, story] : [story, SPLIT_OFF + change];
  const before = ids.map((id) => standingOf(tables, id));
  let texts: number[] = [];
  if (action === "file") file(tx, stories, story, request.affair);
  else {
    texts =
      action === "join"
        ? join(tx, stories, story, request.into)
        : split(tx, stories, story, SPLIT_OFF + change, request.documents);
    refile(ids);
  }
  const after = ids.map((id) => standingOf(tables, id));
  stories.changes.add(tx, { change, time: corpus.wallClock(), action, stories: ids, texts, before, after });
}

/** The new story stands as the old one does, so that nothing is told twice and nothing muted comes back. */
function split(tx: Transaction, stories: Stories, from: number, to: number, documents: number[]): number[] {
  const texts = textsOf(stories, documents);
  const { sources } = stories.move(tx, texts, from, to);
  const stance = stories.stances.get({ kind: "story", id: from });
  if (sources > 1) stories.markCorroborated(tx, to, stories.get(from)?.corroborated);
  stories.stances.set(tx, { kind: "story", id: to }, stance && { ...stance, reports: 0 });
  stories.fileUnder(tx, to, stories.affairs.filingOf(from));
  return texts;
}

/** The whole is followed if either part was, and else muted if either was. */
function join(tx: Transaction, stories: Stories, from: number, into: number): number[] {
  const { affairs, stances, timelines } = stories;
  const texts = timelines.reportsOf(from).map(({ text }) => text);
  const taken = [into, from].flatMap((story) => stances.of(story) ?? []);
  const wanted = taken.find(({ stance }) => stance === "follow") ?? taken[0];
  const filing = affairs.filingOf(into) ?? affairs.filingOf(from);
  stories.markCorroborated(tx, into, stories.get(into)?.corroborated ?? stories.get(from)?.corroborated);
  stories.move(tx, texts, from, into);
  stories.fileUnder(tx, into, filing);
  if (wanted && wanted.stance !== stances.of(into)?.stance) {
    const { kind, id: _, reports, ...stance } = wanted;
    stances.set(tx, { kind: "story", id: into }, { ...stance, reports: kind === "story" ? reports : 0 });
  }
  return texts;
}

function file(tx: Transaction, stories: Stories, story: number, place: number | "new" | "apart"): void {
  const [first] = stories.timelines.reportsOf(story, 1);
  const open = (): number =>
    stories.affairs.open(tx, (first && stories.centroidOf(first)?.sum) as Vector, stories.get(story)?.updated ?? 0);
  const filing = place === "new" ? open() : place;
  stories.fileUnder(tx, story, filing);
  countFiled(tx, stories, filing, 1);
}

/** Reports that came after a split go back with the rest. Those that came after a join stay where they are. */
function undo(tx: Transaction, tables: StoryTables, change: Change, refile: Refile): void {
  const { stories } = tables;
  const { action, before, after } = change;
  const [kept, other = kept] = change.stories;
  const isInboxAsLeft = change.stories.every((id, at) =>
    isDeepStrictEqual(standingOf(tables, id).entry, after[at]?.entry),
  );
  stories.changes.remove(tx, change);
  if (change.affairs) {
    partAffairs(tx, stories, change.affairs);
    return;
  }
  if (action === "file") countFiled(tx, stories, after[0]?.filing, -1);
  if (action === "join") stories.move(tx, textsLeft(stories, change), kept, other);
  if (action === "split") {
    stories.markCorroborated(tx, kept, stories.get(kept)?.corroborated ?? stories.get(other)?.corroborated);
    stories.move(
      tx,
      stories.timelines.reportsOf(other).map(({ text }) => text),
      other,
      kept,
    );
  }
  change.stories.forEach((id, at) => {
    if (stories.get(id)) restore(tx, tables, id, before[at] as Standing, after[at] as Standing);
  });
  if (action !== "file") refile(change.stories, isInboxAsLeft ? before.map(({ entry }) => entry) : undefined);
}

/** What the change altered is put back, unless it has been altered again since. */
function restore(tx: Transaction, tables: StoryTables, story: number, before: Standing, after: Standing): void {
  const { stories } = tables;
  const now = standingOf(tables, story);
  const today = (filing: Filing): Filing =>
    typeof filing === "number" ? stories.affairs.get(stories.affairs.successors.resolve(filing))?.id : filing;
  if (now.corroborated === after.corroborated) stories.markCorroborated(tx, story, before.corroborated);
  if (now.filing === today(after.filing)) stories.fileUnder(tx, story, today(before.filing));
  if (now.stance?.time === after.stance?.time && before.stance?.time !== after.stance?.time)
    stories.stances.set(tx, { kind: "story", id: story }, before.stance);
}

function countFiled(tx: Transaction, { affairs }: Stories, filing: Filing, change: 1 | -1): void {
  if (typeof filing === "number")
    affairs.update(tx, filing, ({ filedByHand = 0 }) => ({ filedByHand: filedByHand + change || undefined }));
}

function standingOf({ stories, corpus }: StoryTables, id: number): Standing {
  return {
    corroborated: stories.get(id)?.corroborated,
    stance: stories.stances.get({ kind: "story", id }),
    filing: stories.affairs.filingOf(id),
    entry: corpus.inbox.story(id),
  };
}
