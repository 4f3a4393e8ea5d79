import { fromHeadline, withoutAppendix, withoutClosingNotes } from "./edges.js";
import type { Outline } from "./outline.js";
import { type Block, type Box, isHeading, type Page } from "./page.js";
import { contains, lengthOf, linkedOf, outside, proseOf, tally, total } from "./tally.js";

/** Where more of a region's text than this is in links, the links are what it is for. */
const LISTING_SHARE = 0.4;
/** The share of linked text that makes a teaser of a group of blocks, of a single block, and of one with a label. */
const TEASER_GROUP_SHARE = 0.6;
const TEASER_SHARE = 0.8;
const LABELLED_TEASER_SHARE = 0.5;
/** What holds more of the text than this is part of it, whatever it looks like. */
const MINOR_SHARE = 0.3;
const MAX_INSERTED_SHARE = 0.5;
/** What a figure shows is among its first few elements. */
const FIGURE_REACH = 10;
const MAX_CARD_LENGTH = 500;
/** An article with more linked headings is a review of the things that they name. */
const MAX_LINKED_HEADINGS = 3;
const MAX_LABEL_LENGTH = 40;
const MIN_TITLE_LENGTH = 20;
const MAX_CREDIT_LENGTH = 120;
const PICTURE_LABEL = "(?:titel|beitrags|symbol|foto)?(?:[pf]h?oto|bild|image|imagen|credit|crédito?)s?";
const COPYRIGHT_YEAR = String.raw`(?:\(c\)|copyright) \d{4}`;
const CREDIT = new RegExp(String.raw`[©ⓒ]|^\W{0,3}(?:${COPYRIGHT_YEAR}|(?:${PICTURE_LABEL}|copyright) ?:)`, "iu");

/** An article without what was put into it and around it: teasers, credits, forms, and the labels that these leave. */
export function trimmed(outline: Outline, region: Box, all: Block[]): Block[] {
  if (total(all, linkedOf) >= total(all, lengthOf) * LISTING_SHARE) return all;
  const blocks = withoutInserts(outline, region, fromHeadline(all, outline.headline));
  const own = blocks.filter((block) => !isTeaser(block) && !isCredit(block));
  return withoutBareLabels(outline.page, withoutClosingNotes(withoutAppendix(own)));
}

/** Who owns a picture or the page. */
export function isCredit({ text, tag }: Block): boolean {
  return text.length <= MAX_CREDIT_LENGTH && tag !== "pre" && tag !== "tr" && CREDIT.test(text);
}

function withoutInserts(outline: Outline, region: Box, blocks: Block[]): Block[] {
  const { page, headline, roleOf } = outline;
  const linked = tally(page, blocks, linkedOf);
  const length = tally(page, blocks, lengthOf);
  const count = tally(page, blocks, () => 1);
  const data = tally(page, blocks, (block) => Number(isData(block, region)));
  const without = (rest: Block[], test: (box: Box) => boolean): Block[] =>
    outside(page, rest, (box) => count(box) > 0 && data(box) === 0 && test(box), region);
  const isTeaserGroup = (box: Box): boolean => count(box) > 1 && linked(box) > length(box) * TEASER_GROUP_SHARE;
  const unlinked = without(blocks, isTeaserGroup);

  // A standfirst doubles as the article's teaser, and is often named so.
  const opening = [headline, blocks.find((block) => block !== headline && proseOf(block) > MAX_LABEL_LENGTH)];
  const isOpening = (box: Box): boolean => opening.some((block) => block && contains(box, block.box));
  const isPicture = (box: Box): boolean =>
    box.tag === "figure" && length(box) < MAX_CARD_LENGTH && !holdsQuotationOrTable(page, box);
  const isInsert = (box: Box): boolean =>
    (roleOf(box) === "insert" || isPicture(box)) && length(box) < length(region) * MINOR_SHARE && !isOpening(box);
  const rest = unlessMuchIsLost(without(unlinked, isInsert), unlinked, MAX_INSERTED_SHARE);

  // A card is the headline of another page, with a few words on it.
  const links = new Set(rest.filter((block) => isHeading(block) && block !== headline && isLink(block)));
  if (links.size === 0) return rest;
  const headings = tally(page, [...links], () => 1);
  const isCard = (box: Box): boolean => headings(box) === 1 && count(box) > 1 && length(box) < MAX_CARD_LENGTH;
  const withoutCards = without(rest, isCard).filter((block) => links.size > MAX_LINKED_HEADINGS || !links.has(block));
  return unlessMuchIsLost(withoutCards, rest, MINOR_SHARE);
}

/** Many small boxes of one kind may be the slides of a gallery, or the vacancies that the page is there for. */
function unlessMuchIsLost(rest: Block[], all: Block[], share: number): Block[] {
  return total(rest, lengthOf) > total(all, lengthOf) * (1 - share) ? rest : all;
}

function holdsQuotationOrTable({ boxes }: Page, { index, last }: Box): boolean {
  const first = boxes.slice(index, Math.min(last, index + FIGURE_REACH) + 1);
  return first.some(({ tag }) => tag === "blockquote" || tag === "table");
}

/** Table rows, and the items of a list that stands in the article's own flow, are content even if all are links. */
function isData({ tag, box }: Block, region: Box): boolean {
  const item = box.tag === "li" ? box : box.parent;
  return tag === "tr" || tag === "pre" || (tag === "li" && item?.parent?.parent === region);
}

function isLink({ text, linked }: Block): boolean {
  return linked > text.length * TEASER_SHARE;
}

/** A line that is a link, with or without a label such as "Read also:". */
function isTeaser(block: Block): boolean {
  const { tag, text, linked } = block;
  if (linked <= text.length * LABELLED_TEASER_SHARE || tag === "tr" || tag === "li" || text.includes("http"))
    return false;
  const label = text.slice(0, Math.min(text.length - linked, MAX_LABEL_LENGTH));
  const namesPage = linked >= MIN_TITLE_LENGTH && text.length <= MAX_CARD_LENGTH;
  return (namesPage && /[:：]/.test(label)) || (isLink(block) && !isHeading(block));
}

/** A heading, or a line like "More on this:", goes where all that it stood over was left out. */
function withoutBareLabels(page: Page, blocks: Block[]): Block[] {
  const kept = new Set(blocks);
  let [nextKept, next]: (Block | undefined)[] = [];
  for (const block of page.blocks.toReversed()) {
    if (kept.has(block)) {
      if (next && next !== nextKept && isBareLabel(block, next, nextKept)) kept.delete(block);
      else nextKept = block;
    }
    next = block;
  }
  return kept.size > 0 ? [...kept] : blocks;
}

function isBareLabel(block: Block, lost: Block, nextKept: Block | undefined): boolean {
  const isShort = block.text.length <= MAX_LABEL_LENGTH;
  const stoodOverLinks = isShort && lost.linked > lost.text.length / 2;
  if (!isHeading(block)) return isShort && /[:：]$/.test(block.text) && (stoodOverLinks || !nextKept);
  return stoodOverLinks || !nextKept || (isHeading(nextKept) && nextKept.tag <= block.tag);
}
