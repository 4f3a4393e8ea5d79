import type { AnalysedLink } from "../../text/packed-links.js";
import type { Evidence } from "./evidence.js";
import type { PageScore } from "./focus.js";

const WEIGHTS = { page: 0.25, anchor: 0.45, nearby: 0.15, url: 0.15 };
/** Reached by a link in the text of a relevant page, or by one that names part of the query. */
const PROMISING = 0.12;
/** A menu is the same on relevant pages as on any other. */
const MENU_SHARE = 0.2;
/** An index that suits the topic says nothing for each of its thousand entries. */
const LINKS_VOUCHED_FOR = 50;
const SCORE_OF_A_TUNNEL = 0.5;

/** How far a page vouches for one of its links, whatever that link says. */
export function pageShare({ score, isTunnel }: PageScore, inMainText: boolean, linksInText: number): number {
  const share = inMainText ? Math.min(1, LINKS_VOUCHED_FOR / linksInText) : MENU_SHARE;
  return share * Math.max(score, isTunnel ? SCORE_OF_A_TUNNEL : 0);
}

/** Most links mean nothing to most topics. This spares them the gathering of evidence. */
export function isHopeless(link: AnalysedLink, { coverageOf }: PageScore, share: number): boolean {
  if (WEIGHTS.page * share >= PROMISING) return false;
  return coverageOf(link.anchorTerms) + coverageOf(link.contextTerms) + coverageOf(link.urlTerms) === 0;
}

/** Whether a link is worth a request to `watch`, which has no budget to fill. The strategy only orders those that are. */
export function isPromising({ queryInAnchor, queryNearby, queryInUrl }: Evidence, share: number): boolean {
  const { page, anchor, nearby, url } = WEIGHTS;
  return page * share + anchor * queryInAnchor + nearby * queryNearby + url * queryInUrl >= PROMISING;
}
