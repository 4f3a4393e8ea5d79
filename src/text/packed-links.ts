// biome-ignore-all lint/style/noNonNullAssertion: the arrays are sized together, so every index is in range.
import { unescape as unescapeUrl } from "node:querystring";
import type { Link } from "./document.js";
import { linkId } from "./link-key.js";
import { tokenize } from "./terms/tokenize.js";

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

export const NO_LINKS: PackedLinks = packLinks([], "und", false);

/** Only links that may be followed need their terms. */
export function packLinks(links: Link[], language: string, withTerms: boolean): PackedLinks {
  const starts = new Uint32Array((links.length + 1) * STARTS_A_LINK);
  const terms: number[] = [];
  const addTerms = (text: string): number => {
    if (withTerms && text !== "")
      for (const { isTerm, word } of tokenize(text, language)) if (isTerm) terms.push(word.id);
    return terms.length;
  };
  for (const [at, { url, anchor, context }] of links.entries()) {
    const [own, next] = [at * STARTS_A_LINK, (at + 1) * STARTS_A_LINK];
    starts[next + URL_START] = starts[own + URL_START]! + url.length;
    starts[next + ANCHOR_START] = starts[own + ANCHOR_START]! + anchor.length;
    starts[own + CONTEXT_TERMS] = addTerms(anchor);
    starts[own + URL_TERMS] = addTerms(context);
    starts[next + ANCHOR_TERMS] = addTerms(withTerms ? wordsInUrl(url) : "");
  }
  return {
    ids: new Float64Array(links.map(({ url }) => linkId(url))),
    inMainText: new Uint8Array(links.map(({ inMainText }) => Number(inMainText))),
    urls: links.map(({ url }) => url).join(""),
    anchors: links.map(({ anchor }) => anchor).join(""),
    terms: new Float64Array(terms),
    starts,
  };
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
  return `${path.includes("%") ? unescapeUrl(path) : path} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}

function between(terms: Float64Array, start: number, end: number): number[] {
  const some: number[] = [];
  for (let at = start; at < end; at++) some.push(terms[at]!);
  return some;
}
