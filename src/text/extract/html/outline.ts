import { type Block, type Box, hasRelation, type Page } from "./page.js";
import { type Role, rolesOf } from "./roles.js";
import { contains, lengthOf, tally } from "./tally.js";
import { type Title, titleOf } from "./title.js";

/** What a page says of its own structure. */
export interface Outline {
  page: Page;
  /** An article is one run of prose, a thread is made of comments, and any other page may hold anything. */
  kind: "article" | "thread" | "other";
  title: Title;
  /** The heading that gives the title. */
  headline: Block | undefined;
  /** The element that is marked as the page's main part. */
  main: Box | undefined;
  roleOf(box: Box): Role;
}

const THREAD_ADDRESS = /(?<![\w-])forums?(?![\w-])|\/(threads?|discussions?|t)\/|(view|show)(topic|thread)/i;
const THREAD_NAME = /\b(forums?|thread|discussion)\b/i;
const THREAD_TYPE = /DiscussionForumPosting|QAPage/;
const ARTICLE_ITEM = /\/(NewsArticle|BlogPosting|Article)$/;
const ARTICLE_TYPE = /"(\w{0,20}NewsArticle|BlogPosting|Article)"/;

export function outlineOf(page: Page, url: string): Outline {
  const length = tally(page, page.blocks, lengthOf);
  const roles = rolesOf(page, length);
  const isArticle =
    page.meta.has("article:published_time") ||
    // Blog software calls every page an article, but gives its standing pages only a date of change.
    (page.meta.get("og:type") === "article" && !page.meta.has("article:modified_time")) ||
    roles.includes("article body") ||
    page.linkedData.some((script) => ARTICLE_TYPE.test(script)) ||
    page.landmarks.filter(({ attributes }) => ARTICLE_ITEM.test(attributes.itemtype ?? "")).length === 1;
  const title = titleOf(page, url, isArticle);
  const { headline } = title;
  const mains = page.landmarks.filter(
    (box) => (box.tag === "main" || box.attributes.role === "main") && length(box) > 0,
  );
  return {
    page,
    kind: isThread(page, url) ? "thread" : isArticle ? "article" : "other",
    title,
    headline,
    main: mains.toSorted((a, b) => length(b) - length(a))[0] ?? onlyArticleOf(page, headline),
    roleOf: (box) => roles[box.index] ?? "plain",
  };
}

function isThread(page: Page, url: string): boolean {
  const canonical = page.relations.find((link) => hasRelation(link, "canonical"))?.href;
  return (
    THREAD_ADDRESS.test(`${url} ${canonical ?? page.meta.get("og:url")}`) ||
    page.linkedData.some((script) => THREAD_TYPE.test(script)) ||
    page.landmarks.some(({ tag, attributes }) =>
      tag === "body"
        ? THREAD_NAME.test(`${attributes.class} ${attributes.id}`)
        : attributes.itemtype !== undefined && THREAD_TYPE.test(attributes.itemtype),
    )
  );
}

function onlyArticleOf(page: Page, headline: Block | undefined): Box | undefined {
  const [article, another] = page.landmarks.filter((box) => box.tag === "article");
  return article && !another && headline && contains(article, headline.box) ? article : undefined;
}
