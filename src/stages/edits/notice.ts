import { excerptOf } from "../../core/text.js";
import { DAY } from "../../core/time.js";
import { type Obstacle, obstacleIn } from "../../text/obstacles.js";
import { readValues } from "../../text/values/read-values.js";
import { withoutNoise } from "./compare/noise.js";
import { type Loss, remainsOf, textOf } from "./outage.js";
import { type Snapshot, wholeOf } from "./snapshot.js";

/** A weekend's maintenance is over by then. What stays longer at this address alone is what has become of the page. */
export const LONGEST_OUTAGE = 3 * DAY;
/** A notice that changes more often has a part that we fail to see as noise. */
const MOST_UPDATES = 5;

const REPLACED: Obstacle = { cause: "error", message: "the site shows a short notice in its place" };
const SITEWIDE: Obstacle = { cause: "error", message: "the site shows one and the same notice at every address" };

/** What a site shows in place of a page. */
export interface Notice extends Obstacle {
  title: string;
  excerpt: string;
  /** When the page was first missed, and when a notice with this title was first seen. */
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

/** Whether a visit brought the page. `isSitewide`: the site gave the same for an address that it cannot have. */
export function standingOf(
  baseline: Snapshot | undefined,
  seen: Snapshot,
  known: Notice | undefined,
  isSitewide = false,
): Standing {
  // What kept a listed page from being read is told by its source's health.
  if (seen.standIn) return {};
  const whole = wholeOf(seen);
  const [{ title }, text] = [whole, textOf(whole)];
  const remains = baseline && !baseline.standIn ? remainsOf(wholeOf(baseline), whole, seen.url) : undefined;
  const { loss } = remains ?? {};
  const isSame = known?.title === title;

  // The usual phrases name the cause. A page that keeps its words may well add "Service unavailable" to them,
  // and so may one in which the user's selectors still find their parts.
  const phrased = whole.fields ? undefined : obstacleIn({ title, text });
  const isStatus = phrased?.cause === "error" && remains?.hasName && !remains.hasShrunk;
  const isSelected = seen.focus?.select.length && !isMissed(seen) && !loss;
  const wall = isStatus || isSelected || (text !== "" && (remains?.kept ?? 0) > 1 / 2) ? undefined : phrased;
  const hasStayed = isSame && seen.time - known.shownSince >= LONGEST_OUTAGE;
  const obstacle =
    wall ??
    (isSitewide && loss && loss !== "emptied"
      ? SITEWIDE
      : loss === "replaced" && !hasStayed
        ? REPLACED
        : missedIn(baseline, seen));
  if (!obstacle) return { loss };

  const excerpt = excerptOf([text.startsWith(title) ? "" : title, text].filter(Boolean).join(": "));
  const isUpdated =
    isSame &&
    obstacle.cause === "error" &&
    known.updates < MOST_UPDATES &&
    wordingOf(known.excerpt) !== wordingOf(excerpt);
  const updates = (known?.updates ?? 0) + Number(isUpdated);
  const [since, shownSince] = [known?.since ?? seen.time, isSame ? known.shownSince : seen.time];
  return {
    loss,
    notice: {
      ...obstacle,
      title,
      excerpt: obstacle.cause === "unreadable" ? "" : excerpt,
      since,
      shownSince,
      updates,
      isUpdated,
    },
  };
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
  const shapes = new Set(after.values.map(({ text }) => text.replace(/\d[\d.,]*/g, "#")));
  const isStillThere = readValues(baseline, seen.focus).values.some(({ text }) =>
    shapes.has(text.replace(/\d[\d.,]*/g, "#")),
  );
  return isStillThere || before.title !== after.title ? missed : undefined;
}

/** Without the references and times to the second that error pages quote. */
function wordingOf(excerpt: string): string {
  return withoutNoise(excerpt).replace(/\S*(?:\d{5}|\d[a-f]|[a-f]\d|\d:\d\d:\d)\S*|\S*…$/gi, "");
}
