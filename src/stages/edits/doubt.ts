import type { Reach } from "./notice.js";
import { areAlike, type Loss, newLinesOf, textOf } from "./outage.js";
import { type Snapshot, wholeOf } from "./snapshot.js";

const GIST_LENGTH = 2000;

/** What a visit brought in place of the page, or what is left of that. */
export interface Doubt {
  text: string;
  /** The next request is for an address that the site cannot have. */
  needsProbe: boolean;
  /** What that has shown. Unset if it brought no clear answer. */
  reach?: Reach;
  /** It has been told as an outage. Other words in its place are a new doubt. */
  isSettled?: boolean;
  /** Set for a page that still has its headline: that, and the lines that are new under it. */
  emptied?: { headline: string; lines: string[] };
}

export function doubtOf(seen: Snapshot, loss: Loss, baseline: Snapshot | undefined): Doubt {
  const text = gistOf(seen);
  if (loss !== "emptied") return { text, needsProbe: loss !== "ended" };
  const whole = wholeOf(seen);
  const lines = baseline && !whole.fields ? newLinesOf(wholeOf(baseline), whole) : [];
  return { text, needsProbe: lines.length > 0, emptied: { headline: whole.headline ?? whole.title, lines } };
}

/** Where a notice is shown, given the page that its site has for an address that it cannot have. */
export function reachOf({ text, emptied }: Doubt, elsewhere: Snapshot): Reach {
  const gist = gistOf(elsewhere);
  if (!emptied) return areAlike(text, gist) ? "site" : "address";
  // Some sites answer every address with one page, emptied or not. A failure is the same words under another headline.
  const { headline, title } = wholeOf(elsewhere);
  const isOtherPage = (headline ?? title) !== emptied.headline;
  return isOtherPage && emptied.lines.every((line) => gist.includes(line)) ? "site" : "address";
}

/** Enough of a page's words to know it again. */
export function gistOf(page: Snapshot): string {
  const whole = wholeOf(page);
  return `${whole.title}\n${textOf(whole)}`.slice(0, GIST_LENGTH);
}
