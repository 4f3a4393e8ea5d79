import { DAY } from "../../../core/time.js";
import type { Revision } from "../../../corpus/journal.js";
import type { Transaction } from "../../../store/transaction.js";
import { halvesOf, type Item } from "../../../text/lists/item.js";
import { obstacleIn } from "../../../text/obstacles.js";
import { storedSource, storedText } from "../finding/stored-pages.js";
import type { PageHead } from "../list-store.js";
import { livingOptions } from "../settings.js";
import type { ListsDeps } from "../view.js";
import type { ListWork } from "../work.js";
import { wordOccurrences } from "../wrappers/occurrences.js";
import type { Wrapper } from "../wrappers/wrapper.js";
import { type ListId, type ListState, teachersOf } from "./list-state.js";

/** A page that has been without its list for this long has dropped it. */
const LONGEST_OUTAGE = 30 * DAY;

/** `held` is how many of the teachers the revision seems to hold. */
export function learnStored(
  { corpus, settings }: ListsDeps,
  work: ListWork,
  revision: Revision & { held: number },
  teachers: Item[],
): Promise<Wrapper[]> {
  const source = revision.held > 1 ? storedSource(corpus, revision.revision) : undefined;
  return work.learn({ source, prose: storedText(corpus, revision) }, teachers, livingOptions(settings.lists));
}

/** A revision's wrappers take the place of those that its page had, unless it only stands in for the page. */
export function takeRevision(tx: Transaction, deps: ListsDeps, id: ListId, seen: Revision, wrappers: Wrapper[]): void {
  const { lists } = deps;
  const { document, revision, url } = seen;
  const head = lists.head(id, document);
  const lapsesAt = head && head.revision < revision ? endOfOutage(deps, id, head, seen, wrappers) : undefined;
  if (!head || lapsesAt === undefined) {
    lists.putPage(tx, id, document, { url, revision, wrappers });
    return;
  }
  const state = lists.state(id) as ListState;
  lists.putHead(tx, id, { ...head, lapsesAt });
  lists.putState(tx, id, { ...state, nextLapse: Math.min(lapsesAt, state.nextLapse ?? lapsesAt) });
}

/** Drops the pages whose list has stayed away. */
export function dropLapsedPages(tx: Transaction, { lists }: ListsDeps, id: ListId, time: number): void {
  let nextLapse: number | undefined;
  for (const { document, url, revision, lapsesAt = Infinity } of lists.heads(id)) {
    if (lapsesAt <= time) lists.putPage(tx, id, document, { url, revision, wrappers: [] });
    else if (lapsesAt < (nextLapse ?? Infinity)) nextLapse = lapsesAt;
  }
  lists.putState(tx, id, { ...(lists.state(id) as ListState), nextLapse });
}

/**
 * If the revision is an outage, until when the page's former wrappers count. An error page that we know never ends
 * them. Any other page that has lost all its names at once may be one too, in words that we do not know.
 */
function endOfOutage(
  { corpus, lists }: ListsDeps,
  id: ListId,
  head: PageHead,
  seen: Revision,
  wrappers: Wrapper[],
): number | undefined {
  if (wrappers.some(({ kind }) => head.isProse || !kind)) return undefined;
  if (obstacleIn(corpus.read(seen))) return Infinity;
  const source = corpus.documents.sourceOf(seen.revision);
  const isNamed = (item: Item): boolean => halvesOf(item).every((name) => wordOccurrences(source, name).length > 0);
  if (teachersOf(lists.state(id) as ListState).filter(isNamed).length >= (head.isProse ? 1 : 2)) return undefined;
  return Math.min(head.lapsesAt ?? Infinity, seen.time + LONGEST_OUTAGE);
}
