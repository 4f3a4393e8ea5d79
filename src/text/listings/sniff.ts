import { isGzip } from "../../core/gzip.js";
import type { RawDocument } from "../document.js";

export type ListingFormat = "xml-feed" | "json-feed" | "sitemap" | "text-sitemap" | "opml";

/** A listing shows what it is within this many bytes. */
const HEAD_BYTES = 8192;

const FORMAT_OF_ROOT = new Map<string, ListingFormat>([
  ["rss", "xml-feed"],
  ["feed", "xml-feed"],
  ["entry", "xml-feed"],
  ["rdf", "xml-feed"],
  ["urlset", "sitemap"],
  ["sitemapindex", "sitemap"],
  ["opml", "opml"],
]);

const COMMENT_OR_TAG = /<!--.*?(?:-->|$)|<!ENTITY(?:[^"'<>]|"[^"]*"|'[^']*')*|<(?:[\w.-]+:)?([a-z][\w.-]*)/gis;
const JSON_FEED_VERSION = /"version"\s*:\s*"https?:[\\/]+(www\.)?jsonfeed\.org/i;
const PHP_WARNING = /^(<br \/>\s*<b>)?(Warning|Notice|Deprecated)(<\/b>)?: /;

/** False for nearly every page, which then needs none of the listings' readers. */
export function mayBeListing(raw: RawDocument, isSource = raw.url.startsWith("file:")): boolean {
  return isSource || isGzip(raw.body) || sniff(raw) !== undefined;
}

/** Goes by content, since servers give feeds any type at all. */
export function sniff({ url, body }: RawDocument): ListingFormat | undefined {
  const head = asAscii(body, HEAD_BYTES);
  if (head.startsWith("{")) return JSON_FEED_VERSION.test(asAscii(body, body.length)) ? "json-feed" : undefined;
  if (/^https?:\/\/\S+\s*(\r|\n|$)/i.test(head)) return isSitemapName(url) ? "text-sitemap" : undefined;
  const root = findRoot(head);
  // RDF also describes things other than feeds, and other vocabularies have an <entry>.
  if (root?.name === "rdf" && !/purl\.org\/rss\/1\.0|<channel/i.test(head)) return undefined;
  if (root?.name === "entry" && !head.includes("/2005/Atom")) return undefined;
  return root && FORMAT_OF_ROOT.get(root.name);
}

/** Only its name, or its folder's, tells a text sitemap from a list of sources. */
export function isSitemapName(url: string): boolean {
  return /sitemap[^/]*(\/[^/]*)?$/i.test(url);
}

/** The root element's local name and offset, after any declarations, comments, or warnings that PHP printed. */
export function findRoot(text: string): { name: string; start: number } | undefined {
  const from = PHP_WARNING.test(text) ? text.indexOf("<?xml") : 0;
  if (text[from] !== "<") return undefined;
  for (const found of text.slice(from).matchAll(COMMENT_OR_TAG)) {
    if (found[1]) return { name: found[1].toLowerCase(), start: from + found.index };
  }
  return undefined;
}

/** Enough to match mark-up in any encoding: no byte order mark, no leading space, none of UTF-16's zero bytes. */
function asAscii(body: Uint8Array | string, length: number): string {
  const text =
    typeof body === "string"
      ? body.slice(0, length)
      : Buffer.from(body.buffer, body.byteOffset, body.length).toString("latin1", 0, length);
  return text.replaceAll("\0", "").replace(/^[\s\p{Cc}\xef\xbb\xbf\xfe\xff]+/u, "");
}
