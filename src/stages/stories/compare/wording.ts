import { areAtOdds, shareAFigure } from "./figures.js";
import { likenessOf, type ReadReport, type Statement, sharedAmong } from "./statements.js";

const MOST_POINTS = 5;
/** The headline and the first sentences. */
const OPENING = 4;
/** Two sentences say the same from this likeness and this many shared terms up. A shared figure asks for less. */
const SAME = { likeness: 0.5, terms: 4, withFigure: 0.3, ofHeadline: 0.65 };
/** Openings of one story tell the same event, each with details of its own, so less of them need be shared. */
const LEADS = { likeness: 0.33, terms: 6 };
const BORROWED = { likeness: 0.9, terms: 8 };
/** Two points are one from this likeness up. */
const REPEATED = 0.35;
/** A sentence is a source's own if no other report has this share of its terms, and this many, anywhere. */
const OWN = { share: 0.5, terms: 4, within: 8, subject: 2 };
const DENIAL =
  /\b(?:not|no|never|neither|nor|without|den(?:y|ies|ied)|nicht|keine?|pas|non|não|niet)\b|n['’]t\b|(?<!\p{L})не /iu;
const PRONOUNS = "he|she|they|it|his|her|their|its|this|that|these|those|I|we|you";
const CONNECTIVES = "but|and|or|so|yet|however|anyway|also|meanwhile|still|later|earlier|then|of course";
/** Such a sentence cannot be read by itself. */
const POINTS_BACK = new RegExp(String.raw`^["“'‘]?(?:${PRONOUNS}|${CONNECTIVES})\b`, "i");
/** Further down a report, this is somebody whom it has introduced. */
const UNNAMED = /\bthe (?:man|woman|boy|girl|pair|latter)\b(?! who)/i;

/** For each point, the sentences in which two or more sources make it. The most widely made first. */
export function agreementsAmong(reports: ReadReport[]): Statement[][] {
  const all = reports.flatMap(({ statements }) => statements);
  const points = all
    .filter(({ text, position }) => position > 0 && !POINTS_BACK.test(text) && (position === 1 || !UNNAMED.test(text)))
    .map((sentence) => [sentence, ...echoesOf(sentence, all)] as const)
    .filter((point) => point.length > 1)
    .sort((a, b) => worthOf(b) - worthOf(a) || depthOf(a) - depthOf(b));
  const chosen: Statement[][] = [];
  for (const point of points) {
    const isNew = chosen
      .flat()
      .every((told) => !point.includes(told) && likenessOf(told.terms, point[0].terms) < REPEATED);
    if (isNew && chosen.push([...point]) === MOST_POINTS) break;
  }
  return chosen;
}

/** For each source, the sentence on the story's subject that has most of what no other source has. */
export function ownPointsAmong(reports: ReadReport[]): Statement[] {
  const best = new Map<string, { statement: Statement; worth: number }>();
  for (const { report, statements } of reports) {
    const others = reports.filter((other) => other.report.source !== report.source);
    const subject = subjectOf(statements, others);
    for (const statement of statements) {
      const { position, text, terms, names } = statement;
      if (position === 0 || position > OWN.within || POINTS_BACK.test(text) || /\?["”]?$/.test(text)) continue;
      const own = [...terms].filter((key) => !others.some(({ words }) => words.has(key)));
      // Other words for the same facts are not enough: it must bring a name or a number.
      const facts = own.filter((key) => names.has(key) || /^\d/.test(key)).length;
      const isOnSubject = sharedAmong(terms, subject).length >= OWN.subject;
      if (facts === 0 || !isOnSubject || own.length < Math.max(OWN.terms, OWN.share * terms.size)) continue;
      const worth = own.length / terms.size + Math.min(facts, 3) / 10 - position / 40;
      if (worth > (best.get(report.source)?.worth ?? 0)) best.set(report.source, { statement, worth });
    }
  }
  return [...best.values()]
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_POINTS)
    .map(({ statement }) => statement);
}

/** The terms with which a report opens, and most of the others do too. */
function subjectOf(statements: Statement[], others: ReadReport[]): Set<string> {
  const openingOf = (all: Statement[]): Set<string> =>
    new Set(all.slice(0, OPENING).flatMap(({ terms }) => [...terms]));
  const theirs = others.map((other) => openingOf(other.statements));
  return new Set(
    [...openingOf(statements)].filter((key) => theirs.filter((terms) => terms.has(key)).length >= theirs.length / 2),
  );
}

/** The likest sentence of each other source that says the same, or else its headline. */
function echoesOf(sentence: Statement, all: Statement[]): Statement[] {
  const echoes = all
    .filter(({ report }) => report.source !== sentence.report.source)
    .filter((other) => isEcho(sentence, other))
    .map((other) => ({ other, likeness: other.position === 0 ? 0 : likenessOf(sentence.terms, other.terms) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ other }) => other);
  const independent: Statement[] = [];
  for (const echo of echoes) {
    const isRepeat = (told: Statement): boolean => told.report.source === echo.report.source || isBorrowed(told, echo);
    if (![sentence, ...independent].some(isRepeat)) independent.push(echo);
  }
  return independent;
}

function isEcho(sentence: Statement, other: Statement): boolean {
  const shared = sharedAmong(other.terms, sentence.terms).length;
  if (shared < SAME.terms) return false;
  if (other.position === 0)
    return shared >= SAME.ofHeadline * other.terms.size && !other.text.includes("?") && saysTheSame(sentence, other);
  const likeness = likenessOf(sentence.terms, other.terms);
  if (likeness < SAME.withFigure || !saysTheSame(sentence, other)) return false;
  const areLeads = Math.max(sentence.position, other.position) < OPENING && shared >= LEADS.terms;
  return likeness >= (areLeads ? LEADS.likeness : SAME.likeness) || shareAFigure(sentence, other);
}

/** Two reporters do not write the same long sentence, unless they quote: both took it from a wire or a press release. */
function isBorrowed(a: Statement, b: Statement): boolean {
  return a.terms.size >= BORROWED.terms && likenessOf(a.terms, b.terms) >= BORROWED.likeness && !/["“”«»]/.test(a.text);
}

/** Shared names alone say who it is about, and not what happened. */
function saysTheSame(a: Statement, b: Statement): boolean {
  const shared = sharedAmong(a.terms, b.terms);
  const plain = shared.filter((key) => !a.names.has(key) && !b.names.has(key));
  return (
    shared.length >= SAME.terms && plain.length > 1 && DENIAL.test(a.text) === DENIAL.test(b.text) && !areAtOdds(a, b)
  );
}

/** By its sources. A point is shown by its first sentence, and one from far down a report is more often an aside. */
function worthOf(point: readonly [Statement, ...Statement[]]): number {
  return point.length - point[0].position / 10;
}

function depthOf(point: readonly Statement[]): number {
  return point.reduce((sum, { position }) => sum + position, 0);
}
