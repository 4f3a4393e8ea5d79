// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { GIVEN, type Layers, MARKUP } from "./layers.js";
import { proseTrust } from "./prose-trust.js";
import { markupTrust, type Trust } from "./trust.js";
import { type WalkVector, walk } from "./walk.js";

const PAPER_RESTART = 0.01;
/** Ranks as well as the paper's value, and converges in fewer sweeps. */
const RESTART = 0.15;
const TOLERANCE = 1e-5;
/** A sentence against a list in mark-up: in a page's quality, and in the walk. */
const PROSE_WORTH = { quality: 0.3, weight: 0.05 };
/** Keeps every mention within the walk's reach. */
const MIN_FIT = 1e-3;

export interface RankRequest {
  layers: Layers;
  /** Where the walk starts from: its last vector, with zeros for new nodes. */
  start: WalkVector;
  paper: boolean;
  tolerance?: number;
}

export interface RankResult extends Trust {
  vector: WalkVector;
}

/** A pure function of typed arrays, fit for a worker. */
export function rank({ layers, start, paper, tolerance = TOLERANCE }: RankRequest): RankResult {
  const { fits, ...trust } = trustOf(layers);
  const vector = paper
    ? walk(
        layers,
        trust.weights.map(() => 1),
        start,
        { restart: PAPER_RESTART, tolerance },
      )
    : walk(layers, trust.weights, start, { restart: RESTART, tolerance, fits });
  return { ...trust, vector };
}

/** Mark-up is judged by itself, so that a directory is not doubted for the names that no article has. */
function trustOf(layers: Layers): Trust & { fits: Float64Array } {
  const { kinds, verdicts } = layers;
  const markup = markupTrust(layers);
  const prose = proseTrust(layers, markup.confidence);
  const withProse = (values: Float64Array, worth: number): Float64Array =>
    values.map((value, wrapper) => (kinds[wrapper] === MARKUP ? value : worth * prose.quality[wrapper]!));
  return {
    quality: withProse(markup.quality, PROSE_WORTH.quality),
    weights: withProse(markup.weights, PROSE_WORTH.weight),
    confidence: markup.confidence.map((value, mention) => Math.max(value, prose.confidence[mention]!)),
    // The walk would otherwise favour whoever is most in the news.
    fits: prose.confidence.map((value, mention) =>
      markup.confidence[mention]! > 0 || verdicts[mention] === GIVEN ? 1 : Math.max(MIN_FIT, Math.sqrt(value)),
    ),
  };
}
