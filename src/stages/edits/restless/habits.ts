// What one more change makes of a spot. When in doubt, a change is told.
import { digest } from "../../../core/hash.js";
import { shorten } from "../../../core/text.js";
import { HOUR } from "../../../core/time.js";
import { isPrice, writtenNumbers } from "../../../text/values/figures.js";
import type { Change, ChangedLine } from "../compare/compare.js";
import { isUnitOfTime } from "../compare/time-words.js";
import { endsOf, shapeOf } from "../compare/words.js";
import { continuesDaily, continuesRun, FEWEST_CHANGES, isRestless, type Spot } from "./spot.js";

/** The runs that make a spot restless. An incident passes through four states, and more on a line that is mostly calm. */
const LIMIT = { flaps: 6, words: 5, calmWords: 10, figure: 10 };
/** A value that lasted longer was a state of the page, such as "in stock", and no flap. */
const LONGEST_FLAP = 13 * HOUR;
/** A whole number of this size that only rises is a counter. */
const SMALLEST_COUNTER = 100;
/** A moving figure is told once it is this many times more or less than when it was told last. */
const LEAP = 2;
const LONGEST_STATE = 30;
const VALUES_REMEMBERED = 8;
const SAMPLE_LENGTH = 120;
const QUOTATION = /^["'«»「]/;
const TOKEN = /(?=[a-z]{0,20}\d)(?=\d{0,20}[a-z])[a-z\d]{6}/i;

export type Edit = Required<Pick<Change, "before" | "after">> & Change;

/** A spot after a change, and whether the change is told even if the spot is restless. */
export interface Step {
  spot: Spot;
  isNews?: boolean;
}

/** Names a change and its reverse alike. A third value is another swing, and so is told. */
export function swingOf(changes: Change[]): string {
  const sideOf = (side: "before" | "after"): string =>
    changes
      .flatMap(({ [side]: line }) => (line ? `${line.value.under.join("\n")}\0${line.key}` : []))
      .sort()
      .join("\n");
  return digest([sideOf("before"), sideOf("after")].sort().join("\0"));
}

export function afterSwing(id: string, { before, after }: Change, known: Spot | undefined, time: number): Spot {
  const isQuick = known && (isRestless(known) || time - known.changedAt <= LONGEST_FLAP);
  const sample = shorten((after ?? before)?.text ?? "", SAMPLE_LENGTH);
  const run = isQuick ? known.run + 1 : 1;
  return {
    id,
    value: "",
    sample,
    changedAt: time,
    run,
    stillFor: 0,
    dailySince: time,
    habit: "flaps",
    limit: LIMIT.flaps,
  };
}

/** The spots that an edited line may be in, the likelier first. Additions and removals are in none, and neither is a price. */
export function spotIdsOf({ before, after, isReplaced }: Edit): string[] {
  // A list that gains an entry at its top and loses one at its end is not one line that changes.
  if (before.run !== after.run || (after.value.field !== undefined && after.owner === undefined)) return [];
  const place = before.place === after.place ? [before.place] : [];
  if (movedFigures(before, after).some(({ isMoney }) => isMoney)) return [];
  if (isReplaced) return place;
  const { start, end } = endsOf(before.key, after.key);
  return [digest(`${/\p{L}/u.test(start + end) ? "" : after.place}\n${shapeOf(start)}\n${shapeOf(end)}`), ...place];
}

/** `isCalm`: the page has been looked at often, so a line that had no spot is known to hold still. */
export function afterEdit(id: string, edit: Edit, known: Spot | undefined, time: number, isCalm: boolean): Step {
  const spot: Spot = {
    id,
    value: digest(edit.after.key),
    sample: shorten(edit.after.text, SAMPLE_LENGTH),
    changedAt: time,
    run: known && continuesRun(known) ? known.run + 1 : 1,
    stillFor: 0,
    dailySince: known && continuesDaily(known, time) ? known.dailySince : time,
  };
  const figures = movedFigures(edit.before, edit.after);
  const [figure] = figures;
  if (!figure) return { spot: asWords(spot, edit, known, isCalm) };
  const step = asFigure(spot, figure, known);
  return {
    ...step,
    isNews: step.isNews || figures.some(({ from, to, isTime }) => !isTime && (from === 0 || to === 0)),
  };
}

interface MovedFigure {
  from: number;
  to: number;
  isMoney: boolean;
  isTime: boolean;
}

/** The figures that differ between two versions of a line. None, unless both have the same number of them. */
export function movedFigures(before: ChangedLine, after: ChangedLine): MovedFigure[] {
  const line = { ...after.value, text: after.key };
  const [old, current] = [writtenNumbers({ ...before.value, text: before.key }), writtenNumbers(line)];
  if (old.length !== current.length) return [];
  const hasSameWords = shapeOf(before.key) === shapeOf(after.key);
  return current.flatMap((number, index) => {
    const [from = 0, to, isMoney] = [old[index]?.amount, number.amount, isPrice(line, number)];
    const unit = /^ ?(\p{L}+)/u.exec(line.text.slice(number.end, number.end + 20))?.[1];
    // "Only 2 left" after "3 left" is the same figure, but the digits of a token are none.
    const isFigure =
      from !== to &&
      (isMoney ||
        hasSameWords ||
        (current.length === 1 && !TOKEN.test(line.text) && line.text.length <= LONGEST_STATE));
    return isFigure
      ? { from, to, isMoney, isTime: !isMoney && to < from && unit !== undefined && isUnitOfTime(unit) }
      : [];
  });
}

function asFigure(spot: Spot, { from, to, isTime }: MovedFigure, known: Spot | undefined): Step {
  const { low, high, told, ...ways } = known?.series ?? {
    low: from,
    high: from,
    told: from,
    hasRisen: false,
    hasFallen: false,
  };
  const [hasRisen, hasFallen] = [ways.hasRisen || to > from, ways.hasFallen || to < from];
  const series = { low: Math.min(low, to), high: Math.max(high, to), last: to, told, hasRisen, hasFallen };
  // What only falls is running out, and each step may be the last chance. Days that are left fall by themselves.
  if (!hasRisen && !isTime) return { spot: { ...anew(spot), habit: "moves", series } };
  const isCounter = !hasRisen || (!hasFallen && to >= SMALLEST_COUNTER && Number.isInteger(to));
  const hasLeapt = (to > high || to < low) && !(to / told > 1 / LEAP && to / told < LEAP);
  return {
    spot: { ...spot, habit: "moves", series, limit: isCounter ? FEWEST_CHANGES : LIMIT.figure },
    isNews: hasLeapt,
  };
}

function asWords(spot: Spot, { before, after }: Edit, known: Spot | undefined, isCalm: boolean): Spot {
  const earlier = known?.recent ?? [digest(before.key)];
  const recent = [...earlier.filter((value) => value !== spot.value), spot.value].slice(-VALUES_REMEMBERED);
  const changed = endsOf(before.key, after.key).added.join("");
  const isFiller =
    QUOTATION.test(after.key) ||
    (after.key === after.text && after.value.links !== undefined) ||
    (TOKEN.test(changed) && !changed.includes(":"));
  const limit = known ? known.limit : isFiller ? FEWEST_CHANGES : isCalm ? LIMIT.calmWords : LIMIT.words;
  const rotating: Spot = { ...spot, habit: "rotates", limit, recent };
  if (!known || !earlier.includes(spot.value)) return rotating;
  if (recent.length <= 2) return anew(rotating);
  if (isFiller || changed.length > LONGEST_STATE) return rotating;
  // A few words that come again are a state, such as "Sold out" or "Degraded", unless no state ever lasts.
  const hasLasted = spot.changedAt - known.changedAt > LONGEST_FLAP || !continuesRun(known);
  return hasLasted && recent.length <= LIMIT.words ? anew(rotating) : { ...rotating, limit: LIMIT.calmWords };
}

function anew(spot: Spot): Spot {
  return { ...spot, run: 0, dailySince: spot.changedAt };
}
