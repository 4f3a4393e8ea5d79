import { withoutFragment } from "../../core/url.js";
import type { Extraction, Link } from "../document.js";
import { oneLine } from "./content.js";
import { resolverAt } from "./resolve.js";

const CONTEXT_WORDS = 10;
/** Bounds the context where words are not separated by spaces. */
const CONTEXT_LENGTH = 100;
const MAX_ANCHOR_LENGTH = 300;

/** One place where a document refers to an address. Its anchor is `passage.slice(start, end)`. */
export interface Mention {
  href: string;
  passage: string;
  start: number;
  end: number;
  inMainText: boolean;
  /** Stands in where the anchor has no words, as for an image. */
  label?: string;
}

/** One link for each address, in order, described by its most telling mention. */
export function linksOf(
  mentions: Mention[],
  base: string,
  maxLinks: number,
): Pick<Extraction, "links" | "hasMoreLinks"> {
  let hasMoreLinks = false;
  const resolve = resolverAt(base);
  const addresses = new Map<string, string | undefined>();
  const best = new Map<string, Mention>();
  const isAnother = (url: string | undefined): boolean => url !== undefined && !best.has(url);
  const mainTextFirst = (a: Mention, b: Mention): number => Number(b.inMainText) - Number(a.inMainText);
  for (const mention of mentions.length > maxLinks ? mentions.toSorted(mainTextFirst) : mentions) {
    const href = withoutFragment(mention.href).trim();
    if (href === "") continue;
    if (!addresses.has(href)) {
      if (best.size >= maxLinks) {
        hasMoreLinks ||= isAnother(resolve(href));
        continue;
      }
      addresses.set(href, resolve(href));
    }
    const url = addresses.get(href);
    if (url === undefined) continue;
    const rival = best.get(url);
    if (!rival || worth(mention) > worth(rival)) best.set(url, mention);
  }
  const chosen = [...best];
  if (mentions.length > maxLinks) {
    const order = new Map(mentions.map((mention, index) => [mention, index]));
    chosen.sort(([, a], [, b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  }
  const links = chosen.map(([url, mention]) => describe(url, mention));
  return { links, ...(hasMoreLinks && { hasMoreLinks }) };
}

/** A teaser links its picture, its headline and "Read more" to one address: the headline says most. */
function worth({ start, end, inMainText }: Mention): number {
  return Math.min(end - start, MAX_ANCHOR_LENGTH) + (inMainText && end > start ? MAX_ANCHOR_LENGTH : 0);
}

function describe(url: string, { passage, start, end, inMainText, label = "" }: Mention): Link {
  const anchor = oneLine(passage.slice(start, Math.min(end, start + MAX_ANCHOR_LENGTH)));
  const before = lastWordsOf(oneLine(passage.slice(Math.max(0, start - CONTEXT_LENGTH), start)));
  const after = firstWordsOf(oneLine(passage.slice(end, end + CONTEXT_LENGTH)));
  return {
    url,
    anchor: anchor || oneLine(label.slice(0, MAX_ANCHOR_LENGTH)),
    context: before && after ? `${before} ${after}` : before || after,
    inMainText,
  };
}

function firstWordsOf(line: string): string {
  let end = line.indexOf(" ");
  for (let words = 1; words < CONTEXT_WORDS && end > 0; words++) end = line.indexOf(" ", end + 1);
  return end < 0 ? line : line.slice(0, end);
}

function lastWordsOf(line: string): string {
  let start = line.lastIndexOf(" ");
  for (let words = 1; words < CONTEXT_WORDS && start > 0; words++) start = line.lastIndexOf(" ", start - 1);
  return line.slice(start + 1);
}
