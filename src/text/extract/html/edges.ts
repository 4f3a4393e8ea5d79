import type { Block, Box } from "./page.js";
import { lengthOf, linkedOf, proseOf, total } from "./tally.js";

/** With this much prose a page is there to be read, and not to show a state. */
export const REPORT_LENGTH = 1000;
/** No more of the text than this is cut from its start or its end. */
const EDGE_SHARE = 0.15;
const MAX_NOTE_LENGTH = 500;
/** What is longer than a note, with less of it in links, is a further section, such as questions and answers. */
const SECTION_LINK_SHARE = 0.05;
const LAYOUT_TAGS = new Set(["div", "section", "article", "main", "td", "body"]);
const MAX_HOLDER_LEVELS = 8;
const MAX_NAME_LENGTH = 100;

/** Without the section's name, the breadcrumbs and whatever else stands above the headline. */
export function fromHeadline(blocks: Block[], headline: Block | undefined): Block[] {
  const above = blocks.slice(0, headline ? Math.max(0, blocks.indexOf(headline)) : 0);
  return total(above, proseOf) < total(blocks, proseOf) * EDGE_SHARE ? blocks.slice(above.length) : blocks;
}

/** A text's paragraphs lie in elements of one kind. Boxes of other kinds that follow the last were appended to it. */
export function withoutAppendix(blocks: Block[]): Block[] {
  const prose = total(blocks, proseOf);
  if (prose < REPORT_LENGTH) return blocks;
  const proseByHolder = new Map<string, number>();
  for (const block of blocks) {
    const holder = holderOf(block);
    proseByHolder.set(holder, (proseByHolder.get(holder) ?? 0) + proseOf(block));
  }
  const isData = ({ tag, linked }: Block): boolean => /^(tr|pre)$/.test(tag) || (linked === 0 && /^(li|dd)$/.test(tag));
  const isOwn = (block: Block): boolean =>
    isData(block) || (proseByHolder.get(holderOf(block)) ?? 0) > prose * EDGE_SHARE;
  const end = blocks.findLastIndex(isOwn) + 1;
  const tail = blocks.slice(end);
  const length = total(tail, lengthOf);
  return length > MAX_NOTE_LENGTH && total(tail, linkedOf) < length * SECTION_LINK_SHARE ? blocks : upTo(blocks, end);
}

/** Editors set their closing words apart in italics or bold: where to follow, to donate, or to read of the author. */
export function withoutClosingNotes(blocks: Block[]): Block[] {
  const isNote = ({ box, tag, text, linked }: Block): boolean =>
    tag === "p" && linked > 0 && text.length <= MAX_NOTE_LENGTH && /^(em|i|strong|b|small)$/.test(box.tag);
  return upTo(blocks, blocks.findLastIndex((block) => !isNote(block)) + 1);
}

function upTo(blocks: Block[], end: number): Block[] {
  return total(blocks.slice(end), lengthOf) < total(blocks, lengthOf) * EDGE_SHARE ? blocks.slice(0, end) : blocks;
}

/** The name of the nearest element around a block that belongs to the layout, and not to the text's own mark-up. */
function holderOf(block: Block): string {
  let box: Box | undefined = block.box;
  for (let level = 0; box && level < MAX_HOLDER_LEVELS; level++, box = box.parent) {
    if (!LAYOUT_TAGS.has(box.tag)) continue;
    const name = box.attributes.class || box.attributes.id;
    if (name || box.tag !== "div") return name?.slice(0, MAX_NAME_LENGTH) ?? box.tag;
  }
  return "";
}
