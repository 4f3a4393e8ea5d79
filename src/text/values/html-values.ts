import { decodeHTMLAttribute } from "entities/decode";
import { oneLine } from "../extract/content.js";
import { mainBlocksOf } from "../extract/html/main-text.js";
import { type Outline, outlineOf } from "../extract/html/outline.js";
import type { Block, Box, Page } from "../extract/html/page.js";
import { scanPage } from "../extract/html/scan.js";
import { contains, lineOf, proseOf, total } from "../extract/html/tally.js";
import type { ExtractionLimits } from "../extract/limits.js";
import { isPriceLine } from "../price.js";
import { type Control, controlsOf } from "./controls.js";
import { numbersIn } from "./figures.js";
import { isFile, linkTargets } from "./link-targets.js";
import { offersOf } from "./offers.js";
import { type PlacedLine, withOwners } from "./owners.js";
import { type PageReading, type PageValue, plainValues } from "./value.js";

/** With less prose, a page is no article, whatever its software calls it. */
const SHORTEST_ARTICLE = 1500;
/** More short lines with a date than this belong to teasers or comments, and not to the page. */
const DATED = { lines: 3, length: 100 };
const FULL_DATE = new RegExp(
  String.raw`\d{4} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d|\d\d?[-/.] ?\d\d?[-/.] ?\d{4}|` +
    String.raw`\d\d?\D{4,18}(?:19|20)\d\d|\p{L}{3}\.? \d\d?\p{L}{0,2},? 20\d\d`,
  "u",
);
/** A longer drop-down list is one of countries or years. */
const MAX_CHOICES = 40;
const LONGEST_MENUS = 1000;
const AROUND_TAGS = /^(nav|dialog|menu|template|noscript)$/;
const AROUND_ROLES = /^(navigation|search|menu|menubar|toolbar|(alert)?dialog|tooltip)$/;
const AROUND_NAMES =
  /cookie|consent|gdpr|modal|popup|newsletter|share|sharing|social|related|recommend|comment|feedback|breadcrumb/i;
const ERROR_NAMES = /(?<![a-z]|no-)(?:error|exception|alert-danger)(?![a-z]|-boundary)/i;
const BUSY_NAMES = /(?<![a-z])(?:spinner|skeleton|shimmer|loader)(?![a-z])|(?:^| )(?:is-)?loading(?: |$)/i;
const BANNER_NAMES = /announce|promo|(?<![a-z])sale|banner|top-?bar|ticker/i;
const DISCOUNT = { pattern: /\d ?[%％]|%\d/, length: 160 };
/** A report's address has a number or its headline in it. */
const REPORT_ADDRESS = /\d{3}|\/\d+(?:\/|$)|[?&]\w*(?:id|p)=|(?:[^/_-]+[_-]){3}/;
const REPORT_TYPE = /NewsArticle|BlogPosting/;

/** The main text of a page, and what that leaves out but people watch: controls, notices, dates, offers, link targets. */
export function htmlValues(html: string, url: string, limits: ExtractionLimits): PageReading {
  const page = scanPage(html, limits);
  const outline = outlineOf(page, url);
  const [title, main] = [outline.title.text, new Set(mainBlocksOf(outline, { keepsCards: isStanding(page, url) }))];
  const headline = outline.headline ?? [...main].find(({ tag }) => tag === "h1");
  const region = regionAround(page, headline ? [headline, ...main] : [...main], outline.main);
  const isAround = aroundTest(page, region);

  const offers = offersOf(page);
  const isArticle = outline.kind !== "other" && offers.length === 0 && total([...main], proseOf) >= SHORTEST_ARTICLE;
  const targets = linkTargets(page, url, isArticle);
  const rest = page.blocks.filter((block) => !main.has(block) && block !== headline && !isAround(block.box));
  const isPriced = offers.length > 0 || [...main].some(({ text }) => isPriceLine(text));
  const watched = new Set([
    ...main,
    ...datedAmong(page, rest, region),
    ...linkedAmong(outline, rest, region, targets),
    ...(isArticle ? [] : noticesAmong(page, rest)),
    ...(!isArticle && isPriced ? salesAmong(page, rest) : []),
  ]);
  if (headline?.text === title && main.size === 1) watched.delete(headline);
  const controls = isArticle ? [] : controlsOf(html, page).filter(({ box }) => contains(region, box) && !isAround(box));
  const values = valuesOf(
    page,
    page.blocks.filter((block) => watched.has(block)),
    controls,
    targets,
    headline?.text,
  );
  return {
    title,
    headTitle: oneLine(page.title),
    headline: headline?.text,
    errors: errorsAmong(page, [...watched]),
    isBusy: page.boxes.some(
      (box) => BUSY_NAMES.test(namesOf(box)) && contains(outline.main ?? region, box) && !isAround(box),
    ),
    menus: menusAmong(page.blocks.filter((block) => !watched.has(block))),
    values: withOffers(values, offers),
  };
}

/** A page that is kept up, such as "Working with us", may look like an article. Its cards are no teasers, but its news. */
function isStanding({ meta, linkedData }: Page, url: string): boolean {
  const { pathname = "", search = "" } = URL.parse(url) ?? {};
  const isReport = meta.has("article:published_time") || linkedData.some((script) => REPORT_TYPE.test(script));
  return !isReport && !REPORT_ADDRESS.test(pathname + search);
}

/** All that the elements which the user selected hold. */
export function selectedValues(html: string, url: string, limits: ExtractionLimits): PageValue[] {
  const page = scanPage(html, limits);
  const parts = page.boxes.filter(({ parent }) => parent === page.root);
  const rowNameOf = innermost(
    page,
    new Map(parts.map((box) => [box, decodeHTMLAttribute(box.attributes.title ?? "")])),
  );
  const targets = linkTargets(page, url, false);
  const values = valuesOf(page, page.blocks, controlsOf(html, page), targets, undefined, rowNameOf);
  return values.map((value) => ({ ...value, isChosen: true }));
}

function valuesOf(
  page: Page,
  blocks: Block[],
  all: Control[],
  targets: Map<Block, string[]>,
  headline: string | undefined,
  rowNameOf?: (box: Box) => string | undefined,
): PageValue[] {
  const controls = all.filter(
    ({ box }) => box.tag !== "option" || (box.parent ?? box).last - (box.parent ?? box).index <= MAX_CHOICES,
  );
  const controlAt = new Map(controls.map((control) => [control.box, control]));
  const [inControl, inBlock] = [
    innermost(page, controlAt),
    innermost(page, new Map(blocks.map((block) => [block.box, block]))),
  ];
  // A control whose words are in the text needs a line of its own only to say that it is disabled.
  const waiting = controls
    .filter(
      ({ box, label, isDisabled }) => isDisabled || !inBlock(box)?.text.includes(label) || inBlock(box)?.box === box,
    )
    .sort((a, b) => b.box.index - a.box.index);
  const lines: PlacedLine[] = [];
  const addControlsBefore = (index: number): void => {
    for (let next = waiting.at(-1); next && next.box.index <= index; waiting.pop(), next = waiting.at(-1))
      lines.push({ text: next.isDisabled ? `${next.label} (disabled)` : next.label, box: next.box, tag: next.box.tag });
  };
  for (const block of blocks) {
    const { box, tag, linked, text } = block;
    addControlsBefore(box.index);
    if (inControl(box)) continue;
    for (const [index, line] of plainValues(text).entries())
      lines.push({
        text: line.text,
        box,
        tag: index === 0 ? tag : "",
        isLink: linked > 0,
        links: index === 0 ? targets.get(block) : undefined,
      });
  }
  addControlsBefore(page.boxes.length);
  return withOwners(page, lines, headline).map((value, index) => {
    const name = rowNameOf?.(lines[index]?.box ?? page.root);
    return name ? { ...value, under: [name, ...value.under] } : value;
  });
}

/** For each element, what is known of itself or else of the nearest one around it. */
function innermost<Fact>({ boxes }: Page, facts: Map<Box, Fact>): (box: Box) => Fact | undefined {
  const found: (Fact | undefined)[] = [];
  for (const box of boxes) found.push(facts.get(box) ?? (box.parent && found[box.parent.index]));
  return ({ index }) => found[index];
}

/** The page's main part, or else the element around its text. A lone paragraph has its buttons beside it. */
function regionAround(page: Page, blocks: Block[], landmark: Box | undefined): Box {
  const [first, last] = [blocks[0], blocks.at(-1)];
  const holdsAll = (box: Box): boolean => blocks.every((block) => contains(box, block.box));
  if (landmark && holdsAll(landmark)) return landmark;
  return lineOf(first?.box.parent).find((box) => last && contains(box, last.box) && holdsAll(box)) ?? page.root;
}

/** Tells menus, dialogs, what is hidden, and the boxes that are about other pages. */
function aroundTest(page: Page, region: Box): (box: Box) => boolean {
  const isAround = (box: Box): boolean => {
    const { role = "", hidden, style = "" } = box.attributes;
    if (contains(box, region)) return false;
    const isHidden = hidden !== undefined || /display\s*:\s*none/i.test(style);
    return isHidden || AROUND_TAGS.test(box.tag) || AROUND_ROLES.test(role) || AROUND_NAMES.test(namesOf(box));
  };
  return insideTest(page, isAround);
}

/** In any language, an "Updated" line is a short one with a whole date, by the text or in the footer. */
function datedAmong(page: Page, blocks: Block[], region: Box): Block[] {
  const landmarks = page.boxes.filter(({ tag }) => tag === "footer" || tag === "aside");
  const landmarkOf = innermost(page, new Map(landmarks.map((box) => [box, box.tag])));
  const dated = blocks.filter(({ text, linked, box }) => {
    const isNear = landmarkOf(box) === "footer" || (contains(region, box) && landmarkOf(box) !== "aside");
    return isNear && text.length <= DATED.length && linked < text.length / 2 && FULL_DATE.test(text);
  });
  return dated.length <= DATED.lines ? dated : [];
}

/** Links that the main text takes for teasers or controls: to a file, or in the page's own flow. */
function linkedAmong({ page, roleOf }: Outline, blocks: Block[], region: Box, targets: Map<Block, string[]>): Block[] {
  const isInFurniture = insideTest(page, (box) => !contains(box, region) && !/plain|body/.test(roleOf(box)));
  return blocks.filter(
    (block) =>
      contains(region, block.box) && targets.get(block)?.some((target) => isFile(target) || !isInFurniture(block.box)),
  );
}

/** What the page itself marks as its state, wherever that stands. */
function noticesAmong(page: Page, blocks: Block[]): Block[] {
  return within(page, blocks, ({ attributes }) => attributes.role === "alert" || attributes.role === "status");
}

/** A discount in the site's banner changes what the page's offer costs. */
function salesAmong(page: Page, blocks: Block[]): Block[] {
  const discounts = blocks.filter(({ text }) => text.length <= DISCOUNT.length && DISCOUNT.pattern.test(text));
  return within(page, discounts, (box) => BANNER_NAMES.test(namesOf(box)));
}

/** Style sheets are named in English, whatever the page's language. */
function errorsAmong(page: Page, blocks: Block[]): string[] {
  return within(page, blocks, (box) => ERROR_NAMES.test(namesOf(box))).map(({ text }) => text);
}

function namesOf({ attributes }: Box): string {
  return `${attributes.class ?? ""} ${attributes.id ?? ""}`;
}

function within(page: Page, blocks: Block[], isWanted: (box: Box) => boolean): Block[] {
  const isInside = insideTest(page, isWanted);
  return blocks.filter(({ box }) => isInside(box));
}

/** Tells the wanted elements, and all that lie inside one. */
function insideTest(page: Page, isWanted: (box: Box) => boolean): (box: Box) => boolean {
  const wantedAround = innermost(page, new Map(page.boxes.filter(isWanted).map((box) => [box, true])));
  return (box) => wantedAround(box) === true;
}

function menusAmong(blocks: Block[]): string {
  const linked = blocks.flatMap(({ text, linked }) => (linked > text.length / 2 ? text : []));
  return linked.join("\n").slice(0, LONGEST_MENUS);
}

/** A page's only price, if it is in the text too, would be told twice. */
function withOffers(values: PageValue[], offers: PageValue[]): PageValue[] {
  const [price, another] = offers.filter(({ field }) => field === "price");
  const amount = price && !another ? Number.parseFloat(price.text.replace(/^\D+/, "")) : undefined;
  const shown = values.find(
    ({ text, isOnLinkedCard }) => amount !== undefined && !isOnLinkedCard && numbersIn(text).includes(amount),
  );
  if (!shown) return [...values, ...offers];
  const marked = values.map((value) => (value === shown ? { ...value, showsOffer: true } : value));
  return [...marked, ...offers.filter((offer) => offer !== price)];
}
