import { webUrl, withoutFragment } from "../../../core/url.js";
import type { Content } from "../content.js";
import type { ExtractionLimits } from "../limits.js";
import { linksOf, type Mention } from "../links.js";
import { feedsOf } from "./feeds.js";
import { mainBlocksOf } from "./main-text.js";
import { outlineOf } from "./outline.js";
import { type Anchor, type Block, hasRelation, type Page } from "./page.js";
import { publishedOf } from "./published.js";
import { scanPage } from "./scan.js";

export function readHtml(source: string, url: string, limits: ExtractionLimits): Content {
  const page = scanPage(source, limits);
  const base = (page.base && webUrl(page.base, url)) || url;
  const outline = outlineOf(page, url);
  const main = mainBlocksOf(outline);
  const canonicalHref = page.relations.find((link) => hasRelation(link, "canonical"))?.href;
  const canonical = canonicalHref && webUrl(canonicalHref, base);
  return {
    title: outline.title.text,
    text: main.map((block) => block.text).join("\n\n"),
    ...linksOf(mentionsOf(page, new Set(main)), base, limits.maxLinks),
    published: publishedOf(outline, main, url),
    canonical: canonical ? withoutFragment(canonical) : undefined,
    feeds: feedsOf(page, base),
    declaredLanguage: page.language || page.meta.get("content-language") || page.meta.get("og:locale"),
  };
}

/** The places where the page points elsewhere and lets robots follow. */
function mentionsOf(page: Page, main: Set<Block>): Mention[] {
  if (/\b(nofollow|none)\b(?<!:\s?none)/i.test(page.meta.get("robots") ?? "")) return [];
  const mentions = page.anchors
    .filter(({ attributes }) => !hasRelation(attributes, "nofollow"))
    .map((anchor) => {
      const inMainText = anchor.block !== undefined && main.has(anchor.block);
      return mentionOf(anchor, inMainText, anchor.alt || anchor.attributes.title);
    });
  const refresh = /^[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(page.meta.get("refresh")?.trim() ?? "")?.[1];
  return refresh ? [{ href: refresh, passage: "", start: 0, end: 0, inMainText: true }, ...mentions] : mentions;
}

export function mentionOf({ attributes, block, start, end }: Anchor, inMainText: boolean, label?: string): Mention {
  return { href: attributes.href ?? "", passage: block?.text ?? "", start, end, inMainText, label };
}
