import { lettersOf, shareIn } from "./letters.js";
import { type Block, isHeading, type Page } from "./page.js";
import { SEPARATOR, type SiteName } from "./site-name.js";
import { proseOf, total } from "./tally.js";

/** A longer heading is a paragraph in large type. */
const MAX_HEADLINE_LENGTH = 300;
/** A shorter one may be the name of a section. */
const MIN_LONE_LENGTH = 20;
const MAX_HEADINGS = 60;
/** A heading is the title in other words if each has more than this share of the other's wording. */
const MIN_AGREEMENT = { main: 0.3, minor: 0.6 };
/** A site's banner has a menu under it, and no more prose than a slogan. */
const BANNER = { minBlocks: 3, maxProse: 100 };

/** The heading that gives a page its title. `stated` is what its head calls it, without the site's name. */
export function headlineOf(page: Page, site: SiteName, stated: string[], isArticle: boolean): Block | undefined {
  const headings = page.blocks.filter((block) => isHeading(block) && block.text.length <= MAX_HEADLINE_LENGTH);
  const h1s = headings.filter(({ tag }) => tag === "h1").slice(0, MAX_HEADINGS);
  const main = h1s.filter(({ text }) => !site.is(text));
  if (stated.length === 0) return main[0] ?? (page.title ? undefined : h1s[0]);
  const whole = main.find(({ text }) => stated.includes(text)) ?? repeatOf(main, stated);
  if (whole) return whole;

  const minor = headings.filter(({ tag }) => tag !== "h1" && tag <= "h4").slice(0, MAX_HEADINGS);
  const wordings = [...new Set(stated.flatMap(wordingsOf))];
  const close = repeatOf(main, wordings) ?? closestOf(main, stated, MIN_AGREEMENT.main);
  if (close) return underBanner(page, close, minor, stated) ?? close;

  const [lone, another] = main.filter(({ linked }) => linked === 0);
  const isRelated = ({ text }: Block): boolean =>
    (isArticle && text.length >= MIN_LONE_LENGTH) ||
    wordings.some((wording) => shareIn(wording, lettersOf(text)) > MIN_AGREEMENT.main);
  const seconds = main.length > 0 ? [] : minor.filter(({ tag, linked }) => tag === "h2" && linked === 0);
  return (
    repeatOf(minor, wordings) ??
    (lone && !another && isRelated(lone) ? lone : closestOf(seconds, stated, MIN_AGREEMENT.minor))
  );
}

/** A title, and those of its parts that may be the headline: the first, and the longest. */
function wordingsOf(title: string): string[] {
  return [title, title.split(SEPARATOR, 1)[0] ?? title, longestPartOf(title)];
}

function longestPartOf(title: string): string {
  return title.split(SEPARATOR).reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function repeatOf(headings: Block[], titles: string[]): Block | undefined {
  const letters = headings.length > 0 ? titles.map(lettersOf).filter(Boolean) : [];
  return headings.find(({ text }) => letters.includes(lettersOf(text)));
}

/** Where two headings share out the title, with no text between them, the first is the site's name. */
function underBanner({ blocks }: Page, first: Block, minor: Block[], stated: string[]): Block | undefined {
  const name = lettersOf(first.text);
  const isName = (part: string): boolean => lettersOf(part) === name;
  const others = stated
    .map((title) => title.split(SEPARATOR))
    .flatMap((parts) => (parts.some(isName) ? parts.filter((part) => !isName(part)) : []));
  const later = others.length > 0 ? minor.filter(({ box }) => box.index > first.box.index) : [];
  const next = repeatOf(later, others);
  if (!next) return undefined;
  const between = blocks.slice(blocks.indexOf(first) + 1, blocks.indexOf(next));
  const isBanner = first.linked > 0 || between.length >= BANNER.minBlocks;
  return isBanner && total(between, proseOf) <= BANNER.maxProse ? next : undefined;
}

function closestOf(headings: Block[], stated: string[], least: number): Block | undefined {
  const all = lettersOf(stated.join(""));
  const parts = stated.map(longestPartOf);
  let closest: Block | undefined;
  let best = least;
  for (const heading of headings) {
    const inTitle = shareIn(heading.text, all);
    if (inTitle <= best) continue;
    const letters = lettersOf(heading.text);
    const agreement = Math.min(inTitle, Math.max(...parts.map((part) => shareIn(part, letters))));
    if (agreement > best) [closest, best] = [heading, agreement];
  }
  return closest;
}
