import { oneLine } from "../content.js";
import { headlineOf } from "./headline.js";
import { lettersOf } from "./letters.js";
import type { Block, Page } from "./page.js";
import { SiteName } from "./site-name.js";

const MAX_TITLE_LENGTH = 500;
/** A shorter title that ends a heading may do so by chance. */
const MIN_LENGTH_AFTER_KICKER = 20;
const MAX_SUFFIX_WORDS = 4;

export interface Title {
  text: string;
  /** Where the page shows it. */
  headline: Block | undefined;
  /** The page's head has the headline's very words, or no title at all. */
  isStated: boolean;
}

/** The heading that agrees with what the page's head calls it, or else the head's words without the site's name. */
export function titleOf(page: Page, url: string, isArticle: boolean): Title {
  const site = new SiteName(page, url);
  const written = [page.title, page.meta.get("og:title"), page.meta.get("twitter:title")].map(tidy).filter(Boolean);
  const stated = [...new Set([...new Set(written)].map((title) => site.strip(title)))].filter(Boolean);
  // A front page goes by the site's name, and not by its slogan or its first teaser.
  const isFrontPage = written.length > 0 && stated.length === 0 && !isArticle;
  const headline = isFrontPage ? undefined : headlineOf(page, site, stated, isArticle);
  if (!headline) {
    const text = plainestOf(stated) ?? written[0] ?? "";
    const isShown = (block: Block): boolean => block.text === text && block.linked === 0 && block.tag !== "li";
    return { text, headline: page.blocks.find(isShown), isStated: true };
  }

  const shown = tidy(headline.text);
  // Many headlines begin with a kicker: a word or two on their subject, in smaller type.
  const isAfterKicker = (title: string): boolean =>
    title.length >= Math.max(MIN_LENGTH_AFTER_KICKER, shown.length / 2) && shown.endsWith(title);
  const text = stated.find(isAfterKicker) ?? shown;
  const isStated =
    stated.length === 0 || stated.some((title) => title === text || lettersOf(title).includes(lettersOf(text)));
  return { text, headline, isStated };
}

function tidy(text = ""): string {
  return oneLine(text).slice(0, MAX_TITLE_LENGTH);
}

/** Where one statement is part of another, the rest is a section or a slogan. So is the lesser part, after a bar. */
function plainestOf(stated: string[]): string | undefined {
  const [first] = stated;
  if (first === undefined) return undefined;
  const title = stated.find((other) => other !== first && first.includes(other)) ?? first;
  const [, own = title, suffix = ""] = /^(.+?) ?[|｜] ?(.+)$/.exec(title) ?? [];
  const isLesser = own.length > suffix.length || (own.includes(" ") && suffix.split(" ").length <= MAX_SUFFIX_WORDS);
  return isLesser ? own : title;
}
