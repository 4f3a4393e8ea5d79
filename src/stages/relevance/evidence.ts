/** What a document's own words say for a query, a part of one, or a list. */
export interface Evidence {
  /** It satisfies the condition, however weakly. */
  isSatisfied: boolean;
  /** Its mentions, weighed by their places and the text's length. Where it is not satisfied, a fraction for what it has. */
  prominence: number;
  /** From 0 to 1, by its strongest alternative alone. */
  strength: number;
  /** Of several parts that are needed, the rarest counts. */
  count: number;
  /** The mentions of all its parts, where it has several. */
  total?: number;
  inTitle: boolean;
  /** All that it mentions is written as a name. */
  isName: boolean;
  /** As the document writes them, strongest first. */
  terms: string[];
}

export const NO_EVIDENCE: Evidence = {
  isSatisfied: false,
  prominence: 0,
  strength: 0,
  count: 0,
  inTitle: false,
  isName: false,
  terms: [],
};

/** Alternatives add up: a text on migrants and asylum is about immigration twice over. */
export function anyOf(alternatives: Evidence[]): Evidence {
  const ranked = alternatives.toSorted((a, b) => b.prominence - a.prominence);
  const strength = Math.max(0, ...ranked.map((one) => one.strength));
  // "Health care" and "healthcare" find the same places.
  const found = [...new Map(ranked.filter((one) => one.isSatisfied).map((one) => [one.terms.join(), one])).values()];
  if (found.length === 0) return { ...(ranked[0] ?? NO_EVIDENCE), strength };
  return {
    isSatisfied: true,
    prominence: found.reduce((sum, one) => sum + one.prominence, 0),
    strength,
    count: found.reduce((sum, one) => sum + one.count, 0),
    total: totalOf(found),
    inTitle: found.some((one) => one.inTitle),
    isName: found.every((one) => one.isName),
    terms: [...new Set(found.flatMap(({ terms }) => terms))],
  };
}

export function totalOf(parts: Evidence[]): number {
  return parts.reduce((sum, { count, total = count }) => sum + total, 0);
}
