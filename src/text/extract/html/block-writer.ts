import { oneLine, withUnixLineEnds } from "../content.js";
import type { Anchor, Block, Box } from "./page.js";

/** A longer cell is a column of the page's layout, not a value in a row. */
const MAX_CELL_LENGTH = 200;

const CENTS_NAME = /cents|decimal|fraction/i;
const PRICE_NAME = /price|preis|prix|precio|prezzo|prijs|cena|amount/i;
const WHOLE_AMOUNT = /(\p{Sc} ?)?(?<![\d.,])\d+(?:[., ]\d{3})*$/u;

/** Gathers a page's pieces of text into blocks, with white space collapsed as a browser does. */
export class BlockWriter {
  readonly blocks: Block[] = [];
  private block: Block | undefined;
  /** What goes before the next words, if more follow in this block. */
  private separator = "";
  private cellStart = 0;
  private lastWords = "";
  private lastBox: Box | undefined;
  /** The outermost element that the parser has been in since the last words. */
  private outermost: Box | undefined;

  write(piece: string, box: Box, tag: string, anchor: Anchor | undefined, preformatted: boolean): void {
    const trimmed = piece.trim();
    if (trimmed === "" && !(preformatted && this.block)) {
      this.space();
      return;
    }
    const words = preformatted
      ? withUnixLineEnds(this.block ? piece : piece.replace(/^\s*[\r\n]/, ""))
      : oneLine(trimmed);
    if (!preformatted && this.separator === "" && this.startsAnotherItem(words, box)) this.separator = " ";
    if (this.separator === "" && this.block && !anchor && areCents(this.block.text, words, box))
      this.separator = this.block.text.slice(-4).includes(".") ? "," : ".";
    this.lastWords = words;
    this.lastBox = box;
    const block = this.blockFor(box, tag);
    if (block.text !== "") block.text += this.separator || (preformatted || piece[0] === trimmed[0] ? "" : " ");
    if (anchor) this.extend(anchor, block, words.length);
    block.text += words;
    this.separator = preformatted || piece.at(-1) === trimmed.at(-1) ? "" : " ";
  }

  space(): void {
    this.separator ||= " ";
  }

  /** Notes that the parser has come back out to this element. */
  returnTo(box: Box): void {
    if (this.outermost && box.index < this.outermost.index) this.outermost = box;
  }

  /** Two line breaks in a row are how many pages end a paragraph. */
  breakLine(): void {
    if (this.separator === "\n") this.endBlock();
    else this.separator = "\n";
  }

  /** A row of short cells stays one block, so that a price stays beside its name. */
  startCell(): void {
    if (!this.block) return;
    const { text } = this.block;
    if (text.length - this.cellStart > MAX_CELL_LENGTH) this.endBlock();
    else this.separator = " | ";
    this.cellStart = this.block ? text.length : 0;
  }

  endBlock(): void {
    if (this.block?.tag === "pre") this.block.text = this.block.text.trimEnd();
    this.block = undefined;
    this.cellStart = 0;
  }

  /** Style sheets set <a>News</a><a>Sport</a> apart. Without the capital, the two may be halves of one word. */
  private startsAnotherItem(words: string, box: Box): boolean {
    const areApart = this.block !== undefined && this.outermost !== this.lastBox && this.outermost !== box;
    return areApart && /^[\p{Ll}\d][\p{Lu}\p{Sc}]/u.test(this.lastWords.slice(-1) + words.charAt(0));
  }

  private blockFor(box: Box, tag: string): Block {
    if (!this.block) {
      this.block = { text: "", box, tag, linked: 0 };
      this.blocks.push(this.block);
    } else if (this.outermost && this.outermost.index < this.block.box.index) {
      this.block.box = this.outermost;
    }
    this.outermost = box;
    return this.block;
  }

  private extend(anchor: Anchor, block: Block, length: number): void {
    // Headings often link to themselves, which makes them no more of a menu than they were.
    if (!(anchor.attributes.href?.startsWith("#") && /^h\d$/.test(block.tag))) block.linked += length;
    if (!anchor.block) {
      anchor.block = block;
      anchor.start = block.text.length;
    }
    if (anchor.block === block) anchor.end = block.text.length + length;
  }
}

/** Shops raise the cents and leave the mark out: $120<sup>99</sup>. Without a sign of money, that is a power or a footnote. */
function areCents(before: string, words: string, { tag, attributes, parent }: Box): boolean {
  if (words.length > 4 || !/^\d\d(?: ?\p{Sc})?$/u.test(words)) return false;
  const amount = (tag === "sup" || CENTS_NAME.test(attributes.class ?? "")) && WHOLE_AMOUNT.exec(before.slice(-20));
  if (!amount) return false;
  return (
    amount[1] !== undefined || words.length > 2 || PRICE_NAME.test(`${attributes.class} ${parent?.attributes.class}`)
  );
}
