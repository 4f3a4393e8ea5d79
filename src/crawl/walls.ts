import type { Fetched } from "../net/outcome.js";
import type { Transaction } from "../store/transaction.js";
import { type AnalysedDocument, type Analysis, notAPage } from "../text/analyse.js";
import type { Hindrance } from "../text/compare-with-entry.js";
import { obstacleIn, obstacleOnTheWay } from "../text/obstacles.js";
import type { Crawl } from "./crawl.js";
import { reopenEntry } from "./sources/entry-health.js";
import { type FrontierEntry, isListed, isNamed } from "./target.js";

export const PICTURE: Hindrance = { reason: "picture", message: "its page has a picture, and no text of its own" };

/** What came in place of a page, and its feed entry if that is to stand in for it. */
export interface Wall {
  hindrance: Hindrance;
  standIn?: AnalysedDocument;
  /** It was stored as the page, before it was known for a wall. */
  isStored?: boolean;
}

/** Undefined if what was fetched is the page itself. */
export function wallIn(
  tx: Transaction,
  crawl: Crawl,
  entry: FrontierEntry,
  response: Fetched,
  analysis: Analysis,
): Wall | undefined {
  if (analysis.kind === "unreadable") return { hindrance: analysis };
  if (analysis.kind === "listing") return { hindrance: notAPage(analysis.listing) };
  const { ifWall, hindrance } = analysis;
  if (ifWall) {
    const { shape, pictures } = ifWall;
    const hasSameText = isSharedPage(tx, crawl, entry, response, shape, ifWall.hindrance);
    const hasOwnPictures = pictures !== undefined && !isSharedPage(tx, crawl, entry, response, shape + pictures);
    const isStored = crawl.corpus.documents.find(entry.url)?.fingerprints.shape === analysis.fingerprints.shape;
    if (hasSameText) return { hindrance: hasOwnPictures ? PICTURE : ifWall.hindrance, standIn: ifWall.entry, isStored };
  }
  if (hindrance) return { hindrance, standIn: analysis };
  if (analysis.isCompared || isNamed(entry.origin)) return undefined;

  // A page without text may still be a way to others.
  if (analysis.text === "" && (analysis.links.ids.length > 0 || !isListed(entry.origin))) return undefined;
  const obstacle =
    obstacleIn(analysis) ?? (isListed(entry.origin) ? obstacleOnTheWay(entry.url, response.url, false) : undefined);
  return obstacle && { hindrance: { reason: obstacle.cause, message: obstacle.message } };
}

/**
 * Walls have no words in common across languages, but each is the same for every article of its site.
 * So the first is taken for a page until the second is met. With a `cause`, its entry is then read again.
 */
function isSharedPage(
  tx: Transaction,
  crawl: Crawl,
  { origin, order, url }: FrontierEntry,
  response: Fetched,
  shape: string,
  cause?: Hindrance,
): boolean {
  if (!isListed(origin)) return false;
  const { ledger } = crawl;
  const { documents } = crawl.corpus;
  const reached = response.url === url ? undefined : documents.find(response.url);
  const { isShared, first } = ledger.meetShape(tx, { source: origin.source, order }, url, shape);
  if (first && cause) reopenEntry(tx, crawl, first, cause);
  return isShared || (reached !== undefined && reached.id !== documents.find(url)?.id);
}
