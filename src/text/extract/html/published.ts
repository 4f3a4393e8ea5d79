import { DAY } from "../../../core/time.js";
import { dateIn, dateInUrl, monthInUrl } from "../dates.js";
import { isInComment, isOtherTime, shownDateOf } from "./dateline.js";
import type { Outline } from "./outline.js";
import { type Block, type Box, hasRelation, type Page } from "./page.js";
import { contains, lengthOf, lineOf, linkedOf, total } from "./tally.js";

/** The names under which pages state their date of publication, the most dependable first. */
const META_NAMES = [
  "article:published_time",
  "datepublished",
  "og:article:published_time",
  "og:published_time",
  "article:published",
  "citation_publication_date",
  "citation_date",
  "dcterms.issued",
  "dc.date.issued",
  "parsely-pub-date",
  "pubdate",
  "publishdate",
  "publish-date",
  "publish_date",
  "publication_date",
  "dcterms.created",
  "dcterms.date",
  "dc.date",
  "date",
];
/** JSON-LD is often not valid JSON, so the one value that we need is read from its text. */
const LINKED_DATE = /"datePublished"\s*:\s*"([^"]{8,80})"/;
/** A page with more dated items is a listing, and none of their dates is its own. */
const MAX_UNMARKED_TIMES = 2;
/** With more of its text in links, a forum's page lists threads, and is none itself. */
const FORUM_INDEX_SHARE = 0.4;

const EVENT_TYPE = /(?:"@type"\s*:\s*"|schema\.org\/)\w{0,12}Event\b/;
const EVENT_ADDRESS =
  /[^/]\/(?:events?|eventos?|eventi|[eé]v[eé]nements?|evenementen|veranstaltung(?:en)?|termine?|[ck]alend[ae]r|webinars?)\/./i;

/** An earlier date is that of what a page is about. */
const FIRST_WEB_PAGE = Date.UTC(1990, 0);
/** Publishing systems make up further names from the same words. */
const OTHER_META_NAME =
  /(publi[sc]|pub|creat|issue|upload)\w{0,8}[-_.:]?(date|time|at$)|date[-_.:]?(publi|creat|issue)/;

/** When a page was published: as it tells machines, or else as it tells its readers. */
export function publishedOf(outline: Outline, text: Block[], url: string): number | undefined {
  const { page } = outline;
  const inMeta = META_NAMES.map((name) => page.meta.get(name));
  const inLinkedData = (): (string | undefined)[] =>
    page.linkedData.map((script) => LINKED_DATE.exec(script)?.[1]?.replaceAll("\\/", "/"));
  return firstDate(page, inMeta) ?? firstDate(page, inLinkedData()) ?? dateOfBody(outline, text, url);
}

function dateOfBody(outline: Outline, text: Block[], url: string): number | undefined {
  const { page, kind } = outline;
  const isPlausible = plausibilityOf(page, url);
  const timeOf = (boxes: Box[]): number | undefined => [ownTimeOf(outline, boxes)].find(isPlausible);
  const times = page.landmarks.filter((box) => box.tag === "time" || box.attributes.itemprop === "datePublished");
  const marked = times.filter(
    ({ attributes }) => attributes.itemprop === "datePublished" || attributes.pubdate !== undefined,
  );
  const canonical = page.relations.find((link) => hasRelation(link, "canonical"))?.href;
  const stated = timeOf(marked) ?? dateInUrl(url) ?? dateInUrl(canonical ?? "");
  if (stated !== undefined) return stated;
  if (kind === "thread" && total(text, linkedOf) > total(text, lengthOf) * FORUM_INDEX_SHARE) return undefined;

  const isEvent = isEventPage(page, url);
  const timed = isEvent || (times[0] && isOtherTime(outline, times[0])) ? undefined : timeOf(times);
  // A thread's first time is that of its first post.
  if (timed !== undefined && kind === "thread") return timed;
  const shown = shownDateOf(outline, text, isPlausible, isEvent);
  // An element adds the hour and the zone to the day that is shown.
  if (shown !== undefined) return timed !== undefined && Math.abs(timed - shown) < 2 * DAY ? timed : shown;
  const inOtherMeta = [...page.meta].flatMap(([name, content]) => (OTHER_META_NAME.test(name) ? content : []));
  return [firstDate(page, inOtherMeta.slice(0, META_NAMES.length))].find(isPlausible) ?? timed;
}

/** A site may list its next events for machines on every page, so those count only where there is no article. */
function isEventPage({ linkedData, landmarks, meta }: Page, url: string): boolean {
  const types = [...linkedData, ...landmarks.map(({ attributes }) => attributes.itemtype ?? "")];
  const isDeclared = types.some((type) => EVENT_TYPE.test(type)) && !types.some((type) => /Article|Posting/.test(type));
  return isDeclared || /event$/.test(meta.get("og:type") ?? "") || EVENT_ADDRESS.test(url);
}

/** Nothing is published after its last change, or outside the month that its address names. */
function plausibilityOf(page: Page, url: string): (time: number | undefined) => boolean {
  const month = monthInUrl(url);
  const changed = firstDate(page, [page.meta.get("article:modified_time")]) ?? Number.POSITIVE_INFINITY;
  const [earliest, latest] =
    month === undefined ? [FIRST_WEB_PAGE, changed] : [month, Math.min(changed, month + 31 * DAY)];
  return (time) => time !== undefined && time > earliest - DAY && time < latest + DAY;
}

/** Comments and teasers bring times of their own, but on the page of one article or thread they follow its time. */
function ownTimeOf(outline: Outline, boxes: Box[]): number | undefined {
  const { page, kind, headline } = outline;
  const [first] = boxes;
  if (!first || (kind === "other" && boxes.length > MAX_UNMARKED_TIMES) || isInComment(outline, first))
    return undefined;
  const isApart = (box: Box): boolean =>
    headline !== undefined &&
    !contains(box, headline.box) &&
    (box.tag === "aside" || box.tag === "nav" || (box.tag === "article" && box.last < headline.box.index));
  if (kind !== "thread" && lineOf(first).some(isApart)) return undefined;
  const { datetime, content } = first.attributes;
  return firstDate(page, [datetime, content, page.blocks.find((block) => block.box === first)?.text]);
}

function firstDate({ language }: Page, candidates: (string | undefined)[]): number | undefined {
  for (const written of candidates) {
    const date = written ? dateIn(written, language) : undefined;
    if (date !== undefined) return date;
  }
  return undefined;
}
