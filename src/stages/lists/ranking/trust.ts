// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { contentsOf, GIVEN, type Layers, MARKUP, REJECTED, UNJUDGED } from "./layers.js";

export interface Trust {
  /** For each wrapper, from 0 to 1: how well its items agree with the seeds and with the other pages. */
  quality: Float64Array;
  /** For each wrapper: its quality, shared out among its copies and the pages of its site. */
  weights: Float64Array;
  /** For each mention, from 0 to 1. */
  confidence: Float64Array;
}

const REFINEMENTS = 2;
/** Sizes well below this tell wrappers apart too little to matter. */
const SMALL_LIST = 20;
/** What a wrapper without two of the user's seeds may add to a belief. Found items alone would let the list drift. */
const UNANCHORED = 0.01;
/** Keeps every edge walkable. */
export const MIN_QUALITY = 1e-12;
/** Confidence is one half at this support, or at this share of an established member's, whichever is more. */
const [EVEN_SUPPORT, EVEN_SHARE] = [0.4, 0.15];
const PAGES_A_SITE = 2;

/**
 * The trust that mark-up earns. Wrappers and items vouch for each other: an item is believed if good wrappers
 * extract it, and a wrapper is good if it extracts the believed items and few others. The published walk treats all
 * wrappers alike.
 */
export function markupTrust(layers: Layers): Trust {
  const { verdicts, extracts, kinds } = layers;
  const firmness = layers.firmness.map((value, wrapper) => (kinds[wrapper] === MARKUP ? value : 0));
  const shares = sharesOf(layers);
  const judged = (verdict: number): Float64Array =>
    sumByWrapper(
      layers,
      Float64Array.from(verdicts, (own) => Number(own === verdict)),
    );
  const [seeds, rejected] = [judged(GIVEN), judged(REJECTED)];
  const isListed = supportOf(layers, firmness).support.map(Math.sign);
  const allSeeds = verdicts.filter((verdict, mention) => verdict === GIVEN && isListed[mention]).length;
  const sizes = seeds.map((_, wrapper) => extracts.starts[wrapper + 1]! - extracts.starts[wrapper]!);
  const priors = seeds.map(
    (count, wrapper) => (firmness[wrapper]! * Math.sqrt((count + 0.5) / (allSeeds + 0.5))) / (1 + rejected[wrapper]!),
  );

  // Two seeds meet by chance far more easily in a long list than in a short one.
  let quality = priors.map((prior, wrapper) => prior * (seeds[wrapper]! / (sizes[wrapper]! + SMALL_LIST)) ** 2);
  for (let pass = 0; pass < REFINEMENTS; pass++) {
    const votes = quality.map((value, wrapper) => value * shares[wrapper]! * (seeds[wrapper]! < 2 ? UNANCHORED : 1));
    const { support, usual } = supportOf(layers, votes);
    const belief = support.map((value, mention) =>
      verdicts[mention] === UNJUDGED
        ? Math.min(1, value / usual)
        : Number(verdicts[mention] === GIVEN) * isListed[mention]!,
    );
    const core = belief.map((value) => value * value);
    const wholeCore = core.reduce((sum, value) => sum + value, 0) || 1;
    const [believed, covered] = [sumByWrapper(layers, belief), sumByWrapper(layers, core)];
    quality = priors.map((prior, wrapper) => {
      const [precision, recall] = [believed[wrapper]! / sizes[wrapper]!, covered[wrapper]! / wholeCore];
      return prior && Math.max(MIN_QUALITY, prior * precision ** 2 * Math.sqrt(recall));
    });
  }
  const weights = quality.map((value, wrapper) => value * shares[wrapper]!);
  return { quality, weights, confidence: confidenceOf(layers, quality, weights) };
}

/**
 * A site's pages share their say, but its best page for an item counts in full, and a site raises the bar no higher
 * than two pages would. Otherwise a new name on one page of a large directory could never join.
 */
function confidenceOf(layers: Layers, quality: Float64Array, weights: Float64Array): Float64Array {
  const { support, usual } = supportOf(layers, weights);
  const sites = new Set(layers.sites.filter((_, page) => hasMarkup(layers, page))).size;
  const even = Math.max(EVEN_SUPPORT, EVEN_SHARE * Math.min(usual, PAGES_A_SITE * sites));
  const best = contentsOf(
    layers,
    quality.map((value, wrapper) => value / layers.copies[wrapper]!),
  );
  best.targets.forEach((mention, edge) => {
    support[mention] = Math.max(support[mention]!, best.weights[edge]!);
  });
  return support.map((value) => value / (value + even));
}

function hasMarkup({ wrapperStarts, kinds }: Layers, page: number): boolean {
  return kinds.subarray(wrapperStarts[page], wrapperStarts[page + 1]).includes(MARKUP);
}

/** Each page votes once for an item, with its best wrapper. */
function supportOf(layers: Layers, votes: Float64Array): { support: Float64Array; usual: number } {
  const { targets, weights } = contentsOf(layers, votes);
  const support = new Float64Array(layers.verdicts.length);
  for (let edge = 0; edge < targets.length; edge++) support[targets[edge]!]! += weights[edge]!;
  return { support, usual: usualOf(layers, support) };
}

/** The support of the third best found item. */
export function usualOf({ verdicts }: Layers, support: Float64Array): number {
  let best: number[] = [];
  support.forEach((value, mention) => {
    if (value > (best[2] ?? 0) && verdicts[mention] === UNJUDGED)
      best = [...best.slice(0, 2), value].sort((a, b) => b - a);
  });
  return best.at(-1) ?? MIN_QUALITY;
}

export function sumByWrapper({ extracts: { starts, targets } }: Layers, values: Float64Array): Float64Array {
  const sums = new Float64Array(starts.length - 1);
  for (let wrapper = 0; wrapper < sums.length; wrapper++) {
    for (let edge = starts[wrapper]!; edge < starts[wrapper + 1]!; edge++) sums[wrapper]! += values[targets[edge]!]!;
  }
  return sums;
}

/** Ten mirrors of a page share one vote, and the pages of one site count for less than as many sites. */
function sharesOf(layers: Layers): Float64Array {
  const { wrapperStarts, sites, copies } = layers;
  const pagesOfSite = new Uint32Array(sites.length);
  for (const [page, site] of sites.entries()) pagesOfSite[site]! += Number(hasMarkup(layers, page));
  const shares = new Float64Array(copies.length);
  sites.forEach((site, page) => {
    for (let wrapper = wrapperStarts[page]!; wrapper < wrapperStarts[page + 1]!; wrapper++) {
      shares[wrapper] = 1 / Math.max(copies[wrapper]!, Math.sqrt(pagesOfSite[site]!));
    }
  });
  return shares;
}
