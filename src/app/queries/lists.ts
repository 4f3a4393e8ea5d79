import { UsageError } from "../../core/errors.js";
import { optionalIsoTime } from "../../core/time.js";
import type { FormerMember, Member } from "../../stages/lists/list-store.js";
import { configuredLists } from "../../stages/lists/living/adopt-lists.js";
import type { ListId } from "../../stages/lists/living/list-state.js";
import { type ListDecision, supportFor } from "../../stages/lists/living/membership.js";
import { byAnyKey, type Evidence, keysOf, type RankedItem } from "../../stages/lists/ranking/ranking.js";
import { type Item, itemKey, itemText } from "../../text/lists/item.js";
import { parseItem } from "../../text/lists/seeds.js";
import type { Settings } from "../config/settings.js";
import type { Reads } from "./views.js";

/** Characters of source on each side of an item. */
const EXCERPT_REACH = 160;

export interface ListSummary {
  topic: string;
  list: string;
  seeds: Item[];
  /** The seeds' other names. */
  aliases: string[];
  /** Without the seeds. */
  members: number;
  /** How many pages with wrappers it rests on. */
  pages: number;
  /** The config no longer names it. */
  isPaused: boolean;
}

export interface ListItem extends RankedItem {
  topic: string;
  list: string;
  /** A candidate has been found, but is not sure enough to be a member. A removed item was one. */
  status: "seed" | Member["status"] | "candidate" | "removed" | "rejected";
  /** The user split it off from a member, whose alias it was. */
  isSplit?: true;
  /** When a member joined. */
  since?: string;
  /** When a former member left. */
  until?: string;
}

export interface ItemEvidence extends Evidence {
  title: string;
  /** The source around the item or, with `kind`, the text, as plain characters. The item begins where `before` ends. */
  before: string;
  after: string;
}

/** Every list in the store or in the config. */
export function listSummaries({ lists }: Reads<"lists">, settings: Settings): ListSummary[] {
  const stored = lists.ids().map((id) => ({ id, seeds: lists.state(id)?.seeds ?? [] }));
  const all = new Map([...stored, ...configuredLists(settings)].map((one) => [JSON.stringify(one.id), one]));
  return Array.from(all.values(), ({ id, seeds }) => ({
    topic: id[0],
    list: id[1],
    seeds,
    aliases: seeds.flatMap((seed) => lists.aliases(id).get(itemKey(seed)) ?? []),
    members: lists.members(id).length,
    pages: lists.heads(id).length,
    isPaused: lists.state(id)?.isPaused ?? false,
  }));
}

/** The list that goes by `makers` or, where two topics have one of that name, by `batteries/makers`. */
export function findList(views: Reads<"lists">, settings: Settings, name: string): ListSummary {
  const all = listSummaries(views, settings);
  const fullName = ({ topic, list }: ListSummary): string => `${topic}/${list}`;
  const exact = all.filter((one) => [one.list, fullName(one)].includes(name));
  const alike = all.filter((one) => [one.list, fullName(one)].some((own) => own.toLowerCase() === name.toLowerCase()));
  const found = exact.length > 0 ? exact : alike;
  if (found.length > 1)
    throw new UsageError("ambiguous-list", `say which "${name}" you mean: ${found.map(fullName).join(", ")}`);
  if (found[0]) return found[0];
  const advice =
    all.length > 0 ? `there is ${all.map(fullName).join(", ")}` : "add one under a topic's `lists:` in the config";
  throw new UsageError("unknown-list", `there is no list "${name}": ${advice}`);
}

/** Seeds, members, removed and rejected items, and candidates, in that order. Members and candidates come best first. */
export function listItems({ lists }: Reads<"lists">, { topic, list, seeds }: ListSummary): ListItem[] {
  const id: ListId = [topic, list];
  const ranking = lists.ranking(id);
  const [ranked, taken] = [byAnyKey(ranking), new Set<unknown>()];
  const split = new Map(lists.state(id)?.split?.map((item) => [itemKey(item), item]));
  const take = (item: Item, status: ListItem["status"], times: Partial<FormerMember> = {}): ListItem[] => {
    const found = ranked.get(itemKey(item));
    // What the user typed is always shown. The rest may have become another row's alias.
    if (taken.has(itemKey(item)) || (found && taken.has(found) && (status === "candidate" || status === "removed")))
      return [];
    taken.add(itemKey(item)).add(found);
    const support = supportFor(item, found);
    const confidence = status === "rejected" ? 0 : status === "seed" || status === "accepted" ? 1 : support.confidence;
    return [
      {
        topic,
        list,
        ...support,
        status,
        confidence,
        ...(split.has(itemKey(item)) && { isSplit: true }),
        since: optionalIsoTime(times.since),
        until: optionalIsoTime(times.until),
      },
    ];
  };
  const given = seeds.flatMap((item) => take(item, "seed"));
  const members = lists.members(id).flatMap((member) => take(member.item, member.status, member));
  const rejected = (lists.state(id)?.rejected ?? []).flatMap((item) => take(item, "rejected"));
  const removed = lists.formerMembers(id).flatMap(({ item, until }) => take(item, "removed", { until }));
  // Those that were split off come first, or the user would never find them again.
  const candidates = [...split.values(), ...ranking.map(({ item }) => item)].flatMap((item) => take(item, "candidate"));
  return [...given, ...members.sort((a, b) => b.score - a.score), ...removed, ...rejected, ...candidates];
}

/** The pages of a living list that have the item, best first, each with its wrapper and its place in the source. */
export function itemEvidence(
  views: Reads<"lists">,
  { topic, list }: ListSummary,
  item: Item,
  limit = 20,
): ItemEvidence[] {
  const id: ListId = [topic, list];
  const keys = keysOf(byAnyKey(views.lists.ranking(id)).get(itemKey(item)) ?? { item });
  const found: ItemEvidence[] = [];
  for (const { document, url, revision } of views.lists.heads(id).sort((a, b) => b.quality - a.quality)) {
    const [evidence] = (views.lists.page(id, document)?.wrappers ?? []).flatMap(({ pattern, kind, mentions }) =>
      mentions
        .filter(({ key }) => keys.includes(key))
        .map(({ offset }) => ({ url, revision, wrapper: pattern, offset, ...(kind && { kind }) })),
    );
    if (evidence && found.push(inContext(views, evidence)) === limit) break;
  }
  return found;
}

/** Any evidence from the store, such as `expandStored` gives, with the source around it. */
export function inContext({ corpus: { journal, documents } }: Reads, evidence: Evidence): ItemEvidence {
  const { revision = 0, offset } = evidence;
  const source = evidence.kind ? documents.textOf(revision) : documents.sourceOf(revision);
  return {
    ...evidence,
    title: journal.get(revision)?.title ?? "",
    before: source.slice(Math.max(0, offset - EXCERPT_REACH), offset),
    after: source.slice(offset, offset + EXCERPT_REACH),
  };
}

/** Reads an item of this list as it is typed. */
export function parseItemOf({ seeds }: ListSummary, text: string): Item {
  return parseItem(text, typeof seeds[0] !== "string");
}

/** Checks the user's word on some items, as they are typed. The result is queued as a decision under `LIST_STAGE`. */
export function listDecision(
  views: Reads<"lists">,
  summary: ListSummary,
  texts: string[],
  verdict: ListDecision["verdict"],
): ListDecision {
  const { topic, list, seeds, aliases } = summary;
  const items = texts.map((text) => parseItemOf(summary, text));
  if (verdict === "split") return { topic, list, items: items.map((item) => aliasOn(views, summary, item)), verdict };
  const seed = [...seeds, ...aliases].find((one) => items.some((item) => itemKey(item) === itemKey(one)));
  if (seed !== undefined) {
    throw new UsageError(
      "item-is-seed",
      `"${itemText(seed)}" is a seed of the list "${list}": change it in the config`,
    );
  }
  return { topic, list, items, verdict };
}

/** The alias as the list spells it. */
function aliasOn(views: Reads<"lists">, summary: ListSummary, typed: Item): string {
  const aliases = listItems(views, summary).flatMap((one) => one.aliases ?? []);
  const alias = aliases.find((one) => itemKey(one) === itemKey(typed));
  if (alias !== undefined) return alias;
  throw new UsageError("unknown-alias", `"${itemText(typed)}" is no alias on the list "${summary.list}"`);
}
