/** What each feature of a link is taken to be worth before any page has been fetched. */
const FIRST_WEIGHTS = {
  queryInAnchor: 5,
  queryInUrl: 1,
  queryNearby: 1,
  topicInAnchor: 4,
  topicInUrl: 1,
  topicNearby: 2,
  votes: 1,
  earlyVote: 1,
  meanVote: 12,
  /** What every page links to is about nothing in particular. */
  voters: -0.5,
  closeness: 0.5,
  mentionYield: 14,
  anchorYield: 2,
  placeYield: 8,
  parentYield: 12,
};

/** The sum of features that stands for a relevance of a half, and the change in it that multiplies the odds by e. */
const EVEN_SUM = 8;
const SPREAD = 4;
const LEARNING_RATE = 0.1;
/** The crawl sees only the links that it chose, which is a skewed sample: so each step also leads a little back. */
const PULL_TO_FIRST = 0.02;
/** The running means go by about this many of the latest lessons. */
const MEAN_OVER = 20;

export type Features = Record<keyof typeof FIRST_WEIGHTS, number>;

const NAMES = Object.keys(FIRST_WEIGHTS) as (keyof Features)[];

export interface SavedLinkModel {
  weights: Partial<Features>;
  means: Partial<Features>;
  meanError: number;
  lessons: number;
}

/** Logistic regression from a link's features to its page's relevance, learned one fetched page at a time. */
export class LinkModel {
  readonly #state: SavedLinkModel & { weights: Features };

  constructor(saved?: SavedLinkModel) {
    this.#state = { means: {}, meanError: 0, lessons: 0, ...saved, weights: { ...FIRST_WEIGHTS, ...saved?.weights } };
  }

  /** Between 0 and 1. */
  predict(features: Features): number {
    const { weights } = this.#state;
    // Spelled out, since looking each feature up by its name would cost more than finding them all.
    const sum =
      weights.queryInAnchor * features.queryInAnchor +
      weights.queryInUrl * features.queryInUrl +
      weights.queryNearby * features.queryNearby +
      weights.topicInAnchor * features.topicInAnchor +
      weights.topicInUrl * features.topicInUrl +
      weights.topicNearby * features.topicNearby +
      weights.votes * features.votes +
      weights.earlyVote * features.earlyVote +
      weights.meanVote * features.meanVote +
      weights.voters * features.voters +
      weights.closeness * features.closeness +
      weights.mentionYield * features.mentionYield +
      weights.anchorYield * features.anchorYield +
      weights.placeYield * features.placeYield +
      weights.parentYield * features.parentYield;
    return 1 / (1 + Math.exp((EVEN_SUM - sum) / SPREAD));
  }

  /**
   * Errors and features count by how they differ from their running means. A topic that is poorer throughout than
   * expected would otherwise wear down the very weights that tell its better links from its worse.
   */
  learn(features: Features, relevance: number): void {
    const state = this.#state;
    const { weights, means } = state;
    const share = 1 / Math.min(++state.lessons, MEAN_OVER);
    const error = relevance - this.predict(features);
    state.meanError += share * (error - state.meanError);
    for (const name of NAMES) {
      const mean = (1 - share) * (means[name] ?? 0) + share * features[name];
      const strayed = weights[name] - FIRST_WEIGHTS[name];
      means[name] = mean;
      weights[name] += LEARNING_RATE * ((error - state.meanError) * (features[name] - mean) - PULL_TO_FIRST * strayed);
    }
  }

  save(): SavedLinkModel {
    return structuredClone(this.#state);
  }
}
