import { shorten } from "../../core/text.js";
import type { Box, Page } from "../extract/html/page.js";
import { contains } from "../extract/html/tally.js";
import type { PageValue } from "./value.js";

const MAX_NAME_LENGTH = 80;
const MAX_NAMES = 8;
/** A card's name is among its first lines, after a badge or a price at most. */
const NAME_REACH = 4;
/** With more lines, an element without a heading is a column of the layout, and no card. */
const MAX_CARD_LINES = 15;
/** Ranks below those of the six headings. */
const RANK = { term: 7, card: 8 };

/** A line of a page, and where it stands in the mark-up. */
export interface PlacedLine extends Pick<PageValue, "text" | "links"> {
  box: Box;
  /** The element that lays it out, such as "h2" or "li". */
  tag: string;
  isLink?: boolean;
}

/** A heading or a card's name, and the element in which it holds. */
interface Owner {
  name: string;
  line: number;
  rank: number;
  scope: Box;
  isLink?: boolean;
}

/** For each element, its first line and how many it has. */
interface Spans {
  first: Int32Array;
  count: Int32Array;
}

/** Files each line under the headings above it and the card around it. The headline is over everything, so it is left out. */
export function withOwners(page: Page, lines: PlacedLine[], headline: string | undefined): PageValue[] {
  const spans = spansOf(page, lines);
  const cards = cardsOf(page, lines, spans);
  let open: Owner[] = [];
  const named = new Map([...cards.values()].flat().map((card) => [card.line, card]));
  return lines.map(({ text, links, box, tag, isLink }, index): PageValue => {
    open = [...open.filter(({ scope }) => contains(scope, box)), ...(cards.get(index) ?? [])];
    const rank = named.has(index) || text === headline ? undefined : rankOf(tag);
    const scope = rank === undefined ? undefined : scopeOf(box, spans);
    if (rank !== undefined)
      open = open.filter((owner) => owner.scope !== scope || owner.rank < rank || owner.rank === RANK.card);
    const under = open.flatMap(({ name, line }) => (line === index ? [] : name)).slice(-MAX_NAMES);
    if (rank !== undefined && scope) open.push({ name: nameOf(text), line: index, rank, scope, isLink });
    return {
      text,
      under,
      links,
      heads: scope || named.has(index) ? nameOf(text) : undefined,
      isListed: tag === "li" || tag === "tr",
      isOnLinkedCard: open.some((owner) => owner.isLink) || (tag === "li" && isLink),
    };
  });
}

function nameOf(text: string): string {
  return shorten(text, MAX_NAME_LENGTH);
}

function rankOf(tag: string): number | undefined {
  if (/^h[1-6]$/.test(tag)) return Number(tag[1]);
  return /^(dt|summary|legend|caption)$/.test(tag) ? RANK.term : undefined;
}

/** A heading holds for the innermost element that has more than the heading. */
function scopeOf(heading: Box, { count }: Spans): Box {
  let box = heading;
  while (box.parent && ((count[box.index] ?? 0) < 2 || /^(header|hgroup)$/.test(box.tag))) box = box.parent;
  return box;
}

function spansOf({ boxes }: Page, lines: PlacedLine[]): Spans {
  const [first, count] = [new Int32Array(boxes.length).fill(lines.length), new Int32Array(boxes.length)];
  const add = ({ index }: Box, from: number, more: number): void => {
    first[index] = Math.min(first[index] ?? 0, from);
    count[index] = (count[index] ?? 0) + more;
  };
  for (const [index, { box }] of lines.entries()) add(box, index, 1);
  for (const { parent, index } of boxes.toReversed()) if (parent) add(parent, first[index] ?? 0, count[index] ?? 0);
  return { first, count };
}

/** The cards by their first line, outermost first. A card has several lines, and a sibling of its own kind. */
function cardsOf({ boxes }: Page, lines: PlacedLine[], { first, count }: Spans): Map<number, Owner[]> {
  const kindOf = ({ parent, tag, attributes }: Box): string =>
    `${parent?.index} ${tag} ${attributes.class?.trim().split(/\s/, 1)[0]}`;
  const filled = boxes.filter(({ index }) => count[index]);
  const [kinds, texts] = [countsOf(filled.map(kindOf)), countsOf(lines.map(({ text }) => text))];
  const cards = new Map<number, Owner[]>();
  const taken = new Set<number>();
  // From the inside out: a row of cards is no card, since its first card has taken the name.
  for (const scope of filled.reverse()) {
    const [start = 0, length = 0] = [first[scope.index], count[scope.index]];
    if (length < 2 || length > MAX_CARD_LINES || (kinds.get(kindOf(scope)) ?? 0) < 2 || /^[uod]l$/.test(scope.tag))
      continue;
    const own = lines.slice(start, start + length);
    const headings = own.filter(({ tag }) => rankOf(tag) !== undefined);
    const names = own.slice(0, NAME_REACH).filter(({ text }) => texts.get(text) === 1 && /\p{L}{2}/u.test(text));
    const name = headings.length === 1 ? headings[0] : (names.find(({ isLink }) => isLink) ?? names[0]);
    if (!name || headings.length > 1 || taken.has(start + own.indexOf(name))) continue;
    const card = {
      name: nameOf(name.text),
      line: start + own.indexOf(name),
      rank: RANK.card,
      scope,
      isLink: name.isLink,
    };
    taken.add(card.line);
    cards.set(start, [card, ...(cards.get(start) ?? [])]);
  }
  return cards;
}

function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
