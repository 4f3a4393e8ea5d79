import { plural, shorten } from "../../core/text.js";
import { amountText } from "./amount-text.js";
import { type Clause, type Comparison, parseCondition } from "./condition.js";
import { type Seen, type Sighting, sightingsOf } from "./sightings.js";

const MOST_NAMED = { inWords: 3, inData: 50 };
const MAX_LABEL_LENGTH = 80;
/** A figure within this factor of a level is of its size. */
const NEAR = 3;

/** By a figure's key, the amount that its next one is compared with. */
export type Marks = [key: string, amount: number][];

/** One figure, text or state of stock that met a condition. Text and stock are true or false. */
export interface MetValue {
  label: string;
  /** For a change, the amount that it is measured from. Unset if the page did not have it. */
  before?: number | boolean;
  now: number | boolean;
  currency?: string;
}

export interface MetCondition {
  when: string;
  values: MetValue[];
}

export interface Evaluation {
  met?: MetCondition & { reason: string };
  /** What the page lacks for the condition to be checked. */
  lack?: string;
  /** For each clause, to be handed to the next evaluation. */
  marks: Marks[];
}

export interface Standing {
  when: string;
  /** "holds" is told only as it comes true. "unchecked" is a condition whose figure the page does not have. */
  state: "waiting" | "holds" | "unchecked";
  /** What the page says now, or what it lacks. */
  detail: string;
}

interface Step {
  sighting: Sighting;
  from: number | undefined;
  holds: boolean;
  isNew: boolean;
}

/** Whether an edit meets a condition: all of its clauses hold, and one did not before. */
export function evaluate(when: string, before: Seen, after: Seen, marks: Marks[] = []): Evaluation {
  const clauses = parseCondition(when).map((clause, index) => {
    const earlier = sightingsOf(clause, before).map(({ key, amount }): Marks[number] => [key, amount]);
    const kept = new Map(marks[index]);
    // A change adds up since it was last told. A figure that was away is compared with what it was when it left.
    const from: Marks =
      earlier.length === 0
        ? [...kept]
        : earlier.map(([key, amount]) => [key, clause.kind === "move" ? (kept.get(key) ?? amount) : amount]);
    return { clause, from, steps: stepsOf(clause, sightingsOf(clause, after), from) };
  });
  const isMet =
    clauses.every(({ steps }) => steps.some(({ holds }) => holds)) &&
    clauses.some(({ steps }) => steps.some(({ isNew }) => isNew));
  const meeting = clauses.flatMap(({ clause, steps }) => {
    const news = steps.filter(({ isNew }) => isNew);
    return (news.length > 0 ? news : steps.filter(({ holds }) => holds)).map((step) => ({ clause, step }));
  });
  const lacking = clauses.find(({ steps }) => steps.length === 0);
  return {
    met: isMet
      ? {
          when,
          values: meeting.slice(0, MOST_NAMED.inData).map(({ clause, step }) => metValueOf(clause, step)),
          reason: `“${when}” is met: ${listed(meeting.map(({ clause, step }) => describeStep(clause, step)))}.`,
        }
      : undefined,
    lack: lacking && lackOf(lacking.clause),
    marks: clauses.map(({ clause, from, steps }) =>
      steps.length === 0 ? from : steps.map((step) => [step.sighting.key, nextMark(clause, step, isMet)]),
    ),
  };
}

/** How a condition stands on a page as it is. */
export function standingOf(when: string, seen: Seen, marks: Marks[] = []): Standing {
  const clauses = parseCondition(when).map((clause, index) => ({
    clause,
    steps: stepsOf(clause, sightingsOf(clause, seen), marks[index] ?? []),
  }));
  const lacking = clauses.find(({ steps }) => steps.length === 0);
  if (lacking) return { when, state: "unchecked", detail: lackOf(lacking.clause) };
  const holds = clauses.every(({ clause, steps }) => clause.kind !== "move" && steps.some((step) => step.holds));
  const details = clauses.map(({ clause, steps }) => {
    const shown = steps.filter((step) => step.holds || !holds);
    return listed(
      shown.map((step) => describeStep(clause, clause.kind === "move" ? step : { ...step, from: undefined })),
    );
  });
  return { when, state: holds ? "holds" : "waiting", detail: details.join("; ") };
}

function stepsOf(clause: Clause, sightings: Sighting[], marks: Marks): Step[] {
  const known = new Map(marks);
  // The only figure is the same one, however its line is worded now.
  const only = sightings.length === 1 && marks.length === 1 ? marks[0]?.[1] : undefined;
  return sightings.map((sighting) => {
    const from = known.get(sighting.key) ?? only;
    const holds = satisfies(clause, sighting.amount, from);
    return { sighting, from, holds, isNew: holds && (from === undefined || !satisfies(clause, from, from)) };
  });
}

function satisfies(clause: Clause, amount: number, from: number | undefined): boolean {
  if (clause.kind === "threshold") return compares(amount, clause.comparison, levelFor(amount, clause));
  if (clause.kind !== "move") return amount === Number(clause.isPresent);
  if (from === undefined) return false;
  const distance = { up: amount - from, down: from - amount, either: Math.abs(amount - from) }[clause.direction];
  return (
    distance > 0 &&
    compares(clause.isPercent ? (100 * distance) / Math.abs(from) : distance, clause.comparison, clause.amount)
  );
}

/** Of a litre of diesel, "below 1,699 €" does not mean over a thousand. */
function levelFor(figure: number, { amount, asDecimal }: { amount: number; asDecimal?: number }): number {
  return asDecimal && figure < asDecimal * NEAR && figure > asDecimal / NEAR && !Number.isInteger(figure)
    ? asDecimal
    : amount;
}

function compares(value: number, comparison: Comparison, limit: number): boolean {
  // In binary, 1.05 - 1 is a little more than 5%.
  const rounded = Number(value.toPrecision(13));
  return (
    (comparison.includes("=") && rounded === limit) ||
    (comparison[0] === "<" && rounded < limit) ||
    (comparison[0] === ">" && rounded > limit)
  );
}

/** A drop is measured from the highest amount since the last one that was told, and a rise from the lowest. */
function nextMark(clause: Clause, { sighting: { amount }, from = amount, holds }: Step, isMet: boolean): number {
  if (clause.kind !== "move" || (isMet && holds)) return amount;
  return { up: Math.min(from, amount), down: Math.max(from, amount), either: from }[clause.direction];
}

function metValueOf({ kind }: Clause, { sighting: { label, amount, currency }, from }: Step): MetValue {
  const shown = (value: number): number | boolean => (kind === "text" || kind === "stock" ? value === 1 : value);
  return {
    label,
    ...(from !== undefined && { before: shown(from) }),
    now: shown(amount),
    ...(currency && { currency }),
  };
}

function describeStep(clause: Clause, { sighting, from }: Step): string {
  const { amount, line } = sighting;
  const label = shorten(sighting.label, MAX_LABEL_LENGTH);
  if (clause.kind === "text") return `${label} is ${amount ? "" : "not "}on the page`;
  if (clause.kind === "stock") return `${label || "it"} is ${amount ? "in" : "out of"} stock (“${line}”)`;
  if (from === undefined || from === amount) return `${label} is ${amountText(sighting)}`;
  const share = ((amount - from) / Math.abs(from)).toLocaleString("en", {
    style: "percent",
    signDisplay: "always",
    maximumFractionDigits: 1,
  });
  return `${label} went from ${amountText({ ...sighting, amount: from })} to ${amountText(sighting)}${from === 0 ? "" : ` (${share})`}`;
}

function lackOf(clause: Clause): string {
  const { words = "", currency = "" } = clause.kind === "text" ? {} : clause.subject;
  if (clause.kind === "stock") return `nothing that is watched says whether ${words ? `“${words}”` : "it"} is in stock`;
  const what = /^(the )?price$/i.test(words) ? "price" : words ? `figure for “${words}”` : "figure";
  return `no ${what}${currency && ` in ${currency}`} is found in what is watched`;
}

function listed(items: string[]): string {
  const more = items.length - MOST_NAMED.inWords;
  return [...items.slice(0, MOST_NAMED.inWords), ...(more > 0 ? [`and ${plural(more, "other")}`] : [])].join("; ");
}
