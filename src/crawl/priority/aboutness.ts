import type { FullRevision } from "../../corpus/corpus.js";
import { Mentions } from "../../stages/relevance/mentions.js";
import type { Relevance } from "../../stages/relevance/relevance.js";
import type { Topic } from "../../stages/relevance/topic.js";
import type { QueryUnit } from "../../stages/relevance/topic-query.js";

/** The share of a page's worth that depends on how soon it comes to the query's words. */
const OPENING_SHARE = 0.3;
/** A word that first occurs this far into the text counts half. */
const HALF_OPENING = 60;
/** An opening need not hold every word of the query to count in full. */
const FULL_OPENING = 0.4;

/**
 * How far a page is about a topic, from 0 to 1. It is stricter than its strength: a page on "element" and "number" alone
 * satisfies "chemical element atomic number", but a crawl that learned from it would be lost in mathematics.
 */
export function aboutness(topic: Topic, page: FullRevision, { strength, basis }: Relevance): number {
  if (basis === "examples" || basis === "feedback" || strength === 0) return strength;
  const { alternatives, keys } = topic.queryIn(page.language);
  const mentions = Mentions.in(page);
  const positions = new Map(page.terms.filter(({ key }) => keys.has(key)).map(({ key, position }) => [key, position]));
  const factorOf = (units: QueryUnit[]): number => {
    const found = units.filter((unit) => mentions.hasWords(unit.keys));
    const soonness = found.map(({ keys: [first = ""] }) => 1 / (1 + (positions.get(first) ?? 0) / HALF_OPENING));
    const opening = Math.min(1, soonness.reduce((sum, one) => sum + one, 0) / units.length / FULL_OPENING);
    return Math.sqrt(found.length / units.length) * (1 - OPENING_SHARE + OPENING_SHARE * opening);
  };
  // A page may be a lead by a taught label alone.
  return strength * (Math.max(...alternatives.map(factorOf)) || 1 - OPENING_SHARE);
}
