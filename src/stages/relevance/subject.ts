import type { WeightedTerm } from "../../text/terms/term.js";
import { dot, type Vector, weightIn } from "../vector.js";
import type { Evidence } from "./evidence.js";
import { type Gist, gistOf } from "./gist.js";
import type { Regression } from "./regression.js";

/** The prominence at which a text is as likely to be about a query as not: two or three mentions in 500 words. */
const EVEN_PROMINENCE = 2.4;
/** Keeps the logarithm finite. */
const LEAST_PROMINENCE = 0.1;
/** With many clear matches behind it, the vocabulary has this share of the say. With `HALF_TRUST` of them, half of that. */
const VOCABULARY_SHARE = 0.7;
const HALF_TRUST = 9;
/** The regression takes texts that lack the query for unwanted, though some are not. So its odds are too low. */
const UNDERSTATEMENT = 0.1;
/** How much having a part of the query helps a text that does not satisfy it. */
const PARTIAL_SHARE = 0.3;
/** News often comes in new words, so the vocabulary cannot overrule odds like these, or a headline that the text takes up. */
const SURE = 1;

/** What a topic's clear matches have taught it. */
export interface Vocabulary extends Regression {
  /** That of most clear matches. The weights say nothing of texts in another. */
  language: string;
  /** How many it was learned from. */
  examples: number;
  /** The log of how much more often than is usual they repeat the query. Texts repeat "school", and seldom "merger". */
  repetition: number;
  /** They write the query as a name. A text about Iran says "Iran", so none matches without it. */
  isName: boolean;
  /** The regression's odds from which a text matches without the query's words. */
  bar: number;
}

/** By where and how densely the query is mentioned. */
export function oddsByMentions({ prominence }: Pick<Evidence, "prominence">, repetition = 0): number {
  return Math.log((prominence + LEAST_PROMINENCE) / EVEN_PROMINENCE) - repetition;
}

export function oddsByWords({ bias, weights }: Regression, gist: Vector): number {
  return bias + dot(gist, weights);
}

/** The odds that a document is about a topic's subject. */
export function subjectOdds(evidence: Evidence, vocabulary: Vocabulary | undefined, terms: WeightedTerm[]): number {
  const byMentions = oddsByMentions(evidence, vocabulary?.repetition);
  if (!evidence.isSatisfied) {
    if (!vocabulary || vocabulary.isName) return Number.NEGATIVE_INFINITY;
    const partial = Math.log(1 + evidence.prominence / LEAST_PROMINENCE);
    const gist = gistOf(terms);
    return oddsByWords(vocabulary, gist) - byNames(vocabulary, gist) - vocabulary.bar + PARTIAL_SHARE * partial;
  }
  if (!vocabulary) return byMentions;
  const trust = (VOCABULARY_SHARE * vocabulary.examples) / (vocabulary.examples + HALF_TRUST);
  const odds = (1 - trust) * byMentions + trust * (oddsByWords(vocabulary, gistOf(terms)) + UNDERSTATEMENT);
  const isSure = byMentions >= SURE || (evidence.inTitle && evidence.count > 1);
  return isSure ? Math.max(0, odds) : odds;
}

/** Names belong to a story, and not to a subject: after weeks of strikes on one country, not all news of it is on strikes. */
function byNames({ weights }: Regression, gist: Gist): number {
  let sum = 0;
  gist.terms.forEach(({ isName }, at) => {
    if (isName) sum += (gist.weights[at] as number) * Math.max(0, weightIn(weights, gist.ids[at] as number));
  });
  return sum;
}
