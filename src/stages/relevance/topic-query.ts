import type { Condition, Pattern } from "../../text/query/pattern.js";
import { soughtIn } from "../../text/query/syntax.js";

/** Brackets multiply alternatives, and a few are enough to steer by. */
const MAX_PRODUCT = 64;

/** A word, or words that count only side by side: quoted, or joined by hyphens. */
export type QueryUnit = Pick<Pattern, "written" | "keys">;

/** A topic's query in one language. */
export interface TopicQuery {
  /** What it looks for. Unset if it names neither a word nor a site. */
  wanted: Condition | undefined;
  /** What holds for the topic's lists and examples too: words to avoid, sites, languages. */
  limits: Condition[];
  /** Its words without their operators, for where there is no text to test: a link, or a search service. */
  alternatives: QueryUnit[][];
  avoided: QueryUnit[];
  /** It describes a subject, and demands no words together or in a place. Only then may other words stand in. */
  isLoose: boolean;
  /** Every word that it looks for. */
  keys: ReadonlySet<string>;
}

export function topicQueryOf(condition: Condition | undefined): TopicQuery {
  const parts = condition?.kind === "all" ? condition.of : condition ? [condition] : [];
  const limits = parts.filter((part) => soughtIn(part).length === 0);
  const alternatives = condition ? alternativesOf(condition).filter((units) => units.length > 0) : [];
  return {
    wanted: parts.some(({ kind }) => kind !== "not") ? condition : undefined,
    limits,
    alternatives,
    avoided: limits.flatMap((limit) => (limit.kind === "not" ? alternativesOf(limit.of).filter(isOneUnit).flat() : [])),
    isLoose: parts.length - limits.length <= 1 && parts.every((part) => limits.includes(part) || isLoose(part)),
    keys: new Set(condition && soughtIn(condition).flatMap(({ keys }) => keys)),
  };
}

function isLoose(condition: Condition): boolean {
  if (condition.kind === "words") return !condition.inTitle;
  return (condition.kind === "any" || condition.kind === "most") && condition.of.every(isLoose);
}

function isOneUnit({ length }: QueryUnit[]): boolean {
  return length === 1;
}

function alternativesOf(condition: Condition): QueryUnit[][] {
  switch (condition.kind) {
    case "words":
      return [condition.keys.length > 0 ? [condition] : []];
    case "any":
      return condition.of.flatMap(alternativesOf);
    case "near":
      return alternativesOf({ kind: "all", of: [condition.left, condition.right].map((of) => ({ kind: "any", of })) });
    case "all":
    case "most":
      return condition.of.map(alternativesOf).reduce(product);
    default:
      return [[]];
  }
}

function product(left: QueryUnit[][], right: QueryUnit[][]): QueryUnit[][] {
  const most = Math.max(MAX_PRODUCT, left.length, right.length);
  return right.slice(0, Math.ceil(most / left.length)).flatMap((last) => left.map((first) => [...first, ...last]));
}
