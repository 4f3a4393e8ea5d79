import { excerptOf } from "../../core/text.js";
import { DAY } from "../../core/time.js";
import { isWaitingRoom } from "../../text/notices/purport.js";
import { type Obstacle, obstacleIn } from "../../text/obstacles.js";
import { readValues } from "../../text/values/read-values.js";
import { withoutNoise } from "./compare/noise.js";
import { shapeOf } from "./compare/words.js";
import { type Loss, type Remains, remainsOf, textOf } from "./outage.js";
import { type Snapshot, wholeOf } from "./snapshot.js";

/** A weekend's maintenance is over by then. What stays longer at this address alone is what has become of the page. */
const LONGEST_OUTAGE = 3 * DAY;
/** A notice that changes more often has a part that we fail to see as noise. */
const MOST_UPDATES = 5;

const REPLACED: Obstacle = { cause: "error", message: "the site shows a short notice in its place" };
const SITEWIDE: Obstacle = { cause: "error", message: "the site shows one and the same notice at every address" };

/** What a site shows in place of a page. */
export interface Notice extends Obstacle {
  title: string;
  excerpt: string;
  /** When the page was first missed, and when this notice, in any wording, was first seen. */
  since: number;
  shownSince: number;
  updates: number;
  /** It says something else than at the last look, such as a later end of the works. */
  isUpdated?: boolean;
}

export interface Standing {
  /** Set if this is not the page. */
  notice?: Notice;
  loss?: Loss;
}

/** Where a notice is shown, as an address that the site cannot have has proved: there too, or at the page's address alone. */
export type Reach = "site" | "address";

/** Whether a visit brought the page. */
export function standingOf(
  baseline: Snapshot | undefined,
  seen: Snapshot,
  known: Notice | undefined,
  reach?: Reach,
): Standing {
  // What kept a listed page from being read is told by its source's health.
  if (seen.standIn) return {};
  const whole = wholeOf(seen);
  const remains = baseline && !baseline.standIn ? remainsOf(wholeOf(baseline), whole, seen.url) : undefined;
  const { loss } = remains ?? {};
  const isReplaced = loss === "failed" || (loss === "unexplained" && reach !== "address");
  const goesOn =
    known !== undefined && (known.title === whole.title || (known.message === REPLACED.message && isReplaced));
  const hasStayed = goesOn && seen.time - known.shownSince >= LONGEST_OUTAGE;
  const obstacle =
    wallIn(seen, remains) ??
    (loss && reach === "site" ? SITEWIDE : undefined) ??
    (isReplaced && !hasStayed ? REPLACED : missedIn(baseline, seen));
  if (!obstacle) return { loss };

  const [{ title }, text] = [whole, textOf(whole)];
  const shown = [text.startsWith(title) ? "" : title, text].filter(Boolean).join(": ");
  const excerpt = obstacle.cause === "unreadable" ? "" : excerptOf(shown);
  const isUpdated =
    goesOn &&
    obstacle.cause === "error" &&
    known.updates < MOST_UPDATES &&
    !isWaitingRoom(excerpt) &&
    wordingOf(known.excerpt) !== wordingOf(excerpt);
  const times = { since: known?.since ?? seen.time, shownSince: goesOn ? known.shownSince : seen.time };
  return {
    loss,
    notice: { ...obstacle, ...times, title, excerpt, isUpdated, updates: (known?.updates ?? 0) + Number(isUpdated) },
  };
}

/** The usual phrases know a wall at first sight, and name its cause. They count only where the page is not evidently there. */
function wallIn(seen: Snapshot, remains: Remains | undefined): Obstacle | undefined {
  const whole = wholeOf(seen);
  const text = textOf(whole);
  const hasSelected = seen.focus?.select.length && !isMissed(seen) && !remains?.loss;
  if (whole.fields || hasSelected || (text !== "" && remains && remains.kept > 1 / 2)) return undefined;
  const wall = obstacleIn({ title: whole.title, text });
  // A status page may well say "Service unavailable" where it said "All is well".
  return wall?.cause === "error" && remains?.hasName && !remains.hasShrunk ? undefined : wall;
}

/** Whether a first version was a notice, as only the page that follows it shows. */
export function wasWall(first: Snapshot, seen: Snapshot): boolean {
  const [notice, page] = [wholeOf(first), wholeOf(seen)];
  const { loss, hasShrunk } = remainsOf(page, notice, seen.url);
  return loss !== undefined && hasShrunk && remainsOf(notice, page, seen.url).kept < 1 / 2;
}

function isMissed({ focus, unmatched }: Snapshot): boolean {
  return (
    focus !== undefined && focus.select.length > 0 && focus.select.every((selector) => unmatched?.includes(selector))
  );
}

/** Selectors that find nothing have broken, unless what they found has left a page that is otherwise there. */
function missedIn(baseline: Snapshot | undefined, seen: Snapshot): Obstacle | undefined {
  if (!isMissed(seen)) return undefined;
  const missed: Obstacle = {
    cause: "unreadable",
    message: `nothing on the page matches ${seen.focus?.select.join(", ")}`,
  };
  if (!baseline || baseline.focus?.select.join() !== seen.focus?.select.join()) return missed;
  if (isMissed(baseline)) return undefined;
  const [before, after] = [wholeOf(baseline), wholeOf(seen)];
  const shapes = new Set(after.values.map(({ text }) => shapeOf(text)));
  const isStillThere = readValues(baseline, seen.focus).values.some(({ text }) => shapes.has(shapeOf(text)));
  return isStillThere || before.title !== after.title ? missed : undefined;
}

/** Without the references and times to the second that error pages quote. */
function wordingOf(excerpt: string): string {
  return withoutNoise(excerpt).replace(/\S*(?:\d{5}|\d[a-f]|[a-f]\d|\d:\d\d:\d)\S*|\S*…$/gi, "");
}
