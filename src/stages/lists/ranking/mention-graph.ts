// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { DirectedGraph } from "graphology";
import { NeighborhoodIndex } from "graphology-indices";
import { digest } from "../../../core/hash.js";
import { siteOf } from "../../../core/url.js";
import type { Wrapper } from "../wrappers/wrapper.js";
import { aliasesOf } from "./aliases.js";
import { CONTEXT, ENUMERATION, GIVEN, type Layers, MARKUP, REJECTED, UNJUDGED } from "./layers.js";
import type { WalkVector } from "./walk.js";

/** A page and the wrappers that were learned from it. */
export interface WrappedPage {
  url: string;
  /** Which stored version they were learned from, if the page is in the store. */
  revision?: number;
  wrappers: Wrapper[];
}

/** The keys of the items that the user has spoken for or against. */
export interface ItemChoices {
  given: ReadonlySet<string>;
  rejected: ReadonlySet<string>;
  /** Of a living list. None of them is taken for an alias of a rejected item. */
  members?: ReadonlySet<string>;
  /** These are nobody's aliases, and have none. */
  split?: ReadonlySet<string>;
}

/** The graph at one moment: its arrays, and what the numbers in them stand for. */
export interface Snapshot {
  layers: Layers;
  start: WalkVector;
  pages: WrappedPage[];
  /** For each mention, the keys of all its names. */
  mentions: string[][];
  /** Keeps the vector, for the next walk to start from. */
  remember(vector: WalkVector): void;
}

interface Node {
  probability: number;
  page?: WrappedPage;
  site?: string;
  /** Of a wrapper: equal for equal contexts with equal items. */
  fingerprint?: string;
  wrapper?: Wrapper;
}

const KINDS = { markup: MARKUP, enumeration: ENUMERATION, context: CONTEXT };

const pageNode = (url: string): string => `d ${url}`;
const mentionNode = (key: string): string => `m ${key}`;

/**
 * The graph of section 2.2. It holds the edges from page to wrapper and from wrapper to mention;
 * those from page to mention, and all the inverse edges, follow from them.
 */
export class MentionGraph {
  readonly #graph = new DirectedGraph<Node>();
  #lastEdge = 0;

  page(url: string): WrappedPage | undefined {
    return this.#graph.hasNode(pageNode(url)) ? this.#graph.getNodeAttribute(pageNode(url), "page") : undefined;
  }

  /** The page's wrappers take the place of those that it had. */
  set(page: WrappedPage): void {
    const graph = this.#graph;
    const node = pageNode(page.url);
    const formerWrappers = graph.hasNode(node) ? graph.outNeighbors(node) : [];
    const formerMentions = new Set(formerWrappers.flatMap((wrapper) => graph.outNeighbors(wrapper)));
    for (const former of formerWrappers) graph.dropNode(former);
    if (page.wrappers.length > 0) this.#add(page);
    else if (graph.hasNode(node)) graph.dropNode(node);
    for (const mention of formerMentions) if (graph.inDegree(mention) === 0) graph.dropNode(mention);
  }

  /** The names of one member become one mention here, since any new page may change which belong together. */
  snapshot(choices: ItemChoices, paper = false): Snapshot {
    const graph = this.#graph;
    const { nodes, neighborhood } = new NeighborhoodIndex(graph, "out");
    // The index's own `starts` overflow at exactly 256 or 65,536 edges.
    const starts = runningTotals(nodes.map((node) => (node[0] === "m" ? 0 : graph.outDegree(node))));
    const targetsOf = (index: number): number[] => Array.from(neighborhood.subarray(starts[index], starts[index + 1]));
    const attributesOf = (index: number): Node => graph.getNodeAttributes(nodes[index]);
    const ofKind = (kind: string): number[] => nodes.flatMap((node, index) => (node[0] === kind ? index : []));
    const pageIndexes = ofKind("d");
    const wrappersByPage = pageIndexes.map(targetsOf);
    const [pages, wrappers] = [pageIndexes.map(attributesOf), wrappersByPage.flat().map(attributesOf)];
    const wrapped = pages.map((node) => node.page!);

    const heads = paper ? new Map<string, string>() : aliasesOf(wrapped, choices);
    const byHead = new Map<string, { number: number; node: Node; keys: string[] }>();
    const numbers = new Uint32Array(nodes.length);
    for (const index of ofKind("m")) {
      const key = nodes[index]!.slice(2);
      const head = heads.get(key) ?? key;
      if (!byHead.has(head))
        byHead.set(head, { number: byHead.size, node: attributesOf(index), keys: heads.has(key) ? [] : [key] });
      numbers[index] = byHead.get(head)!.number;
    }
    for (const [key, head] of heads) byHead.get(head)?.keys.push(key);
    const mentions = [...byHead.values()];
    const extracted = wrappersByPage
      .flat()
      .map((index) => [...new Set(targetsOf(index).map((target) => numbers[target]!))]);

    const copies = new Map<unknown, number>();
    for (const { fingerprint } of wrappers) copies.set(fingerprint, (copies.get(fingerprint) ?? 0) + 1);
    const attributes = [...pages, ...wrappers, ...mentions.map(({ node }) => node)];
    return {
      layers: {
        wrapperStarts: runningTotals(wrappersByPage.map((own) => own.length)),
        extracts: {
          starts: runningTotals(extracted.map((own) => own.length)),
          targets: Uint32Array.from(extracted.flat()),
        },
        sites: numbered(pages.map(({ site }) => site)),
        copies: Uint32Array.from(wrappers, ({ fingerprint }) => copies.get(fingerprint)!),
        kinds: Uint8Array.from(wrappers, ({ wrapper }) => KINDS[wrapper!.kind ?? "markup"]),
        patterns: numbered(wrappers.map(({ wrapper }) => wrapper!.pattern)),
        firmness: Float64Array.from(wrappers, ({ wrapper }) => wrapper!.firmness),
        verdicts: Uint8Array.from(mentions, ({ keys }) => verdictOn(keys, choices)),
      },
      start: Float64Array.from(attributes, (node) => node.probability),
      pages: wrapped,
      mentions: mentions.map(({ keys }) => keys),
      remember: (vector): void =>
        attributes.forEach((node, index) => {
          node.probability = vector[index]!;
        }),
    };
  }

  #add(page: WrappedPage): void {
    const graph = this.#graph;
    const node = pageNode(page.url);
    graph.updateNode(node, ({ probability = 0 }) => ({ probability, page, site: siteOf(page.url) }));
    page.wrappers.forEach((learned, position) => {
      const { pattern, mentions } = learned;
      const fingerprint = digest(pattern + mentions.map((mention) => mention.key).join("\n"));
      const wrapper = graph.addNode(`w ${position} ${page.url}`, { probability: 0, fingerprint, wrapper: learned });
      graph.addEdgeWithKey(++this.#lastEdge, node, wrapper);
      for (const { key } of mentions) {
        const mention = mentionNode(key);
        if (!graph.hasNode(mention)) graph.addNode(mention, { probability: 0 });
        graph.addEdgeWithKey(++this.#lastEdge, wrapper, mention);
      }
    });
  }
}

function verdictOn(keys: string[], { given, rejected }: ItemChoices): number {
  if (keys.some((key) => given.has(key))) return GIVEN;
  return keys.some((key) => rejected.has(key)) ? REJECTED : UNJUDGED;
}

/** Equal values get equal numbers, all below the count of values. */
function numbered(values: unknown[]): Uint32Array {
  const numbers = new Map(values.map((value, index) => [value, index]));
  return Uint32Array.from(values, (value) => numbers.get(value)!);
}

function runningTotals(sizes: number[]): Uint32Array {
  const totals = new Uint32Array(sizes.length + 1);
  sizes.forEach((size, index) => {
    totals[index + 1] = totals[index]! + size;
  });
  return totals;
}
