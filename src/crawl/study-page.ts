import type { StoredDocument } from "../corpus/document-store.js";
import type { Transaction } from "../store/transaction.js";
import type { AnalysedDocument } from "../text/analyse.js";
import type { Crawl } from "./crawl.js";
import type { PageScore } from "./priority/focus.js";
import { queueLinks } from "./queue-links.js";
import { rerankFront } from "./rerank.js";
import type { Target } from "./target.js";

/** Enters a stored page in the link database, learns from it and queues its links. */
export function studyPage(
  tx: Transaction,
  crawl: Crawl,
  target: Target,
  document: StoredDocument,
  page: AnalysedDocument,
): PageScore[] {
  const { frontier, guide, corpus } = crawl;
  const { links, feeds } = page;
  const places = crawl.menus.without(links);
  tx.onRollback(() => crawl.menus.uncount(links));
  const outlinks = new Float64Array(places.map((at) => links.ids[at] ?? 0));
  corpus.links.put(tx, document.id, outlinks);
  const verdicts = guide.study(tx, { target, revision: corpus.current(document), outlinks });
  frontier.together(tx, () => queueLinks(tx, crawl, target, { links, places, feeds }, verdicts));
  for (const focus of guide.focuses) if (focus.takeRerankTurn(tx)) rerankFront(tx, frontier, focus);
  return verdicts;
}
