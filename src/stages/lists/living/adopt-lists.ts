import { digest } from "../../../core/hash.js";
import type { Transaction } from "../../../store/transaction.js";
import { type Item, itemKey } from "../../../text/lists/item.js";
import { parseSeeds } from "../../../text/lists/seeds.js";
import type { Member } from "../list-store.js";
import type { ListsDeps } from "../view.js";
import { LIST_STAGE, type ListId, type ListState } from "./list-state.js";

interface ConfiguredList {
  id: ListId;
  seeds: Item[];
}

export function configuredLists({ topics }: ListsDeps["settings"]): ConfiguredList[] {
  return Object.entries(topics).flatMap(([topic, { lists }]) =>
    Object.entries(lists).map(([list, seeds]): ConfiguredList => ({ id: [topic, list], seeds: parseSeeds(seeds) })),
  );
}

/**
 * Brings a stored list into line with the config. One that is new, has other seeds or has missed documents is
 * searched for again. Its members stay until that is done, so that those who remain are not announced twice.
 */
export function adoptList(
  tx: Transaction,
  { corpus: { journal }, lists, settings, clock }: ListsDeps,
  { id, seeds }: ConfiguredList,
): void {
  const { wrapperType, minContext } = settings.lists;
  const basis = digest(JSON.stringify([seeds.map(itemKey).sort(), wrapperType, minContext]));
  const former = lists.state(id);
  const isSame = former?.basis === basis;
  if (isSame && !former.isPaused && former.settledThrough !== undefined) return;

  for (const { document } of isSame ? [] : lists.heads(id)) lists.removePage(tx, id, document);
  const seedKeys = new Set(seeds.map(itemKey));
  const stillCounts = (item: Item): boolean => typeof item === typeof seeds[0] && !seedKeys.has(itemKey(item));
  const accepted = [...(former?.accepted ?? []), ...(former?.shelved?.accepted ?? [])];
  const rejected = [...(former?.rejected ?? []), ...(former?.shelved?.rejected ?? [])];
  // A list that was paused or cut short has yet to announce what came after its newest page.
  const lastJudged = ({ isPaused, ranked, version }: ListState): number =>
    isPaused || ranked < version
      ? Math.max(0, ...lists.heads(id).flatMap((head) => (head.version <= ranked ? head.revision : [])))
      : journal.positionOf(LIST_STAGE);
  const state: ListState = {
    seeds,
    basis,
    accepted: accepted.filter(stillCounts),
    rejected: rejected.filter(stillCounts),
    split: former?.split,
    shelved: {
      accepted: accepted.filter((item) => !stillCounts(item)),
      rejected: rejected.filter((item) => !stillCounts(item)),
    },
    helpers: isSame ? former.helpers : [],
    searched: [],
    version: (former?.version ?? 0) + 1,
    ranked: former?.ranked ?? 0,
    isPaused: false,
    settledThrough: isSame ? (former.settledThrough ?? lastJudged(former)) : 0,
    nextLapse: isSame ? former.nextLapse : undefined,
  };
  lists.putState(tx, id, state);
  lists.putFormerMembers(
    tx,
    id,
    lists.formerMembers(id).filter(({ item }) => stillCounts(item)),
  );
  const acceptedAgain = (former?.shelved?.accepted ?? []).map(
    (item): Member => ({ item, status: "accepted", since: clock() }),
  );
  lists.putMembers(
    tx,
    id,
    [...lists.members(id), ...acceptedAgain].filter(({ item }) => stillCounts(item)),
  );
}
