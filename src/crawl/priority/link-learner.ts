import type { FullRevision } from "../../corpus/corpus.js";
import { isPhrase } from "../../text/terms/term.js";
import { termId } from "../../text/terms/term-id.js";
import type { Origin } from "../target.js";
import type { Evidence } from "./evidence.js";
import type { GrownVector } from "./grown-vector.js";
import { type Features, LinkModel, type SavedLinkModel } from "./link-model.js";
import { type SavedYields, Yields } from "./yields.js";

/** Each takes 32 bytes. Many topics share the room of a few, down to the least for each. */
const MENTIONED_WORDS = { most: 30_000, least: 3000, ofAllTopics: 300_000 };
const ANCHOR_WORDS = 5000;
const PLACES = 5000;
const PARENTS = 2000;
const TERMS_OF_A_PAGE = 2000;
const USUAL_WORDS = 500;
/** Far from the topic every page is as poor as the mean. Asking for more moves the crawl on to another parent's links. */
const OF_A_PARENT = { least: 0.3, patience: 4 };
const HOST_AND_SECTION = /^\w+:\/\/([^/]+)(\/[^/?]*\/)?/;

/** A link that waits, or that led to the page in hand. */
export interface ScoredLink {
  url: string;
  origin: Origin;
  evidence: Evidence;
}

export interface SavedLinkLearner {
  model: SavedLinkModel;
  mentions: SavedYields;
  anchors: SavedYields;
  places: SavedYields;
  parents: SavedYields;
}

/** Learns from each fetched page what a link to a relevant one looks like. */
export class LinkLearner {
  readonly #model: LinkModel;
  /** By the words of a page's text. A name that only relevant pages mention is likely to lead to another. */
  readonly #mentions: Yields;
  /** By the words of the anchor that led to it. */
  readonly #anchors: Yields;
  /** By its host and its section. */
  readonly #places: Yields;
  /** By the page that led to it. A page whose first links were good is a hub. */
  readonly #parents: Yields;

  constructor(
    private readonly vector: GrownVector,
    topics: number,
    saved?: SavedLinkLearner,
  ) {
    this.#model = new LinkModel(saved?.model);
    const { most, least, ofAllTopics } = MENTIONED_WORDS;
    this.#mentions = new Yields(Math.max(least, Math.min(most, ofAllTopics / topics)), saved?.mentions);
    this.#anchors = new Yields(ANCHOR_WORDS, saved?.anchors);
    this.#places = new Yields(PLACES, saved?.places);
    this.#parents = new Yields(PARENTS, saved?.parents);
  }

  /** The relevance that is to be expected of the link's page. */
  predict(lead: ScoredLink): number {
    return this.#model.predict(this.#featuresOf(lead));
  }

  /** Comes before anything else learns from the page, or the features would hold the answer. */
  learnFromLead(lead: ScoredLink, relevance: number): void {
    this.#model.learn(this.#featuresOf(lead), relevance);
    this.#anchors.record(lead.evidence.anchorTerms, relevance);
    this.#parents.record(traitsOf(lead).parents, relevance);
  }

  learnFromPage({ url, terms, words }: FullRevision, relevance: number): void {
    // One mention in a long text says little of what the text is about.
    const halfCount = 0.25 + (0.75 * words) / USUAL_WORDS;
    for (const { key, count } of terms.slice(0, TERMS_OF_A_PAGE)) {
      if (!isPhrase(key)) this.#mentions.count(termId(key), relevance, count / (count + halfCount));
    }
    this.#mentions.record([], relevance);
    this.#places.record(placesOf(url), relevance);
  }

  save(): SavedLinkLearner {
    return {
      model: this.#model.save(),
      mentions: this.#mentions.save(),
      anchors: this.#anchors.save(),
      places: this.#places.save(),
      parents: this.#parents.save(),
    };
  }

  #featuresOf(lead: ScoredLink): Features {
    const { evidence } = lead;
    const { places, parents } = traitsOf(lead);
    const { voters, votes, anchorTerms, urlTerms } = evidence;
    return {
      queryInAnchor: evidence.queryInAnchor,
      queryInUrl: evidence.queryInUrl,
      queryNearby: evidence.queryNearby,
      topicInAnchor: this.#topicIn(anchorTerms),
      topicInUrl: this.#topicIn(urlTerms),
      topicNearby: evidence.topicNearby / voters,
      votes: Math.log1p(votes),
      earlyVote: evidence.earlyVote,
      meanVote: votes / (voters + 1),
      voters: Math.log(voters),
      closeness: evidence.closeness,
      mentionYield: this.#mentions.surplusOf(anchorTerms),
      anchorYield: this.#anchors.surplusOf(anchorTerms),
      placeYield: this.#places.surplusOf(places),
      parentYield: this.#parents.surplusOf(parents, OF_A_PARENT),
    };
  }

  #topicIn(terms: number[]): number {
    return Math.min(1, this.vector.weightOf(terms) / Math.sqrt(terms.length || 1));
  }
}

function traitsOf({ url, origin, evidence }: ScoredLink): NonNullable<Evidence["traits"]> {
  evidence.traits ??= { places: placesOf(url), parents: origin.kind === "link" ? [termId(origin.from)] : [] };
  return evidence.traits;
}

function placesOf(url: string): number[] {
  const [, host = "", section = "/"] = HOST_AND_SECTION.exec(url) ?? [];
  return [termId(host), termId(host + section.slice(0, 100))];
}
