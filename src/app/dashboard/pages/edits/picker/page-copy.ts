import type { Answer, api } from "../../../api/client.js";

type Nodes = Answer<typeof api.previews.$post>["nodes"];
export type Sheets = Answer<(typeof api.previews)[":preview"]["styles"]["$post"]>["sheets"];
export type Mark = "watched" | "ignored" | "cursor";

const SVG = "http://www.w3.org/2000/svg";

/** Rules in the first layer lose to the page's own, unless they are important: then they beat even its important ones. */
const OWN_RULES = `@layer preview {
  html { background: white }
  a { color: #1a4fb4 }
  img { display: inline-block; max-width: 100%; max-height: 20rem; overflow: hidden; background: #8882; font-size: 11px }
  svg { max-height: 12em }
  svg:not([width]) { width: 1em }
  html, body { height: auto !important; overflow: visible !important; visibility: visible !important; opacity: 1 !important }
  html { scrollbar-width: none !important; scroll-behavior: auto !important }
  body[hidden] { display: block !important }
  * { animation: none !important; transition: none !important; pointer-events: auto !important }
  [preview-watched] { outline: 3px solid #0b8f4d !important; box-shadow: inset 0 0 0 100vmax #0b8f4d22 !important }
  [preview-ignored] { outline: 3px dotted #c4281c !important; text-decoration: line-through !important; opacity: 0.6 !important }
  [preview-cursor] { outline: 3px dashed #1663e0 !important }
  [preview-watched], [preview-ignored], [preview-cursor] { outline-offset: -1px !important }
}`;

/**
 * A page's inert nodes, built in an empty frame. No mark-up is parsed, and styles go in through the object model, which
 * the content security policy allows.
 */
export class PageCopy {
  readonly #elements = new Map<number, Element>();
  readonly #indexes = new Map<Element, number>();
  readonly #document: Document;
  /** The elements that have text of their own, in the page's order. */
  readonly #lines: number[];

  constructor(
    private readonly view: Window & typeof globalThis,
    private readonly nodes: Nodes,
  ) {
    this.#document = view.document;
    for (const [index, node] of nodes.entries()) this.#add(index, node);
    this.#lines = [...new Set(nodes.flatMap(({ parent, text }) => (parent >= 0 && text?.trim() ? parent : [])))];
  }

  get size(): { width: number; height: number } {
    const { scrollWidth, scrollHeight } = this.#document.documentElement;
    return { width: scrollWidth, height: scrollHeight };
  }

  /** Without sheets, all that the page hides or places is shown in plain order. */
  dress(sheets: Sheets | undefined): void {
    const { view } = this;
    this.#document.adoptedStyleSheets = [{ css: OWN_RULES, media: undefined }, ...(sheets ?? [])].map(
      ({ css, media }) => {
        const sheet = new view.CSSStyleSheet({ media });
        sheet.replaceSync(css);
        return sheet;
      },
    );
    const all = [...this.#elements] as [number, HTMLElement][];
    for (const [index, element] of all) {
      const { style = "", hidden, open } = this.nodes[index]?.attributes ?? {};
      element.style.cssText = sheets ? style : "";
      element.toggleAttribute("hidden", sheets !== undefined && hidden !== undefined);
      if (element.localName === "details") element.toggleAttribute("open", !sheets || open !== undefined);
    }
    // No script will close a cookie wall, and the wheel does not reach a box that scrolls by itself.
    const changes = all.flatMap(([, element]): [HTMLElement, string][] => {
      const { position, overflowY, visibility, opacity } = view.getComputedStyle(element);
      if (position === "fixed")
        return [[element, visibility === "hidden" || opacity === "0" ? "display: none" : "position: static"]];
      return /auto|scroll/.test(overflowY)
        ? [
            [element, "height: auto"],
            [element, "max-height: none"],
          ]
        : [];
    });
    for (const [{ style }, rule] of changes) style.cssText += `;${rule} !important`;
  }

  scrollTo(left: number, top: number): void {
    this.view.scrollTo(left, top);
  }

  /** Cards often lie under an empty link, and icons stand in buttons: the part meant is the nearest with text. */
  nodeAt(x: number, y: number): number | undefined {
    const stack = this.#document.elementsFromPoint(x, y).flatMap((element) => this.#indexes.get(element) ?? []);
    return stack.find((index) => this.textOf(index) !== "");
  }

  mark(mark: Mark, nodes: number[]): void {
    const name = `preview-${mark}`;
    for (const element of this.#document.querySelectorAll(`[${name}]`)) element.removeAttribute(name);
    for (const node of nodes) this.#elements.get(node)?.setAttribute(name, "");
  }

  textOf(node: number): string {
    const element = this.#elements.get(node) as HTMLElement | undefined;
    // biome-ignore lint/performance/useDomNodeTextContent: what is hidden stays out, and cells stay apart.
    return (element?.innerText ?? element?.textContent ?? "").replace(/\s+/g, " ").trim();
  }

  /** Where it is, as the frame is scrolled now. */
  boxOf(node: number): DOMRect | undefined {
    return this.#elements.get(node)?.getBoundingClientRect();
  }

  /** The nearest part around it that says more. */
  wider(node: number): number | undefined {
    const text = this.textOf(node);
    let parent = this.nodes[node]?.parent ?? -1;
    while (parent >= 0 && this.textOf(parent) === text) parent = this.nodes[parent]?.parent ?? -1;
    return parent < 0 ? undefined : parent;
  }

  /** The next or previous line on show that has these words, round and round. */
  lineFrom(node: number | undefined, step: 1 | -1, words = ""): number | undefined {
    const wanted = words.trim().toLowerCase();
    const lines = step > 0 ? this.#lines : this.#lines.toReversed();
    const isBeyond = (line: number): boolean => node === undefined || (line - node) * step > 0;
    const fits = (line: number): boolean =>
      this.#elements.get(line)?.checkVisibility({ visibilityProperty: true }) === true &&
      this.#ownTextOf(line).includes(wanted);
    return lines.find((line) => isBeyond(line) && fits(line)) ?? lines.find(fits);
  }

  #ownTextOf(node: number): string {
    const pieces = [...(this.#elements.get(node)?.childNodes ?? [])].map(({ nodeValue }) => nodeValue ?? "");
    return pieces.join(" ").replace(/\s+/g, " ").toLowerCase();
  }

  #add(index: number, { parent, tag, attributes = {}, text = "" }: Nodes[number]): void {
    const page = this.#document;
    const found = this.#elements.get(parent);
    const within = found && found !== page.documentElement ? found : page.body;
    if (!tag) {
      within.append(text);
      return;
    }
    const isDrawing = tag === "svg" || within.namespaceURI === SVG;
    const given = tag === "html" ? page.documentElement : tag === "body" ? page.body : undefined;
    const element = given ?? within.appendChild(isDrawing ? page.createElementNS(SVG, tag) : page.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) if (name !== "style") element.setAttribute(name, value);
    this.#elements.set(index, element);
    this.#indexes.set(element, index);
  }
}
