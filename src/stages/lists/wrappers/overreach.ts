import type { Wrapper } from "./wrapper.js";

/** A gap this many times the usual one ends a list. */
const BREAK = 4;
/** So does the edge of a menu, a side bar or the like, however close the next item is. */
const PART_OF_A_PAGE = /<\/?(?:nav|aside|main|header|footer|select)[\s>]/i;
/** What is left of the firmness of a wrapper that reaches into other lists of its page, or into other columns. */
const [PAST_A_BREAK, ACROSS_COLUMNS] = [0.5, 0.15];

/**
 * `<td>[...]</td>` extracts a table's names, and its ranks and countries too. It is doubted and not dropped,
 * since a table may also be one list set in several columns: other pages can still bear its items out.
 */
export function againstColumns(wrapper: Wrapper, columns: Wrapper[], seedKeys: ReadonlySet<string>): Wrapper {
  if (columns.includes(wrapper)) return wrapper;
  const seeds = wrapper.mentions.filter(({ key }) => seedKeys.has(key));
  const isAcross = ({ mentions }: Wrapper): boolean => {
    const keys = new Set(mentions.map(({ key }) => key));
    const [from, to] = [mentions[0]?.offset ?? 0, mentions.at(-1)?.offset ?? 0];
    const within = wrapper.mentions.filter(({ offset }) => offset >= from && offset <= to);
    return seeds.every(({ key }) => keys.has(key)) && within.some(({ key }) => !keys.has(key));
  };
  return columns.some(isAcross) ? { ...wrapper, firmness: wrapper.firmness * ACROSS_COLUMNS } : wrapper;
}

/**
 * One template often serves several lists on a page, such as the menus for make, year and price.
 * If so, this adds the wrapper confined to the stretch that holds the seeds, and doubts the whole.
 */
export function withRegion(source: string, wrapper: Wrapper, seedKeys: ReadonlySet<string>): Wrapper[] {
  const mentions = wrapper.mentions.toSorted((a, b) => a.offset - b.offset);
  let first = mentions.findIndex(({ key }) => seedKeys.has(key));
  let last = mentions.findLastIndex(({ key }) => seedKeys.has(key));
  if (first === last) return [wrapper];
  const gaps = Uint32Array.from(mentions.slice(1), ({ offset }, index) => offset - (mentions[index]?.offset ?? 0));
  const widest = BREAK * (gaps.toSorted()[gaps.length >> 1] ?? 0);
  const leavesPart = (gap: number): boolean =>
    PART_OF_A_PAGE.test(source.slice(mentions[gap]?.offset, mentions[gap + 1]?.offset));
  // Where each item is a card with such parts of its own, they mean nothing.
  const heedsParts = !leavesPart(first) || (first + 1 < gaps.length && !leavesPart(first + 1));
  const isWithin = (gap: number): boolean => (gaps[gap] ?? Infinity) <= widest && !(heedsParts && leavesPart(gap));
  while (isWithin(first - 1)) first -= 1;
  while (isWithin(last)) last += 1;
  if (last - first + 1 === mentions.length) return [wrapper];
  return [
    { ...wrapper, mentions: mentions.slice(first, last + 1) },
    { ...wrapper, firmness: wrapper.firmness * PAST_A_BREAK },
  ];
}
