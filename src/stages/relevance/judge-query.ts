import type { Condition, Pattern } from "../../text/query/pattern.js";
import { soughtIn } from "../../text/query/syntax.js";
import { anyOf, type Evidence, NO_EVIDENCE, totalOf } from "./evidence.js";
import type { Mentions } from "./mentions.js";
import type { QueryUnit } from "./topic-query.js";

/** Nobody expects every word of a long query in one text. */
const MOST_UNITS_NEEDED = 3;
/** What is left to a document that lacks some of the units needed: a lead for the crawl, and a hint beside other words. */
const PARTIAL = { strength: 0.5, prominence: 0.1 };
/** A label that the user's tags taught counts like a few mentions. A learned one is often wrong, and does not count. */
const TAUGHT_LABEL = { strength: 0.45, prominence: 4 };
/** A site or a language is either right or not. */
const WITHOUT_WORDS: Evidence = { ...NO_EVIDENCE, isSatisfied: true, strength: 1, prominence: 100 };

/** `labels` are the document's taught labels that the query names. */
export function judgeCondition(condition: Condition, mentions: Mentions, labels: QueryUnit[]): Evidence {
  const judge = (one: Condition): Evidence => judgeCondition(one, mentions, labels);
  switch (condition.kind) {
    case "words":
      return withLabel(condition, mentions.of(condition), labels);
    case "any":
      return anyOf(condition.of.map(judge));
    case "near": {
      const sides = [condition.left, condition.right].map((of) => judge({ kind: "any", of }));
      return together(sides, sides.length, mentions.satisfies(condition), geometricMean);
    }
    case "all":
    case "most": {
      const worded = condition.of.filter((one) => soughtIn(one).length > 0);
      if (!condition.of.every((one) => worded.includes(one) || mentions.satisfies(one))) return NO_EVIDENCE;
      if (worded.length === 0) return WITHOUT_WORDS;
      const parts =
        condition.kind === "all"
          ? worded.map(judge)
          : namesAmong(worded, mentions).map((name) => asOne(name.map(judge)));
      const needed = condition.kind === "all" ? parts.length : unitsNeeded(parts);
      const isSatisfied = parts.filter((part) => part.isSatisfied).length >= needed;
      // Plain words name one thing, which is there no more often than its rarest word. AND joins several things.
      return together(parts, needed, isSatisfied, condition.kind === "all" ? geometricMean : Math.min);
    }
    default:
      return mentions.satisfies(condition) ? WITHOUT_WORDS : NO_EVIDENCE;
  }
}

/** Groups the neighbours that the document writes as one name, so that "Hong Kong" is not two thirds of `Hong Kong protests`. */
function namesAmong(words: Condition[], mentions: Mentions): Condition[][] {
  const names: Condition[][] = [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1];
    const goesOn =
      before?.kind === "words" && word.kind === "words" && mentions.hasName([...before.keys, ...word.keys]);
    names.push([...((goesOn && names.pop()) || []), word]);
  }
  return names;
}

function asOne(words: Evidence[]): Evidence {
  const [first = NO_EVIDENCE, second] = words;
  if (!second) return first;
  const name = together(
    words,
    words.length,
    words.every(({ isSatisfied }) => isSatisfied),
    Math.min,
  );
  return { ...name, total: name.count, terms: [words.flatMap(({ terms }) => terms).join(" ")] };
}

/** The parts needed decide, and the others add a little strength. */
function together(parts: Evidence[], needed: number, isSatisfied: boolean, join: typeof Math.min): Evidence {
  const ranked = parts.toSorted((a, b) => Number(b.isSatisfied) - Number(a.isSatisfied) || b.prominence - a.prominence);
  const counted = ranked.slice(0, needed);
  const prominences = counted.map(({ prominence }) => prominence);
  const strengths = parts.map(({ strength }) => strength).sort((a, b) => b - a);
  const meanOf = (count: number): number => strengths.slice(0, count).reduce((sum, one) => sum + one, 0) / count;
  return {
    isSatisfied,
    prominence: isSatisfied ? join(...prominences) : PARTIAL.prominence * Math.max(...prominences),
    strength: (0.8 * meanOf(needed) + 0.2 * meanOf(parts.length)) * (isSatisfied ? 1 : PARTIAL.strength),
    count: isSatisfied ? Math.min(...counted.map(({ count }) => count)) : 0,
    total: isSatisfied ? totalOf(parts) : 0,
    inTitle: isSatisfied && counted.every(({ inTitle }) => inTitle),
    isName: counted.every(({ isName }) => isName),
    terms: [...new Set(ranked.flatMap(({ terms }) => terms))],
  };
}

function geometricMean(...values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** How much of one alternative a few words hold, such as a link's: from 0 to 1. */
export function coverUnits(units: QueryUnit[], keys: string[]): number {
  const shareOf = (unit: QueryUnit): number => unit.keys.filter((key) => keys.includes(key)).length / unit.keys.length;
  return Math.min(1, units.reduce((sum, unit) => sum + shareOf(unit) ** 2, 0) / unitsNeeded(units));
}

/** An article on wheat that carries the label "grain" speaks of grain, whether it uses the word or not. */
function withLabel(unit: Pattern, inText: Evidence, labels: QueryUnit[]): Evidence {
  // A label has no capitals to go by, and stands in no title.
  const mayBeLabel = unit.keys.length > 0 && !unit.isStrict && !unit.inTitle;
  const label = mayBeLabel && labels.find(({ keys }) => unit.keys.every((key) => keys.includes(key)));
  if (!label) return inText;
  return {
    ...inText,
    isSatisfied: true,
    strength: Math.max(inText.strength, TAUGHT_LABEL.strength),
    prominence: Math.max(inText.prominence, TAUGHT_LABEL.prominence),
    terms: inText.isSatisfied ? inText.terms : [label.written],
  };
}

/** Both of two, and half of more. */
function unitsNeeded({ length }: unknown[]): number {
  return Math.min(length, MOST_UNITS_NEEDED, Math.max(2, Math.ceil(length / 2)));
}
