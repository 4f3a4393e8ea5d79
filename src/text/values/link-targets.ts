import { comparableUrl, webUrl } from "../../core/url.js";
import type { Block, Page } from "../extract/html/page.js";

const FILE = /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|epub|zip|7z|gz|tgz|xz|exe|msi|dmg|pkg|deb|rpm|apk|iso|bin)$/i;
/** A link with this share of its line is what the line is for. */
const OWN_LINE_SHARE = 0.5;
const NAMES_A_THING = /^(?:v|ver|version|rev)$|(?:^|_)(?:id|file|doc|document|name|path)$/i;
const NAMES_THE_VISIT = /sess|^sid$|token|sig|nonce|key|click|track|request|visit|client|user/i;

/**
 * Where the links of each block lead. Files count anywhere. Other links count where they make up their line, and not in
 * an article, whose publisher rewrites them without editing it.
 */
export function linkTargets(page: Page, url: string, isArticle: boolean): Map<Block, string[]> {
  const base = (page.base && webUrl(page.base, url)) || url;
  const targets = new Map<Block, string[]>();
  for (const { attributes, block, start, end } of page.anchors) {
    const address = block && webUrl(attributes.href ?? "", base);
    if (!address || attributes.href?.startsWith("#")) continue;
    const target = lastingPart(address);
    // A table of contents leads to places within pages.
    const isOwnLine =
      !isArticle && !attributes.href?.includes("#") && end - start >= block.text.length * OWN_LINE_SHARE;
    if (!isOwnLine && !isFile(target)) continue;
    if (!targets.has(block)) targets.set(block, []);
    targets.get(block)?.push(target);
  }
  return targets;
}

export function isFile(target: string): boolean {
  return FILE.test(target.split("?", 1)[0] ?? "");
}

/** Without the scheme, and without the signatures, sessions and times that a site adds for each visit. */
function lastingPart(address: string): string {
  const { host, pathname, searchParams } = new URL(comparableUrl(address));
  const lasting = [...searchParams].filter(
    ([name, value]) =>
      NAMES_A_THING.test(name.replace(/(?<=[a-z])I[dD]$/, "_id")) &&
      !NAMES_THE_VISIT.test(name) &&
      !/^1\d{9}(\d{3})?$/.test(value),
  );
  const path = pathname.replace(/;[^/]*|\/$/g, "");
  return host.replace(/^www\./, "") + path + (lasting.length > 0 ? `?${new URLSearchParams(lasting)}` : "");
}
