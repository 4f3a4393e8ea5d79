import { isBareDate } from "../../../core/days.js";
import { DAY, HOUR } from "../../../core/time.js";
import { amountsIn, type Quantity, quantitiesIn } from "./quantities.js";
import { likenessOf, type ReadReport, type ReportText, type Statement, sharedAmong } from "./statements.js";

/** A toll further down than this many sentences is as often that of another event. */
const OPENING = 4;
/** How alike two sentences must be, their numbers aside, for their figures to be of one thing. */
const ALIKE = { toll: 0.25, other: 0.45 };
/** Beyond this factor, two figures are more likely of two things. A toll can grow much further. */
const WIDEST = { toll: 20, other: 3 };
/** Any report has such numbers, so one of them is taken for the other's toll only where it is a toll. */
const SMALL = 10;
const ROUNDING = 1.25;
/** A sentence that looks back, compares or supposes gives no figure of the event. */
const ELSEWHERE =
  /\b(?:(?:19|20)\d\d|last (?:year|season|month|week)|ago|earlier|previous(?:ly)?|initial(?:ly)?|since|if|could|might|would|each|per)\b/i;
/** How far an index or a price has moved is read off at some moment, and two readings contradict nothing. */
const MOVEMENT =
  /\b(?:up|down|higher|lower|ros|gain|los[et]|fell|fall|drop|clos|jump|plung|surg|climb|sank|slid|shed|tumbl)(?:e|e?s|p?ed|p?ing)?\b/i;
/** Some count the attacker among the dead and some do not. */
const WITH_ATTACKER =
  /\b(?:includ\w+|as well as|and) the (?:\w+ )?(?:shooter|gunman|attacker|bomber|suspect|killer|assailant)/i;

/** A figure on which sources part. */
export interface Difference {
  label: string;
  /** Each later report has a higher one, as a toll has that is still being counted. */
  hasRisen: boolean;
  /** One for each report, in order of time. */
  quantities: Quantity[];
}

/** Where sources give other figures for the same thing. It stays silent unless it is fairly sure that the thing is the same. */
export function differencesAmong(reports: ReadReport[]): Difference[] {
  const stated = new Map(
    reports.map(({ report }) => [
      report,
      amountsIn({ text: `${report.title}\n${report.text}` }).map(({ amount }) => amount),
    ]),
  );
  // A report that has the other's figure too is telling two things apart.
  const isDisputed = (a: Quantity, b: Quantity): boolean =>
    a.statement.report.source !== b.statement.report.source && !agree(a, b) && !(knows(a, b) || knows(b, a));
  const knows = ({ statement, isToll }: Quantity, { amount }: Quantity): boolean =>
    (isToll && amount <= SMALL ? tollsOf.get(statement.report) : stated.get(statement.report))?.includes(amount) ??
    false;
  const tollsOf = new Map(
    reports.map(({ report, statements }) => [
      report,
      statements
        .flatMap(quantitiesIn)
        .filter(({ isToll }) => isToll)
        .map(({ amount }) => amount),
    ]),
  );

  const all = reports.flatMap(plainQuantitiesOf).sort((a, b) => a.statement.position - b.statement.position);
  const differences: Difference[] = [];
  const used = new Set<Quantity>();
  for (const first of all) {
    if (used.has(first)) continue;
    const others = all.filter(
      (other) => !used.has(other) && other.statement.report !== first.statement.report && isSameThing(first, other),
    );
    if (!others.some((other) => isDisputed(first, other))) continue;
    const found = [first, ...others.filter((other) => agree(first, other) || isDisputed(first, other))];
    for (const quantity of all) {
      if (found.some(({ measure, amount }) => measure === quantity.measure && amount === quantity.amount))
        used.add(quantity);
    }
    const quantities = onePerReport(found).sort(
      (a, b) => a.statement.report.time - b.statement.report.time || a.amount - b.amount,
    );
    differences.push({ label: first.label, hasRisen: hasRisen(quantities), quantities });
  }
  return differences;
}

/** Whether two statements give other figures for one measure. */
export function areAtOdds(a: Statement, b: Statement): boolean {
  const theirs = quantitiesIn(b);
  return quantitiesIn(a).some((ours) => {
    const rivals = theirs.filter(({ measure }) => measure === ours.measure);
    return rivals.length > 0 && !rivals.some((rival) => agree(ours, rival));
  });
}

export function shareAFigure(a: Statement, b: Statement): boolean {
  const theirs = quantitiesIn(b);
  return quantitiesIn(a).some((ours) =>
    theirs.some(({ measure, amount }) => measure === ours.measure && amount === ours.amount),
  );
}

/** Without a measure that has several figures in one sentence, or a toll that has several in the opening. */
function plainQuantitiesOf({ statements }: ReadReport): Quantity[] {
  const all = statements
    .flatMap(quantitiesIn)
    .filter(({ isToll, statement }) => !isToll || statement.position <= OPENING);
  const hasRival = (one: Quantity): boolean =>
    all.some(
      (other) =>
        other.measure === one.measure &&
        other.amount !== one.amount &&
        (one.isToll || other.statement === one.statement),
    );
  return all.filter((one) => !hasRival(one) && !isInDoubt(one));
}

function isInDoubt({ isToll, statement: { text }, start, end }: Quantity): boolean {
  if (ELSEWHERE.test(text)) return true;
  return isToll ? WITH_ATTACKER.test(text) : MOVEMENT.test(text.slice(Math.max(0, start - 30), end + 20));
}

function isSameThing(a: Quantity, b: Quantity): boolean {
  const kind = a.isToll ? "toll" : "other";
  if (a.measure !== b.measure || a.isToll !== b.isToll || ratioOf(a, b) > WIDEST[kind]) return false;
  const [ours, theirs] = [a.statement, b.statement];
  const wordsOf = ({ terms }: Statement): Set<string> => new Set([...terms].filter((key) => !/^\d/.test(key)));
  if (likenessOf(wordsOf(ours), wordsOf(theirs)) < ALIKE[kind]) return false;
  // Two places or two people have figures of their own.
  const lacks = (one: Statement, other: Statement): boolean =>
    one.names.size > 0 && sharedAmong(one.names, other.terms).length === 0;
  if (lacks(ours, theirs) && lacks(theirs, ours)) return false;
  if (a.isToll) return true;
  const isWordedAlike =
    (a.before !== undefined && a.before === b.before) || (a.after !== undefined && a.after === b.after);
  return isWordedAlike && !isAllDifferent(a, b);
}

/** Where the other numbers differ too, such as the time of day, the sentences tell of two occasions. */
function isAllDifferent(a: Quantity, b: Quantity): boolean {
  const besides = ({ statement: { text }, start, end }: Quantity): string[] =>
    `${text.slice(0, start)} ${text.slice(end)}`.match(/\d+/g) ?? [];
  const [ours, theirs] = [besides(a), besides(b)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((digits) => theirs.includes(digits));
}

/** "Nearly 100" is 97, and "$2 trillion" is $2.2 trillion. A toll without a hedge is exact. */
function agree(a: Quantity, b: Quantity): boolean {
  if (a.amount === b.amount) return true;
  const roundsFrom = (round: Quantity, exact: Quantity): boolean => {
    if (round.isRounded && ratioOf(round, exact) <= ROUNDING) return true;
    const digits = round.amount.toExponential().replace(/e.*|\./g, "").length;
    const step = 10 ** (Math.floor(Math.log10(round.amount)) - digits + 1);
    return (
      !round.isToll && step !== 1 && Math.abs(round.amount - exact.amount) < step && ratioOf(round, exact) <= ROUNDING
    );
  };
  return roundsFrom(a, b) || roundsFrom(b, a);
}

function ratioOf(a: Quantity, b: Quantity): number {
  return Math.max(a.amount / b.amount, b.amount / a.amount);
}

/** A sentence says more than a headline. */
function onePerReport(quantities: Quantity[]): Quantity[] {
  const byReport = new Map<ReportText, Quantity>();
  for (const quantity of quantities) {
    const known = byReport.get(quantity.statement.report);
    if (!known || (known.statement.position === 0 && known.amount === quantity.amount))
      byReport.set(quantity.statement.report, quantity);
  }
  return [...byReport.values()];
}

function hasRisen(quantities: Quantity[]): boolean {
  return quantities.every((low) =>
    quantities.every(
      (high) => agree(low, high) || high.amount < low.amount || isLater(high.statement.report, low.statement.report),
    ),
  );
}

/** Reports within an hour of each other, or of one day where they give no time, had the same facts to go by. */
function isLater(a: ReportText, b: ReportText): boolean {
  return a.time - b.time >= (isBareDate(a.time) || isBareDate(b.time) ? DAY : HOUR);
}
