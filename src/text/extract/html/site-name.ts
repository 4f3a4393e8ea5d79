import { isFrontPage } from "../../../core/url.js";
import { lettersOf } from "./letters.js";
import type { Page } from "./page.js";

const MAX_NAME_WORDS = 5;
const MAX_PARTS = 8;
/** What stands between a title, its section and the site's name. */
export const SEPARATOR = / (?:[|\-–—·•»«›>/~:]|::|--|\/\/) |[|｜]|[–—] /g;

/** What a site calls itself: in its meta elements, its host name and the heading that leads to its front page. */
export class SiteName {
  readonly #names: Set<string>;

  constructor({ meta, anchors }: Page, url: string) {
    const host = (URL.parse(url)?.hostname ?? "").replace(/^www\./, "");
    const logo = anchors.find(({ block, attributes }) => block?.tag === "h1" && isFrontPage(attributes.href))?.block;
    const stated = [meta.get("og:site_name"), meta.get("application-name"), logo?.text];
    this.#names = new Set([...stated, host, ...host.split(".").slice(0, -1)].map(keyOf).filter(Boolean));
  }

  is(text: string): boolean {
    return this.#names.has(keyOf(text));
  }

  /** A title up to or from the site's name. Empty if that is all of it. */
  strip(title: string): string {
    if (this.is(title)) return "";
    for (const { index, 0: separator } of [...title.matchAll(SEPARATOR)].slice(-MAX_PARTS).reverse()) {
      const [left, right] = [title.slice(0, index).trim(), title.slice(index + separator.length).trim()];
      if (!left || !right) continue;
      if (this.is(right) || (right.length < left.length && this.#begins(right))) return left;
      if (this.is(left)) return right;
    }
    return title;
  }

  /** As in "Ledger Business News", or "Ledger | All the news". */
  #begins(text: string): boolean {
    const words = (text.split(SEPARATOR, 1)[0] ?? "").trim().split(" ");
    return words.length <= MAX_NAME_WORDS && words.some((_, index) => this.is(words.slice(0, index + 1).join("")));
  }
}

function keyOf(name = ""): string {
  return name && lettersOf(name).replace(/^the/, "");
}
