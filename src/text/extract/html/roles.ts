import type { Box, Page } from "./page.js";
import type { Tally } from "./tally.js";
import { Vocabulary } from "./vocabulary.js";

/**
 * What an element says that it is. Furniture surrounds content: menus, footers, sharing buttons, teasers. Tags
 * declare it, and class names only suggest it. A discussion is furniture beside an article, and content in a forum.
 * An insert interrupts an article, but may be what another page is for: an offer, a rating, an address.
 */
export type Role = "declared furniture" | "likely furniture" | "discussion" | "insert" | "article body" | "plain";

const FURNITURE_TAGS = new Set("nav aside footer menu dialog button figcaption noscript".split(" "));
const FURNITURE_ROLES =
  /^(navigation|banner|contentinfo|complementary|search|menu|menubar|toolbar|(alert)?dialog|tooltip)$/;
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

const FURNITURE_WORDS =
  "nav navbar navbox navheader navfooter navlinks navi navigation mainnav subnav topnav menu submenu breadcrumb pagination pager " +
  "toolbar masthead site-header footer sidebar toc skip ad advert advertisement advertising werbung publicidad sponsor promo " +
  "newsletter signup login share sharing sharebar sharedaddy social socialmedia related relatedpost recommended recommendation " +
  "trending most-popular most-read cookie consent gdpr modal popup tooltip dropdown caption credit copyright byline bio author " +
  "meta postmeta tags signature dateline timestamp sr-only visually-hidden visuallyhidden screen-reader noprint " +
  "nocontent editsection";
const INSERT_WORDS =
  "teaser cta privacy subscribe subscription paywall donate donation rating vote voting feedback like follow " +
  "contact categories taxonomy keyword prev previous next paginate read-more readmore more-link similar popular latest see-also " +
  "hidden-print print-none print-hidden gallery slideshow carousel disclaimer disclosure affiliate search " +
  "post-info entry-info anzeige teilen kontakt autor";
const DISCUSSION_WORDS =
  "comment commentlist commentform nocomment disqus respond kommentar kommentare commentaire comentario";

const BODY_NAME = /(?:article|entry|post|story|blog)[-_]{0,2}(?:body|content|text)$/i;
const MAX_NAMES_LENGTH = 500;
const SPACE = 0x20;

/** Where names suggest several roles, the last of these counts. */
const BY_RANK: Role[] = ["plain", "insert", "article body", "likely furniture", "discussion"];
const ranked = (words: string, role: Role): [string, number][] =>
  words
    .split(" ")
    .flatMap((word) => [word, `${word}s`, word.replace("-", "")])
    .map((word) => [word, BY_RANK.indexOf(role)]);
const RANKS = new Vocabulary([
  ...ranked(INSERT_WORDS, "insert"),
  ...ranked(FURNITURE_WORDS, "likely furniture"),
  ...ranked(DISCUSSION_WORDS, "discussion"),
]);
/** Names that tell an element's state, subject or styling and not its kind: has-sidebar, tag-cookies, md:pb-nav. */
const INCIDENTAL_NAME = /^(tag|category|topic)-|(?<![a-z])(has|with|no|is)[-_]|[:[]|embed/;

/** The role of each element, by its index. Those without text have none, and neither have the many within a menu. */
export function rolesOf({ boxes, root }: Page, length: Tally): Role[] {
  const roles = new Array<Role>(boxes.length).fill("plain");
  const known = new Map<string, Role>();
  for (let index = 0; index < boxes.length; index++) {
    const box = boxes[index] ?? root;
    if (length(box) > 0) roles[index] = roleOf(box, known);
    // A menu with most of the text was left open, and has the page in it.
    const isMenu = (box.tag === "nav" || box.tag === "footer") && length(box) < length(root) / 2;
    if (isMenu || length(box) === 0) index = box.last;
  }
  return roles;
}

/** `known` remembers the verdict on each class attribute, since a page repeats most of them. */
function roleOf({ tag, attributes, parent }: Box, known: Map<string, Role>): Role {
  if (tag === "body" || tag === "html" || tag === "main") return "plain";
  // The question of an accordion is a button inside a heading.
  if (tag === "button" && /^(h\d|dt)$/.test(parent?.tag ?? "")) return "plain";
  if (FURNITURE_TAGS.has(tag) || (attributes.role && FURNITURE_ROLES.test(attributes.role)))
    return "declared furniture";
  if (attributes.hidden !== undefined || (attributes.style && HIDDEN_STYLE.test(attributes.style)))
    return "likely furniture";
  if (attributes.itemprop === "articleBody") return "article body";
  // The id of a heading or section is made from its words: "cookies" may well be what the text is about.
  const isWorded = attributes.id && attributes.id !== "comments" && /^(h\d|section|span|a|p|dt|li|tr)$/.test(tag);
  const id = isWorded ? "" : attributes.id;
  const unnamed = tag === "form" ? "insert" : "plain";
  if (!attributes.class && !id) return unnamed;
  const names = (id ? `${attributes.class ?? ""} ${id}` : (attributes.class ?? "")).slice(0, MAX_NAMES_LENGTH);
  let role = known.get(names);
  if (!role) {
    role = roleOfNames(names);
    known.set(names, role);
  }
  return role === "plain" ? unnamed : role;
}

function roleOfNames(names: string): Role {
  let highest = 0;
  for (let start = 0, end = 0; start < names.length; start = end + 1) {
    for (end = start; end < names.length && names.charCodeAt(end) > SPACE; ) end++;
    const rank = rankOf(names, start, end);
    if (rank > highest && !isIncidental(names.slice(start, end))) highest = rank;
  }
  return BY_RANK[highest] ?? "plain";
}

/** Looks up each word of a name, alone and with the one before it. A capital after a small letter begins a word. */
function rankOf(names: string, from: number, to: number): number {
  let rank = 0;
  let previous = -1;
  let start = from;
  let wasSmall = false;
  for (let index = from; index <= to; index++) {
    const code = index < to ? names.charCodeAt(index) : SPACE;
    const isSmall = code >= 0x61 && code <= 0x7a;
    const isCapital = code >= 0x41 && code <= 0x5a;
    if (!isSmall && (!isCapital || wasSmall)) {
      if (index > start) {
        rank = Math.max(
          rank,
          RANKS.find(names, start, index) ?? 0,
          previous < 0 ? 0 : (RANKS.find(names, previous, index) ?? 0),
        );
        previous = start;
      }
      start = isCapital ? index : index + 1;
    }
    wasSmall = isSmall;
  }
  const mayBeBody = to - from >= "posttext".length && (names[to - 1] === "y" || names[to - 1] === "t");
  return mayBeBody && BODY_NAME.test(names.slice(from, to)) ? Math.max(rank, BY_RANK.indexOf("article body")) : rank;
}

function isIncidental(name: string): boolean {
  return INCIDENTAL_NAME.test(/[A-Z]/.test(name) ? name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase() : name);
}
