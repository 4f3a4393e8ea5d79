import { isPhrase, type TermVector, type WeightedTerm } from "../../text/terms/term.js";
import { lengthOf } from "../../text/terms/weights.js";

const TERMS_OF_A_DOCUMENT = 100;
const TERMS_OF_A_GROUP = 200;
const TERMS_SHOWN = 5;

const gists = new WeakMap<WeightedTerm[], TermVector>();

/** A document's weightiest words, as a vector of length 1. Phrases and figures seldom recur in another text. */
export function gistOf(terms: WeightedTerm[]): TermVector {
  let gist = gists.get(terms);
  if (!gist) {
    const words = terms.filter(({ key }) => !isPhrase(key) && /\p{L}/u.test(key));
    gist = strongest(
      words.map(({ key, weight }) => [key, weight]),
      TERMS_OF_A_DOCUMENT,
    );
    gists.set(terms, gist);
  }
  return gist;
}

/** What several documents have in common. */
export function centroidOf(gists: TermVector[]): TermVector {
  const sum: TermVector = new Map();
  for (const gist of gists) for (const [key, weight] of gist) sum.set(key, (sum.get(key) ?? 0) + weight);
  return strongest([...sum], TERMS_OF_A_GROUP);
}

/** The dot product, which for two vectors of length 1 is their cosine. The first should be the shorter. */
export function likeness(a: TermVector, b: TermVector): number {
  let product = 0;
  for (const [key, weight] of a) product += weight * (b.get(key) ?? 0);
  return product;
}

/** The words that add most to a document's likeness to `weights`, as it writes them. */
export function tellingWords(terms: WeightedTerm[], weights: TermVector): string[] {
  const gist = gistOf(terms);
  const shareOf = ({ key }: WeightedTerm): number => (gist.get(key) ?? 0) * (weights.get(key) ?? 0);
  const shared = terms.filter((term) => shareOf(term) > 0).sort((a, b) => shareOf(b) - shareOf(a));
  return shared.slice(0, TERMS_SHOWN).map(({ written }) => written);
}

function strongest(weights: [key: string, weight: number][], count: number): TermVector {
  const kept = weights.sort((a, b) => b[1] - a[1]).slice(0, count);
  const length = lengthOf(kept.map(([, weight]) => weight));
  return new Map(kept.map(([key, weight]) => [key, weight / length]));
}
