import { offerTest } from "./offer.js";
import type { Outline } from "./outline.js";
import type { Block, Box } from "./page.js";
import type { Role } from "./roles.js";
import { contains, lengthOf, lineOf, outside, proseOf, tally, total, unlinkedOf } from "./tally.js";

/** An element with this share of the page's prose wraps the content, even if it is named "sidebar-layout". */
const WRAPPER_SHARE = 0.7;
/** A smaller share is enough where the element also holds the headline. */
const HEADLINE_WRAPPER_SHARE = 0.2;
/** Class names misled us if they leave less than this many characters, and less than this share of the text. */
const SCRAP_LENGTH = 200;
const SCRAP_SHARE = 0.05;
const MIN_ASIDE_PROSE = 100;

/** The page's blocks without its menus, footers, advertisements and readers' comments. */
export function withoutFurniture(outline: Outline): Block[] {
  const { page, kind, headline } = outline;
  const wrappers = wrappersOf(outline);
  const isOffer = offerTest(outline);
  const strip = (blocks: Block[], role: Role, isSpared?: (box: Box) => boolean): Block[] =>
    outside(
      page,
      blocks,
      (box) => outline.roleOf(box) === role && !wrappers.has(box) && !isOffer(box) && !isSpared?.(box),
    );
  const unlessScraps = (rest: Block[], all: Block[]): Block[] => {
    const left = total(rest, (block) => (block === headline ? 0 : unlinkedOf(block)));
    const isDeclared = rest.some((block) => block !== headline && block.tag === "p" && isBeside(block, outline));
    return isDeclared || left > Math.min(SCRAP_LENGTH, total(all, unlinkedOf) * SCRAP_SHARE) ? rest : all;
  };

  let blocks = strip(page.blocks, "declared furniture");
  // A page that needs scripts may have nothing but what it offers to those without.
  if (blocks.length === 0) return page.blocks;
  if (kind !== "thread") blocks = unlessScraps(strip(blocks, "discussion"), blocks);

  const prose = tally(page, blocks, proseOf);
  const wrapperProse = total(blocks, proseOf) * WRAPPER_SHARE;
  const { main } = outline;
  const holdsTheProse = (box: Box): boolean =>
    prose(box) > wrapperProse && !isOverlay(box) && (!main || contains(main, box));
  blocks = unlessScraps(strip(blocks, "likely furniture", holdsTheProse), blocks);
  const banners = bannersOf(outline);
  const withoutBanners = outside(page, blocks, (box) => banners.has(box) && !wrappers.has(box));
  return unlessScraps(withoutBanners, blocks);
}

/** A header in no section is the site's banner (HTML-AAM), unless it holds the page's own heading. */
function bannersOf({ page, headline }: Outline): Set<Box> {
  const aroundHeadline = new Set(lineOf(headline?.box));
  const banners = new Set<Box>();
  let sectionEnd = -1;
  for (const box of page.landmarks) {
    if (box.index <= sectionEnd) continue;
    if (/^(article|main|section)$/.test(box.tag) || box.attributes.role === "main") sectionEnd = box.last;
    else if (box.tag === "header" && !aroundHeadline.has(box)) banners.add(box);
  }
  return banners;
}

/** The elements around the main part and around the headline with its text, whatever they are called. */
function wrappersOf(outline: Outline): Set<Box> {
  const { page, main, headline } = outline;
  const prose = tally(page, page.blocks, (block) => (block === headline ? 0 : proseOf(block)));
  const enough = prose(page.root) * HEADLINE_WRAPPER_SHARE;
  const aroundHeadline = lineOf(headline?.box).filter((box) => prose(box) > enough);
  return new Set([...lineOf(main), ...aroundHeadline, ...lineOf(contentAsideOf(outline))]);
}

/** Some layouts call every column an aside. One is the content if it has most of the prose, and the page no other text. */
function contentAsideOf(outline: Outline): Box | undefined {
  const { page, kind, main, headline, roleOf } = outline;
  const isAside = ({ tag, attributes }: Box): boolean => tag === "aside" || attributes.role === "complementary";
  const asides = page.landmarks.filter((box) => roleOf(box) === "declared furniture" && isAside(box));
  if (asides.length === 0) return undefined;
  const isFurniture = (box: Box): boolean => roleOf(box) === "declared furniture" && !isAside(box);
  const blocks = outside(page, page.blocks, isFurniture).filter((block) => block !== headline);
  const prose = tally(page, blocks, proseOf);
  // Of those within each other, the last is the innermost.
  const aside = asides.findLast((box) => prose(box) > Math.max(MIN_ASIDE_PROSE, prose(page.root) * WRAPPER_SHARE));
  if (!aside) return undefined;

  const isBody = (box: Box): boolean =>
    (box.tag === "article" || roleOf(box) === "article body") && prose(box) > prose(aside) * WRAPPER_SHARE;
  if (kind === "article" && page.boxes.slice(aside.index, aside.last + 1).some(isBody)) return aside;
  const rest = blocks.filter((block) => !contains(aside, block.box));
  const isOwnText = (block: Block): boolean =>
    (block.tag === "p" && isBeside(block, outline)) ||
    (main !== undefined && !contains(main, aside) && contains(main, block.box));
  return rest.some(isOwnText) || total(rest, lengthOf) > prose(aside) ? undefined : aside;
}

/** A paragraph that shares its parent with the headline is content, however short it is. */
function isBeside({ box }: Block, { headline }: Outline): boolean {
  return headline !== undefined && box.parent === headline.box.parent && box.parent?.tag !== "header";
}

/** A consent notice can be much longer than the page under it. */
function isOverlay({ attributes }: Box): boolean {
  return /(cookie|consent|gdpr)[-_]?(banner|bar|consent|dialog|modal|popup)/i.test(
    `${attributes.class} ${attributes.id}`,
  );
}
