import { folded } from "../../../core/dates/spelling.js";
import { findDate, type WrittenDate } from "../dates.js";
import type { Outline } from "./outline.js";
import type { Block, Box } from "./page.js";
import { contains, lineOf, proseOf, total } from "./tally.js";

/** How many blocks a dateline may stand from the headline, and from the start or end of the text. */
const REACH = { above: 4, close: 4, below: 16, text: 3 };
/** After this many paragraphs the text is under way. One or two may be its standfirst and a caption. */
const MAX_PARAGRAPHS = 3;
const MAX_LINE_LENGTH = 160;
/** With no more than this beside it, a date stands alone: there is room for a weekday, a place or a name. */
const MAX_BARE_LENGTH = 30;
/** A page with less prose is a product, an event or a form, and a date on it is seldom that of its writing. */
const MIN_PROSE = 300;
/** So many other dates in elements built alike make a listing. No more than the second number are looked at. */
const [SERIES_LENGTH, MAX_ALIKE] = [2, 5];
/** How many levels of elements around a line are taken to describe it. */
const LEVELS = 3;

/** Reading a date is slow, and most lines have no day beside a year. */
const MAY_HOLD_DATE = /\p{Nd}\P{Nd}{1,24}\p{Nd}{4}|\p{Nd}{4}\P{Nd}{1,24}\p{Nd}|\d[./]\d\d[./]\d|年/u;
const anyOf = (words: string): string => `(?:${words.replaceAll(" ", "|").replaceAll("_", " ")})`;
// These are matched against words in lower case and without accents.
const PUBLISHED = new RegExp(
  anyOf(
    "publish publicad publicat publie publicer publiser pubblicat gepubliceerd opublikowan posted written " +
      "veroffentlicht erstellt geschrieben verfasst geplaatst julkaistu опубликован 发布 發布 公開 投稿 입력",
  ),
);
const UPDATED = new RegExp(
  anyOf(
    "update modifi edited revised reviewed aktualis geandert \\bstand\\b a_jour ac?tualiza aggiorna bijgewerkt обновлен 更新 수정",
  ),
);
/** A label that makes a date that of something else: a deadline, an event, a delivery, a member's joining, the visit. */
const OTHER_OCCASION = new RegExp(
  `\\b${anyOf(
    "until till due deadline expir\\w+ ends? clos(?:es|ing) valid effective when starts? begins? event since apply_by next " +
      "deliver\\w* joined registered born today bis ab seit \\w*frist \\w*schluss termin beginn wann heute " +
      "jusqu\\w* limite hasta plazo hoy entro scadenza",
  )}\\b[^|·•]{0,12}$`,
);
/** Nothing is published from one hour to another, or with doors and tickets. */
const HOURS = /\d(?:[:h]\d\d| ?[ap]m| Uhr) ?(?:[–-]|to|bis|à) ?\d\d?(?:[:h]\d\d| ?[ap]m| Uhr)(?<![+-]0\d:[03]0)/i;
const EVENT_WORDS = /^.{0,60}\b(?:doors|admission|einlass|eintritt)\b/;
const DATE_NAME = /date|datum|publi|posted|byline|meta/i;
const BANNER_NAME = /^(header|masthead|top-?bar)$/i;

interface Dateline extends WrittenDate {
  block: Block;
}

/** Whether a page shows a date of publication at the head of its text. */
export function hasDateline(outline: Outline, text: Block[]): boolean {
  return datelineAmong(headOf(outline, text), outline, text, (date) => !isUpdate(date)) !== undefined;
}

/** The date of publication that a page shows. On the page of an event, only its label tells it from the event's. */
export function shownDateOf(
  outline: Outline,
  text: Block[],
  isPlausible: (time: number) => boolean,
  isEvent: boolean,
): number | undefined {
  const isArticle = outline.kind === "article";
  const head = headOf(outline, text);
  const isFirstDate = (date: Dateline): boolean =>
    isPlausible(date.time) && !isUpdate(date) && (!isEvent || isLabelled(date));
  // Under a text, a date with a link is that of the next article.
  const signsOff = (date: Dateline): boolean => isLabelled(date) || (isArticle && date.block.linked < MAX_BARE_LENGTH);
  const dateline =
    datelineAmong(head, outline, text, isFirstDate) ??
    datelineAmong(footOf(outline, text), outline, text, (date) => isFirstDate(date) && signsOff(date));
  return dateline?.time;
}

/** Whether a `time` element is that of the last change or of another occasion, by its mark-up or the words before it. */
export function isOtherTime(outline: Outline, time: Box): boolean {
  if (/^(dateModified|startDate|endDate|validThrough)$/.test(time.attributes.itemprop ?? "")) return true;
  const block = outline.page.blocks.find(({ box }) => box === time || box === time.parent);
  const date = block && dateOf(outline, block);
  return date !== undefined && (isUpdate(date) || isOtherOccasion(outline, date));
}

/** Whether an element lies in a reader's comment. */
export function isInComment({ kind, roleOf, headline }: Outline, box: Box): boolean {
  const isComment = (outer: Box): boolean =>
    roleOf(outer) === "discussion" && !(headline && contains(outer, headline.box));
  return kind !== "thread" && lineOf(box).some(isComment);
}

function datelineAmong(
  blocks: Block[],
  outline: Outline,
  text: Block[],
  isWanted: (date: Dateline) => boolean,
): Dateline | undefined {
  const { kind } = outline;
  const isProse = kind !== "other" || total(text, proseOf) >= MIN_PROSE;
  for (const block of blocks) {
    const date = dateOf(outline, block);
    if (!date || !isWanted(date) || isOtherOccasion(outline, date)) continue;
    const isLine = isLabelled(date) || (isProse && (isBare(date) || isNamed(block) || opensReport(date)));
    if (isLine && !isInComment(outline, block.box) && (kind === "thread" || !isOneOfSeries(outline, block)))
      return date;
  }
  return undefined;
}

/** The blocks around the headline, the nearest first, and those at the start of the text. */
function headOf({ page: { blocks }, headline }: Outline, text: Block[]): Block[] {
  const first = text.find((block) => block !== headline && proseOf(block) > MAX_BARE_LENGTH) ?? text[0];
  if (!first) return [];
  const top = headline ?? first;
  const [start, opening] = [blocks.indexOf(top), blocks.indexOf(first)];
  let paragraphs = 0;
  const below = blocks
    .slice(headline ? start + 1 : start, start + REACH.below)
    .filter(({ text }) => (text.length > MAX_LINE_LENGTH ? paragraphs++ : paragraphs) < MAX_PARAGRAPHS);
  // A site's banner shows the day of the visit.
  const isInBanner = ({ box }: Block): boolean =>
    lineOf(box).some((outer) => !contains(outer, top.box) && isBanner(outer, top.box));
  const above = blocks.slice(Math.max(0, start - REACH.above), start).filter((block) => !isInBanner(block));
  const atOpening = blocks.slice(Math.max(start + 1, opening - REACH.text), opening + 1);
  return [...new Set([...below.slice(0, REACH.close), ...above.reverse(), ...below, ...atOpening])];
}

function footOf({ page: { blocks } }: Outline, text: Block[]): Block[] {
  const last = text.at(-1);
  const end = last ? blocks.indexOf(last) + 1 : 0;
  return last ? blocks.slice(Math.max(0, end - REACH.text), end + REACH.text + 1) : [];
}

function isBanner({ tag, attributes, parent }: Box, headline: Box): boolean {
  if (tag === "header") return !parent || !contains(parent, headline) || !/^(article|main|section)$/.test(parent.tag);
  return tag === "nav" || attributes.role === "banner" || BANNER_NAME.test(attributes.id ?? "");
}

function dateOf({ page }: Outline, block: Block): Dateline | undefined {
  const line = block.text.slice(0, MAX_LINE_LENGTH);
  const date = MAY_HOLD_DATE.test(line) ? findDate(line, page.language) : undefined;
  return date && { ...date, block };
}

/** "Published on 9 March 2024", but not "The results will be published on 9 March 2024". */
function isLabelled({ before, after, block }: Dateline): boolean {
  const label = `${before} ${after.slice(0, MAX_BARE_LENGTH)}`;
  return (
    block.text.length <= MAX_LINE_LENGTH && PUBLISHED.test(label) && !/\b(will|be|wird|werden|sera)\b/.test(before)
  );
}

/** A date that has no words before it may have its label in the block above. One after a dash ends a span of days. */
function isOtherOccasion({ page: { blocks }, headline }: Outline, { before, after, block }: Dateline): boolean {
  if (HOURS.test(block.text) || EVENT_WORDS.test(`${before} ${after}`)) return true;
  const above = before === "" ? blocks[blocks.indexOf(block) - 1] : undefined;
  const isLabel =
    above &&
    above !== headline &&
    above.linked === 0 &&
    above.text.length <= MAX_BARE_LENGTH &&
    (above.tag === "dt" || above.text.endsWith(":"));
  return OTHER_OCCASION.test(isLabel ? folded(above.text) : before) || /(^|\s)\d\d?\.? ?[–-] ?$/.test(before);
}

function isUpdate({ before }: Dateline): boolean {
  return UPDATED.test(before) && !PUBLISHED.test(before);
}

/** With a few words around it or set off from them, and not part of a sentence. */
function isBare({ before, after }: Dateline): boolean {
  const isSentence = /\p{L}[.!?。]$/u.test(after) || (after === "." && /\b(on|am|le|el|il) $/.test(before));
  const isSetOff = /(^|[|·•/–—-] ?)$/.test(before) && /^( ?[|·•/–—-]|$)/.test(after);
  return (
    !isSentence && (before.length + after.length <= MAX_BARE_LENGTH || (isSetOff && after.length < MAX_LINE_LENGTH / 2))
  );
}

function isNamed({ box, text }: Block): boolean {
  const around = lineOf(box).slice(0, LEVELS);
  return (
    text.length <= MAX_LINE_LENGTH &&
    around.some(({ tag, attributes }) => tag === "time" || DATE_NAME.test(attributes.class ?? ""))
  );
}

/** "Oslo, 9 March 2024 – The harbour…" */
function opensReport({ before, after }: Dateline): boolean {
  return /^(?:[^\d.]{2,40}[,(] ?(?:den |le )?|\()?$/.test(before) && /^ ?(?:[–—:.)/(-]|$)/.test(after);
}

/** The items of a listing or a timetable are built alike, and each has a date of its own. */
function isOneOfSeries(outline: Outline, block: Block): boolean {
  const alike = outline.page.blocks.filter(
    (other) =>
      other !== block &&
      other.text.length <= MAX_LINE_LENGTH &&
      areAlike(block.box, other.box) &&
      MAY_HOLD_DATE.test(other.text),
  );
  const dates = alike.slice(0, MAX_ALIKE).flatMap((other) => dateOf(outline, other) ?? []);
  return dates.filter((date) => !isUpdate(date)).length >= SERIES_LENGTH;
}

/** The outermost level often has a class for each item, so only its tag counts. */
function areAlike(one: Box | undefined, other: Box | undefined, levels = LEVELS): boolean {
  if (one === other || levels === 0) return true;
  if (!one || !other || one.tag !== other.tag) return false;
  return (
    (levels === 1 || one.attributes.class === other.attributes.class) && areAlike(one.parent, other.parent, levels - 1)
  );
}
