import type { StoredDocument } from "../../corpus/document-store.js";
import type { DocumentOutcome } from "../../corpus/outcome.js";
import { recordDocument, type Sighting } from "../../corpus/record-document.js";
import { type Doubt, doubtOf, gistOf } from "../../stages/edits/doubt.js";
import type { PageMemory } from "../../stages/edits/history.js";
import { type EditJudgement, judgeUnchanged } from "../../stages/edits/judge.js";
import type { Notice } from "../../stages/edits/notice.js";
import { areAlike, type Loss } from "../../stages/edits/outage.js";
import { type Snapshot, snapshotOf } from "../../stages/edits/snapshot.js";
import type { Transaction } from "../../store/transaction.js";
import type { AnalysedDocument } from "../../text/analyse.js";
import { type Obstacle, obstacleOnTheWay } from "../../text/obstacles.js";
import type { CrawlDeps } from "../deps.js";

/** What a visit brought: too little of the page to say yet, something else in its place, or the page. */
export type Look =
  | { kind: "doubtful"; doubt: Doubt }
  | { kind: "blocked"; obstacle: Obstacle & Partial<Notice> }
  | { kind: "read"; outcome: DocumentOutcome; isEdited: boolean; loss?: Loss };

/**
 * Judges a revisited page before it is stored, so that neither noise nor a block page becomes a version.
 * `doubt` is what the visit before left open.
 */
export function recordLook(
  tx: Transaction,
  deps: CrawlDeps,
  page: AnalysedDocument,
  addresses: Sighting["addresses"],
  doubt?: Doubt,
): Look {
  const { corpus, clock, edits } = deps;
  const time = clock();
  const known = corpus.documents.find(addresses[0]);
  const reached = addresses.at(-1) ?? addresses[0];
  const detour = obstacleOnTheWay(
    addresses[0],
    reached,
    known !== undefined && corpus.documents.find(reached)?.id !== known.id,
  );
  if (detour) return { kind: "blocked", obstacle: detour };

  const memory = known && edits.memoryOf(known.id, known.revision);
  const seen: Snapshot = { ...page, url: known?.url ?? addresses[0], time };
  const isSeenAgain = doubt !== undefined && areAlike(doubt.text, gistOf(seen));
  const verdict = edits.judge(memory, seen, isSeenAgain ? doubt.reach : undefined);
  const { notice, loss } = verdict;
  // A second look settles it, even if it brings other words. But what the site shows elsewhere may have changed with them.
  const isOpen = !doubt || (!isSeenAgain && (doubt.isSettled || doubt.reach === "site"));
  if (loss && isOpen)
    return { kind: "doubtful", doubt: doubtOf(seen, loss, snapshotOf(corpus, memory?.baseline?.revision)) };
  if (notice) {
    if (known && memory) edits.history.put(tx, known.id, { ...memory, notice });
    return { kind: "blocked", obstacle: notice };
  }
  // The stage judges the version again, and does not see the site's other answer.
  if (known && memory && loss === "unexplained") edits.history.put(tx, known.id, { ...memory, confirmedAt: time });

  // The stage may still be behind, just after a restart. It then judges this version in its turn.
  if (
    known &&
    verdict.kind === "noise" &&
    memory?.baseline?.revision === known.revision &&
    memory.last.kind !== "blocked" &&
    !deps.changesAList(known, page.packedSource)
  ) {
    remember(tx, deps, known, memory, verdict);
    if (known.fingerprints.content !== page.fingerprints.content) corpus.counters.add(tx, "versions", "not-stored");
    return { kind: "read", outcome: unchanged(tx, deps, known, addresses[0]), isEdited: false };
  }
  // A known page that redirects elsewhere for a while must not become the document that it finds there.
  const sighting: Sighting = { addresses: known ? [addresses[0]] : addresses, time, reason: "It is a watched page." };
  const outcome = recordDocument(tx, deps, page, sighting);
  // They are followed only if the page turns out to feed a list.
  const outlinks = page.links.ids.filter((_, at) => page.links.inMainText[at]);
  corpus.links.put(tx, outcome.document, outlinks);
  return { kind: "read", outcome, isEdited: verdict.changes.length > 0, loss };
}

/** The server says that nothing has changed, which counts as a look at which every line held still. */
export function recordNotModified(tx: Transaction, deps: CrawlDeps, url: string): DocumentOutcome[] {
  const { corpus, edits, clock, settings } = deps;
  const known = corpus.documents.find(url);
  if (!known) return [];
  const memory = known.revision === known.id ? edits.memoryOf(known.id) : edits.history.memoryOf(known.id);
  if (memory) remember(tx, deps, known, memory, judgeUnchanged(memory, clock(), settings.edits));
  return [unchanged(tx, deps, known, url)];
}

/** Keeps what a look without a new version has shown. */
function remember(
  tx: Transaction,
  { edits, clock }: CrawlDeps,
  { id, url }: StoredDocument,
  memory: PageMemory,
  { learned, settled }: Pick<EditJudgement, "learned" | "settled">,
): void {
  edits.history.put(tx, id, { ...memory, ...learned });
  edits.sumUp(tx, { url, time: clock() }, memory, settled);
}

function unchanged(
  tx: Transaction,
  { corpus, matches: all }: CrawlDeps,
  { id, revision }: StoredDocument,
  url: string,
): DocumentOutcome {
  const matches = all.of(id);
  corpus.counters.add(tx, "documents", "unchanged");
  return {
    kind: "unchanged",
    url,
    document: id,
    title: corpus.journal.get(revision)?.title ?? "",
    relevance: Math.max(0, ...matches.map(({ score }) => score)),
    topics: matches.map(({ topic }) => topic),
  };
}
