// biome-ignore-all lint/style/noNonNullAssertion: the arrays are sized together, so every index is in range.
import { unescape as unescapeUrl } from "node:querystring";
import type { Link } from "./document.js";
import { linkId } from "./link-key.js";
import { IS_TERM, Words } from "./terms/words.js";

/**
 * A page's links as a few flat values. Objects would cost more to pass between threads than to make, and the crawl
 * passes over most links by their id alone.
 */
export interface PackedLinks {
  /** The `linkId` of each, in page order. */
  ids: Float64Array;
  inMainText: Uint8Array;
  urls: string;
  anchors: string;
  terms: Float64Array;
  /** For each link, where its address, its anchor and its three runs of terms begin; then where the last ones end. */
  starts: Uint32Array;
}

export interface AnalysedLink extends Omit<Link, "context"> {
  id: number;
  anchorTerms: number[];
  contextTerms: number[];
  urlTerms: number[];
}

const [URL_START, ANCHOR_START, ANCHOR_TERMS, CONTEXT_TERMS, URL_TERMS, STARTS_A_LINK] = [0, 1, 2, 3, 4, 5];

const words = new Words();

export const NO_LINKS: PackedLinks = packLinks([], "und", false);

/** Only links that may be followed need their terms. */
export function packLinks(links: Link[], language: string, withTerms: boolean): PackedLinks {
  const starts = new Uint32Array((links.length + 1) * STARTS_A_LINK);
  const ids = new Float64Array(links.length);
  const inMainText = new Uint8Array(links.length);
  const terms: number[] = [];
  let [urls, anchors] = ["", ""];
  for (let at = 0; at < links.length; at++) {
    const link = links[at]!;
    const own = at * STARTS_A_LINK;
    const next = own + STARTS_A_LINK;
    ids[at] = linkId(link.url);
    inMainText[at] = Number(link.inMainText);
    urls += link.url;
    anchors += link.anchor;
    starts[next + URL_START] = urls.length;
    starts[next + ANCHOR_START] = anchors.length;
    if (!withTerms) continue;
    starts[own + CONTEXT_TERMS] = addTerms(terms, link.anchor, language);
    starts[own + URL_TERMS] = addTerms(terms, link.context, language);
    starts[next + ANCHOR_TERMS] = addTerms(terms, wordsInUrl(link.url), language);
  }
  return { ids, inMainText, urls, anchors, terms: new Float64Array(terms), starts };
}

/** Gives how many there then are. */
function addTerms(terms: number[], text: string, language: string): number {
  const { length } = words.open(text, language).read();
  for (let at = 0; at < length; at++) if (words.marksAt(at) & IS_TERM) terms.push(words.idAt(at));
  return terms.length;
}

/** Its strings are views of the page's, so whoever keeps one needs `detached`. */
export function linkAt({ ids, inMainText, urls, anchors, terms, starts }: PackedLinks, at: number): AnalysedLink {
  const own = at * STARTS_A_LINK;
  const next = own + STARTS_A_LINK;
  return {
    id: ids[at]!,
    url: urls.slice(starts[own + URL_START], starts[next + URL_START]),
    anchor: anchors.slice(starts[own + ANCHOR_START], starts[next + ANCHOR_START]),
    inMainText: inMainText[at] === 1,
    anchorTerms: between(terms, starts[own + ANCHOR_TERMS]!, starts[own + CONTEXT_TERMS]!),
    contextTerms: between(terms, starts[own + CONTEXT_TERMS]!, starts[own + URL_TERMS]!),
    urlTerms: between(terms, starts[own + URL_TERMS]!, starts[next + ANCHOR_TERMS]!),
  };
}

export function unpackLinks(links: PackedLinks): AnalysedLink[] {
  return Array.from(links.ids, (_, at) => linkAt(links, at));
}

/** The words in an address's path and query. */
export function wordsInUrl(url: string): string {
  const path = url.slice(url.indexOf("/", "https://".length)).replace(/\.\w{2,5}(?=$|\?)/, "");
  if (!/[^ -$&-~]/.test(path)) return path.replace(/[^A-Za-z\d]+/g, " ");
  return unescapeUrl(path).replace(/[^\p{L}\p{N}]+/gu, " ");
}

function between(terms: Float64Array, start: number, end: number): number[] {
  const some: number[] = [];
  for (let at = start; at < end; at++) some.push(terms[at]!);
  return some;
}
