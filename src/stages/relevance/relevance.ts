import type { Vector } from "../vector.js";

export const USUAL_THRESHOLD = 0.3;
/** A text without a mention comes near a topic if its odds are no further than this below the bar. */
export const NEAR = 1.2;

/** A test that picks the documents worth judging: the dot product of their gist and `vector` reaches `least`. */
export interface Probe {
  vector: Vector;
  least: number;
  /** Unset if it serves any. */
  language?: string;
}

/** Why a document suits a topic, in terms that can be put into a sentence. */
export interface Grounds {
  /** From 0 to 1. */
  score: number;
  /** What matched, strongest first, as the document writes it. */
  terms: string[];
  /** "vocabulary" is what the topic's clear matches taught, "marks" what the user's did, and "feedback" its own mark. */
  basis?: "query" | "list" | "vocabulary" | "examples" | "marks" | "feedback";
  /** How often it has the terms of the query or the list. */
  mentions?: number;
  inTitle?: boolean;
}

/** What a topic makes of a document before marks have their say. */
export interface Unmarked {
  /** The log of how many times the evidence exceeds what the usual threshold asks for. */
  odds: number;
  /** It satisfies the query or names a list's member, however briefly. */
  isMentioned: boolean;
  /** The odds that it must reach. Infinite where odds do not count. */
  bar: number;
}

export interface Relevance extends Grounds {
  isMatch: boolean;
  /** From 0 to 1, by its query and examples alone. The crawl steers by this, since a passing mention is a good lead. */
  strength: number;
  unmarked: Unmarked;
  /** What rules it out, whatever it mentions. */
  veto?: "avoided-word" | "label" | "feedback";
}

export const IRRELEVANT: Relevance = {
  score: 0,
  strength: 0,
  isMatch: false,
  terms: [],
  unmarked: { odds: Number.NEGATIVE_INFINITY, isMentioned: false, bar: Number.POSITIVE_INFINITY },
};

export function logistic(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

export function scoreOf(odds: number): number {
  return logistic(odds + logit(USUAL_THRESHOLD));
}

export function oddsOf(score: number): number {
  return logit(score) - logit(USUAL_THRESHOLD);
}

function logit(share: number): number {
  return Math.log(share / (1 - share));
}
