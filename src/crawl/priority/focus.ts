import type { FullRevision } from "../../corpus/corpus.js";
import type { Topic } from "../../stages/relevance/topic.js";
import type { Transaction } from "../../store/transaction.js";
import type { AnalysedLink } from "../../text/packed-links.js";
import type { CrawlSettings } from "../settings.js";
import { type Target, topicLane } from "../target.js";
import { aboutness } from "./aboutness.js";
import { ContextGraph, LAYERS, type SavedContextGraph, type WebGraph } from "./context-graph.js";
import { type Coverage, coverageOfIds } from "./coverage.js";
import type { CuesIn } from "./cues.js";
import type { Evidence } from "./evidence.js";
import { GrownVector, type SavedGrownVector } from "./grown-vector.js";
import { LinkLearner, type SavedLinkLearner, type ScoredLink } from "./link-learner.js";
import { STRATEGIES } from "./strategies.js";
import type { StudiedPage } from "./studied-page.js";

/** Of a page's links, the one in this place gets half of an early vote. */
const HALF_EARLY = 4;
/** The weight of the words around a link at which they count as wholly the topic's. */
const FULL_NEARBY = 2;
const LESSONS_BETWEEN_RERANKS = 4;
/** The likeness to a layer at which an off-topic page is taken for a way to the topic. */
const TUNNEL_LIKENESS = 0.4;
const MAX_TERMS_KEPT = 12;

export interface SavedFocus {
  graph: SavedContextGraph;
  vector: SavedGrownVector;
  learner: SavedLinkLearner;
}

/** A page that has just been stored, and the frontier's entry for it. */
export interface Visited {
  target: Target;
  revision: FullRevision;
  item: StudiedPage;
  outlinks: Float64Array;
}

/** What one topic makes of a page. */
export interface PageScore {
  focus: TopicModel;
  /** How much of the topic a few words of the page hold. */
  coverageOf: Coverage;
  /** By the user's query and examples. */
  score: number;
  isMatch: boolean;
  /** What its links' votes weigh. */
  relevance: number;
  /** From 0 to 1: higher in a nearer layer of the context graph, and within a layer for a page more like it. */
  closeness: number;
  /** It is much like the pages that have led to the topic before. */
  isTunnel: boolean;
}

/** All that a crawl has learned of one topic. */
export class TopicModel {
  readonly lane: string;
  /** The lowest priority at the front of its lane, when that was last put in order. */
  endOfFront = 0;
  readonly #graph: ContextGraph;
  readonly #vector: GrownVector;
  readonly #learner: LinkLearner;
  #lessons = 0;
  #rerankedIn: WeakRef<Transaction> | undefined;

  constructor(
    readonly topic: Topic,
    private readonly settings: CrawlSettings,
    private readonly cuesIn: CuesIn,
    web: WebGraph,
    /** How many topics the crawl has in all. */
    topics: number,
    saved?: SavedFocus,
  ) {
    this.lane = topicLane(topic.name);
    this.#graph = new ContextGraph(web, saved?.graph);
    this.#vector = new GrownVector(saved?.vector);
    this.#learner = new LinkLearner(this.#vector, topics, saved?.learner);
  }

  /** Judges a page, and learns from it. Another topic's page is studied that closely only if `isSampled`. */
  study({ target, revision, item, outlinks }: Visited, isSampled = true): PageScore {
    const judged = this.topic.relevanceOf(revision);
    const { strength: score, isMatch, veto } = judged;
    const coverageOf = coverageOfIds(this.topic, this.cuesIn, revision.language);
    const isAdaptive = this.settings.strategy === "adaptive";
    const isRuledOut = veto === "feedback" || veto === "avoided-word";
    const relevance = isAdaptive ? aboutness(this.topic, revision, judged) : score;
    if (!isSampled && !isMatch && target.lane !== this.lane) {
      return { focus: this, coverageOf, score, isMatch, relevance, closeness: 0, isTunnel: false };
    }
    const isAboveTheta = score > this.settings.theta;
    const { layer, likeness } = isAboveTheta ? { layer: 0, likeness: score } : this.#graph.predict(item);

    const { url, origin, evidence, lane } = target;
    if (isAdaptive && evidence && lane === this.lane) {
      this.#learner.learnFromLead({ url, origin, evidence }, relevance);
      this.#lessons++;
    }
    if (isAdaptive) this.#learner.learnFromPage(revision, relevance);
    if (isMatch && revision.copyOf === undefined) this.#vector.grow(item.vector, relevance);
    this.#graph.add(item, isAboveTheta, outlinks);

    const closeness = layer === LAYERS ? 0 : (LAYERS - 1 - layer + likeness) / LAYERS;
    const usesGraph = isAdaptive || this.settings.strategy === "context-graph";
    const isTunnel = usesGraph && !isRuledOut && layer > 0 && likeness >= TUNNEL_LIKENESS;
    return { focus: this, coverageOf, score, isMatch, relevance, closeness, isTunnel };
  }

  /** For a page that holds nothing of the topic. Its links may still do so, by their addresses. */
  passOver({ language }: FullRevision): PageScore {
    const coverageOf = coverageOfIds(this.topic, this.cuesIn, language);
    return { focus: this, coverageOf, score: 0, isMatch: false, relevance: 0, closeness: 0, isTunnel: false };
  }

  /** One page's vote for one of its links. `place` counts the links of the main text. */
  voteFor(link: AnalysedLink, place: number, { coverageOf, relevance, closeness }: PageScore): Evidence {
    return {
      voters: 1,
      votes: relevance,
      bestVote: relevance,
      earlyVote: relevance / (1 + place / HALF_EARLY),
      closeness,
      queryInAnchor: coverageOf(link.anchorTerms),
      queryNearby: coverageOf(link.contextTerms),
      queryInUrl: coverageOf(link.urlTerms),
      topicNearby: Math.min(1, this.#vector.weightOf(link.contextTerms) / FULL_NEARBY),
      anchorTerms: link.anchorTerms.slice(0, MAX_TERMS_KEPT),
      urlTerms: link.urlTerms.slice(-MAX_TERMS_KEPT),
      traits: undefined,
    };
  }

  /** True when enough has been learned for the order of waiting links to be stale, but once at most in a commit. */
  takeRerankTurn(tx: Transaction): boolean {
    const isDue = this.#lessons >= LESSONS_BETWEEN_RERANKS && tx !== this.#rerankedIn?.deref();
    if (isDue) [this.#lessons, this.#rerankedIn] = [0, new WeakRef(tx)];
    return isDue;
  }

  priorityOf(link: ScoredLink & { depth: number }): number {
    return STRATEGIES[this.settings.strategy](link, this.#learner);
  }

  save(): SavedFocus {
    return { graph: this.#graph.save(), vector: this.#vector.save(), learner: this.#learner.save() };
  }
}
