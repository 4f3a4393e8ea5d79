import { UsageError } from "../../../core/errors.js";
import type { Stories } from "../stories.js";
import type { Change } from "./changes.js";

/** What the user asks to be done to stories. `change` numbers it, or for "undo" names the one to undo. */
export type ChangeRequest = { change: number } & (
  | { action: "split"; story: number; documents: number[] }
  | { action: "join"; story: number; into: number }
  | { action: "file"; story: number; affair: number | "new" | "apart" }
  | { action: "join-affairs"; affair: number; into: number }
  | { action: "undo" }
);

/** Why it cannot be done. It is asked when the user asks, and again when the request's turn has come. */
export function refusalOf(stories: Stories, request: ChangeRequest): UsageError | undefined {
  if (request.action === "undo") return refusalToUndo(stories, request.change);
  if (request.action === "join-affairs") return refusalToJoin(stories, request.affair, request.into);
  const story = stories.get(request.story);
  if (!story) return unknown("story", request.story);
  if (request.action === "join") {
    if (!stories.get(request.into)) return unknown("story", request.into);
    return request.into === story.id ? bad(`these are one story already, ${story.id}`) : undefined;
  }
  if (request.action === "split") {
    const { length } = textsOf(stories, request.documents);
    if (request.documents.some((document) => stories.timelines.memberOf(document)?.story !== story.id))
      return bad(`not all of these reports are in story ${story.id}`);
    return length === 0 || length === story.reports
      ? bad("choose some of the story's reports, and leave at least one")
      : undefined;
  }
  const own = stories.affairs.affairOf(story.id);
  if (request.affair === "apart") return own === undefined ? bad(`story ${story.id} is in no affair`) : undefined;
  if (request.affair === own) return bad(`story ${story.id} is in affair ${own} already`);
  return request.affair === "new" || stories.affairs.get(request.affair)
    ? undefined
    : unknown("affair", request.affair);
}

/** A report and its copies go together. */
export function textsOf({ timelines }: Stories, documents: number[]): number[] {
  return [...new Set(documents.flatMap((document) => timelines.memberOf(document)?.text ?? []))];
}

/** Those of a change's texts that its first story still has. */
export function textsLeft({ timelines }: Stories, { texts, stories: [kept] }: Change): number[] {
  return texts.filter((text) => timelines.originalOf(text)?.story === kept);
}

function refusalToJoin({ affairs }: Stories, affair: number, into: number): UsageError | undefined {
  const missing = [affair, into].find((id) => !affairs.get(id));
  if (missing !== undefined) return unknown("affair", missing);
  if (affair === into) return bad(`these are one affair already, ${into}`);
  return affairs.get(affair)?.stories ? undefined : bad(`affair ${affair} has no stories`);
}

function refusalToUndo(stories: Stories, number: number): UsageError | undefined {
  const change = stories.changes.get(number);
  if (!change) return unknown("change", number);
  const later = Math.max(...change.stories.map((story) => stories.changes.of(story)[0] ?? 0));
  if (later > number) return bad(`change ${later} came later and builds on it: undo that first`);
  if (change.affairs) {
    const whole = stories.affairs.successors.resolve(change.affairs.into.affair.id);
    return stories.affairs.get(whole) ? undefined : bad("retention has removed its affair");
  }
  const [kept, other = kept] = change.stories;
  const left = textsLeft(stories, change).length;
  const isWhole =
    change.action === "join"
      ? left > 0 && left < (stories.get(kept)?.reports ?? 0)
      : stories.get(kept) && stories.get(other);
  return isWhole ? undefined : bad("retention has removed one of its stories");
}

function unknown(noun: string, id: number): UsageError {
  return new UsageError(`unknown-${noun}`, `there is no ${noun} ${id}`);
}

function bad(message: string): UsageError {
  return new UsageError("bad-change", message);
}
