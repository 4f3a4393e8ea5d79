import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { checkNesting, type ExtractionLimits } from "../limits.js";
import { BlockWriter } from "./block-writer.js";
import type { PageHandler } from "./nesting.js";
import { type Anchor, type Attributes, type Box, NO_ATTRIBUTES, type Page } from "./page.js";
import { parsePage } from "./parse.js";
import type { Tag } from "./tags.js";

/** Reads HTML in one pass, without building a document tree. */
export function scanPage(html: string, limits: ExtractionLimits): Page {
  const scanner = new Scanner(html, limits);
  parsePage(html, scanner);
  return scanner.page;
}

class Scanner implements PageHandler {
  readonly page: Page;
  private depth = 0;
  private readonly writer = new BlockWriter();
  private current: Box = { index: 0, last: 0, tag: "", attributes: NO_ATTRIBUTES, parent: undefined };
  private readonly blockTags: string[] = [];
  private preformatted = 0;
  /** The outermost open element whose text is not for reading, and the text that it has held so far. */
  private silent: Box | undefined;
  private silentText = "";
  private anchor: Anchor | undefined;

  constructor(
    private readonly html: string,
    private readonly limits: ExtractionLimits,
  ) {
    const { blocks } = this.writer;
    this.page = {
      root: this.current,
      boxes: [this.current],
      parents: [0],
      landmarks: [],
      blocks,
      anchors: [],
      title: "",
      meta: new Map(),
      relations: [],
      linkedData: [],
    };
  }

  open({ name, isSilent, isBlock, isLandmark }: Tag, attributes: Attributes): void {
    checkNesting(++this.depth, this.limits);
    const index = this.page.boxes.length;
    this.page.parents.push(this.current.index);
    this.current = { index, last: index, tag: name, attributes, parent: this.current };
    this.page.boxes.push(this.current);
    this.page.root.last = index;
    if (isLandmark || attributes.role || attributes.itemprop || attributes.itemtype)
      this.page.landmarks.push(this.current);
    if (this.silent) return;
    if (isSilent) this.silent = this.current;
    else if (isBlock) {
      this.writer.endBlock();
      // A heading may be laid out with further elements inside it.
      const outer = this.blockTags.at(-1);
      this.blockTags.push(outer === "h1" && (name === "div" || name === "p") ? outer : name);
      if (name === "pre") this.preformatted++;
    } else this.openInline(name, attributes);
  }

  text(start: number, end: number): void {
    const { html, preformatted } = this;
    if (this.silent) this.silentText += html.slice(start, end);
    else if (preformatted === 0 && isIndentation(html, start, end)) this.writer.space();
    else {
      const text = html.slice(start, end);
      const piece = text.includes("&") ? decodeHTML(text) : text;
      this.writer.write(piece, this.current, this.blockTags.at(-1) ?? "", this.anchor, preformatted > 0);
    }
  }

  close({ name, isBlock }: Tag): void {
    const box = this.current;
    this.depth--;
    box.last = this.page.root.last;
    this.current = box.parent ?? box;
    this.writer.returnTo(this.current);
    if (this.silent) {
      if (this.silent === box) this.closeSilent(box);
    } else if (isBlock) {
      this.writer.endBlock();
      this.blockTags.pop();
      if (name === "pre") this.preformatted--;
    } else if (name === "a") this.anchor = undefined;
  }

  private openInline(tag: string, attributes: Attributes): void {
    const { page } = this;
    switch (tag) {
      case "a":
        this.anchor = attributes.href === undefined ? undefined : anchorOf(attributes, attributes.href);
        if (this.anchor) page.anchors.push(this.anchor);
        break;
      case "area":
      case "frame":
        page.anchors.push(anchorOf(attributes, attributes.href ?? attributes.src));
        break;
      case "img":
        if (this.anchor) this.anchor.alt ||= decoded(attributes.alt);
        break;
      case "br":
        this.writer.breakLine();
        break;
      case "td":
      case "th":
        this.writer.startCell();
        break;
      case "meta":
        this.noteMeta(attributes);
        break;
      case "link":
        attributes.href = decoded(attributes.href);
        page.relations.push(attributes);
        break;
      case "base":
        page.base ??= decoded(attributes.href);
        break;
      case "html":
        page.language ??= attributes.lang ?? attributes["xml:lang"];
        break;
    }
  }

  private noteMeta({ property, name, itemprop, content: written, "http-equiv": header }: Attributes): void {
    const key = (property ?? name ?? itemprop ?? header)?.trim().toLowerCase();
    const content = decoded(written);
    if (!key || !content) return;
    const { meta } = this.page;
    // Directives for robots add up.
    if (key === "robots") meta.set(key, `${meta.get(key) ?? ""},${content}`);
    else if (!meta.has(key)) meta.set(key, content);
  }

  private closeSilent({ tag, attributes }: Box): void {
    if (tag === "title") this.page.title ||= decodeHTML(this.silentText);
    if (tag === "script" && /ld\+json/i.test(attributes.type ?? "")) this.page.linkedData.push(this.silentText);
    this.silent = undefined;
    this.silentText = "";
  }
}

/** Most of a page's pieces of text are this. */
function isIndentation(html: string, start: number, end: number): boolean {
  for (let index = start; index < end; index++) {
    const code = html.charCodeAt(index);
    if (code !== 0x20 && code !== 0x0a && code !== 0x09 && code !== 0x0d) return false;
  }
  return true;
}

function decoded(value: string | undefined): string | undefined {
  return value?.includes("&") ? decodeHTMLAttribute(value) : value;
}

function anchorOf(attributes: Attributes, href: string | undefined): Anchor {
  attributes.href = decoded(href);
  attributes.title = decoded(attributes["aria-label"] || attributes.title);
  return { attributes, block: undefined, start: 0, end: 0, alt: decoded(attributes.alt) };
}
