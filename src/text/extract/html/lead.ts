import { lettersOf } from "./letters.js";
import type { Outline } from "./outline.js";
import type { Block } from "./page.js";
import { contains, lineOf, unlinkedOf } from "./tally.js";

/** A shorter line is a byline, a label or a button. */
const MIN_LEAD_LENGTH = 80;
const MAX_LINKED_SHARE = 0.4;
/** With more blocks between them, a headline is not that of the text. */
const MAX_DISTANCE = 100;
/** So many letters are enough to know a paragraph by. A description is often cut short after them. */
const OPENING_LENGTH = 40;
/** The body may repeat its lead within so many blocks. */
const REPEAT_REACH = 5;
const SENTENCE_END = /[.!?…。！？؟।]["'”“’»«)]?$/;

/**
 * The standfirst and opening paragraphs that stand between an article's headline and its body. They are prose that is
 * no furniture (`candidates`), or what the page gives as its own description, wherever that is put.
 */
export function leadOf({ page, headline }: Outline, candidates: Block[], body: Block[]): Block[] {
  const [first] = body;
  if (!headline || !first) return [];
  const [from, to] = [page.blocks.indexOf(headline) + 1, page.blocks.indexOf(first)];
  if (to <= from || to - from > MAX_DISTANCE) return [];

  const isInFigure = ({ box }: Block): boolean =>
    lineOf(box).some((outer) => outer.tag === "figure" && !contains(outer, headline.box));
  const between = page.blocks
    .slice(from, to)
    .filter((block) => unlinkedOf(block) >= OPENING_LENGTH && block.linked <= block.text.length * MAX_LINKED_SHARE)
    .filter((block) => !isInFigure(block));
  if (between.length === 0) return [];

  const descriptions = ["description", "og:description"].map((name) => openingOf(page.meta.get(name) ?? ""));
  // Right under the headline, a standfirst often does without its full stop.
  const isProse = (block: Block): boolean =>
    block.text.length >= MIN_LEAD_LENGTH && (block === page.blocks[from] || SENTENCE_END.test(block.text));
  const said = new Set(["", ...[headline, ...body.slice(0, REPEAT_REACH)].map(({ text }) => openingOf(text))]);
  return between.filter((block) => {
    const opening = openingOf(block.text);
    const isLead = descriptions.includes(opening) || (isProse(block) && candidates.includes(block));
    if (!isLead || said.has(opening)) return false;
    said.add(opening);
    return true;
  });
}

function openingOf(text: string): string {
  return lettersOf(text.slice(0, OPENING_LENGTH * 2)).slice(0, OPENING_LENGTH);
}
