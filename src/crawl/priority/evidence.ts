import { idOfSaved, type SavedTerm } from "./id-vector.js";

/** What the pages that link to an address say of it. It stays with the frontier's entry until that is fetched. */
export interface Evidence {
  /** The pages that link to it. */
  voters: number;
  /** The sum of their relevance. */
  votes: number;
  /** The most relevant one's. */
  bestVote: number;
  /** The best vote again, where a link counts for less the further down the text it stands. */
  earlyVote: number;
  /** The nearest one's place in the context graph, from 0 to 1. */
  closeness: number;
  /** How much of the query its best anchor holds. */
  queryInAnchor: number;
  queryNearby: number;
  queryInUrl: number;
  /** The sum of how far the words around each link are the topic's. */
  topicNearby: number;
  /** Of the most relevant voter's anchor. */
  anchorTerms: number[];
  urlTerms: number[];
  /** Ids for its host and section, and for the most relevant voter. Worked out at the first scoring, and not stored. */
  traits: { places: number[]; parents: number[] } | undefined;
}

/** Adds one page's vote to what is known. */
export function countVote(known: Evidence, vote: Evidence): void {
  const isBest = vote.bestVote > known.bestVote;
  if (isBest) known.traits = undefined;
  if (vote.anchorTerms.length > 0 && (isBest || known.anchorTerms.length === 0)) known.anchorTerms = vote.anchorTerms;
  known.voters += vote.voters;
  known.votes += vote.votes;
  known.bestVote = Math.max(known.bestVote, vote.bestVote);
  known.earlyVote = Math.max(known.earlyVote, vote.earlyVote);
  known.closeness = Math.max(known.closeness, vote.closeness);
  known.queryInAnchor = Math.max(known.queryInAnchor, vote.queryInAnchor);
  known.queryNearby = Math.max(known.queryNearby, vote.queryNearby);
  known.topicNearby += vote.topicNearby;
}

/** The vote of a page that is off the topic, for a link that holds nothing of the query. It can only lower the link. */
export function isBlank({ votes, queryInAnchor, queryNearby }: Evidence): boolean {
  return votes + queryInAnchor + queryNearby === 0;
}

export type PackedEvidence = [
  voters: number,
  votes: number,
  bestVote: number,
  earlyVote: number,
  closeness: number,
  queryInAnchor: number,
  queryNearby: number,
  queryInUrl: number,
  topicNearby: number,
  anchorTerms: SavedTerm[],
  urlTerms: SavedTerm[],
];

export function packEvidence(evidence: Evidence): PackedEvidence {
  return [
    evidence.voters,
    evidence.votes,
    evidence.bestVote,
    evidence.earlyVote,
    evidence.closeness,
    evidence.queryInAnchor,
    evidence.queryNearby,
    evidence.queryInUrl,
    evidence.topicNearby,
    evidence.anchorTerms,
    evidence.urlTerms,
  ];
}

export function unpackEvidence(packed: PackedEvidence): Evidence {
  return {
    voters: packed[0],
    votes: packed[1],
    bestVote: packed[2],
    earlyVote: packed[3],
    closeness: packed[4],
    queryInAnchor: packed[5],
    queryNearby: packed[6],
    queryInUrl: packed[7],
    topicNearby: packed[8],
    anchorTerms: packed[9].map(idOfSaved),
    urlTerms: packed[10].map(idOfSaved),
    traits: undefined,
  };
}
