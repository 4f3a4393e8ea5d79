import { halvesOf, type Item, itemKey, itemText, nameKey } from "../../../text/lists/item.js";
import { isCommonWord } from "../../../text/terms/word-class.js";
import type { Mention, Wrapper } from "../wrappers/wrapper.js";

const MAX_ALIASES = 8;
/** How many of a member's pages must use an alias that opens or extends its name, or any other but its ending. */
const USUAL_SHARE = { overlapping: 0.2, other: 0.04 };

/** An item on one page. */
export interface Sighting {
  page: number;
  wrapper: Wrapper;
  mention: Mention;
}

/**
 * What a member is called, given the keys of its names. Lists in mark-up decide that unless they are rare, and otherwise
 * the commonest name does, in full where a page shortens it. The `known` keys are always among its names.
 */
export function spellingOf(
  sightings: Sighting[],
  keys: string[],
  known: ReadonlySet<string>,
): { item: Item; aliases?: string[] } {
  const inFull = ({ mention: { item, full } }: Sighting): Item => (full && keys.includes(nameKey(full)) ? full : item);
  const listed = sightings.filter(({ wrapper }) => !wrapper.kind);
  const name = bySpelling(
    (listed.length >= Math.min(3, sightings.length / 4) ? listed : sightings).map(inFull),
  )[0] as Item;
  const item = bySpelling(sightings.map(inFull).filter((one) => itemKey(one) === itemKey(name)))[0] as Item;
  if (keys.length === 1) return { item };
  const spellings = sightings.flatMap((one) => [...new Set([one.mention.item, inFull(one)])]).map(itemText);
  const uses = new Map<string, number>();
  for (const key of spellings.map(nameKey)) uses.set(key, (uses.get(key) ?? 0) + 1);
  const aliases = bySpelling(spellings)
    .map(itemText)
    .filter((name) => {
      const [key, count = 0] = [nameKey(name), uses.get(nameKey(name))];
      return uses.delete(key) && key !== itemKey(item) && isWorthNaming(key, itemKey(item), count / sightings.length);
    });
  const all = aliases.slice(0, MAX_ALIASES);
  for (const key of keys.filter((one) => known.has(one))) {
    if (![item, ...all].some((name) => itemKey(name) === key))
      all.push(spellings.find((name) => nameKey(name) === key) ?? key);
  }
  return all.length > 0 ? { item, aliases: all } : { item };
}

/** A topic matches a member's aliases. So "Billionaire Tom Steyer" is none, and neither is a stray "Tom" or "Department". */
function isWorthNaming(alias: string, name: string, share: number): boolean {
  if (name.includes(" ") && alias.endsWith(` ${name}`)) return false;
  if (name.split(" ").includes(alias) && isCommonWord(alias)) return false;
  const overlaps = name.startsWith(`${alias} `) || ` ${alias} `.includes(` ${name} `);
  return name.endsWith(` ${alias}`) || share >= (overlaps ? USUAL_SHARE.overlapping : USUAL_SHARE.other);
}

/** The commonest spellings first, where one from running text outvotes those from addresses and headings. */
function bySpelling(items: Item[]): Item[] {
  const votes = new Map<string, { item: Item; count: number }>();
  for (const item of items) {
    const text = itemText(item);
    const vote = votes.get(text) ?? { item, count: 0 };
    const isPlain = halvesOf(item).every((name) => !name.includes("_") && name !== name.toLowerCase());
    vote.count += isPlain ? (text === text.toUpperCase() ? 2 : 4) : 1;
    votes.set(text, vote);
  }
  return [...votes.values()].sort((a, b) => b.count - a.count).map(({ item }) => item);
}
