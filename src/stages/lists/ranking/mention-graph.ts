// biome-ignore-all lint/style/noNonNullAssertion: the typed arrays are sized together, so every index is in range.
import { DirectedGraph } from "graphology";
import { digest } from "../../../core/hash.js";
import { siteOf } from "../../../core/url.js";
import type { Mention, Wrapper } from "../wrappers/wrapper.js";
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

interface PageNode {
  probability: number;
  page: WrappedPage;
  site: string;
}

interface WrapperNode {
  probability: number;
  wrapper: Wrapper;
  /** Equal for equal contexts with equal items. */
  fingerprint: string;
  extracts: MentionNode[];
}

interface MentionNode extends Pick<Mention, "key" | "item"> {
  probability: number;
  /** How many wrappers extract it. */
  wrappers: number;
  /** Its member's place in the latest snapshot. */
  number: number;
}

/** The names of one member, and the node that keeps its probability. */
interface Member {
  number: number;
  node: MentionNode;
  keys: string[];
}

const KINDS = { markup: MARKUP, enumeration: ENUMERATION, context: CONTEXT };

const pageNode = (url: string): string => `d ${url}`;

/**
 * The graph of section 2.2. The edges from page to mention, and all the inverse edges, follow from the others. Those from
 * wrapper to mention are a list on the wrapper: there may be hundreds of thousands, and an edge object takes 300 bytes.
 */
export class MentionGraph {
  readonly #graph = new DirectedGraph<PageNode | WrapperNode>();
  readonly #mentions = new Map<string, MentionNode>();

  page(url: string): WrappedPage | undefined {
    return this.#graph.hasNode(pageNode(url)) ? this.#pageAt(pageNode(url)).page : undefined;
  }

  /** The page's wrappers take the place of those that it had. */
  set(page: WrappedPage): void {
    const graph = this.#graph;
    const node = pageNode(page.url);
    const isKnown = graph.hasNode(node);
    const formerWrappers = isKnown ? this.#wrappersOf(node) : [];
    for (const former of isKnown ? graph.outNeighbors(node) : []) graph.dropNode(former);
    if (page.wrappers.length > 0) this.#add(page);
    else if (isKnown) graph.dropNode(node);
    for (const { extracts } of formerWrappers) {
      for (const mention of extracts) if (--mention.wrappers === 0) this.#mentions.delete(mention.key);
    }
  }

  /** The names of one member become one mention here, since any new page may change which belong together. */
  snapshot(choices: ItemChoices, paper = false): Snapshot {
    const pageNodes = this.#graph.filterNodes((_, attributes) => "page" in attributes);
    const wrappersByPage = pageNodes.map((node) => this.#wrappersOf(node));
    const [pages, wrappers] = [pageNodes.map((node) => this.#pageAt(node)), wrappersByPage.flat()];
    const wrapped = pages.map(({ page }) => page);
    const members = this.#numberMembers(paper ? new Map() : aliasesOf(wrapped, choices));

    const copies = new Map<string, number>();
    for (const { fingerprint } of wrappers) copies.set(fingerprint, (copies.get(fingerprint) ?? 0) + 1);
    const nodes = [...pages, ...wrappers, ...members.map(({ node }) => node)];
    return {
      layers: {
        wrapperStarts: runningTotals(wrappersByPage.map((own) => own.length)),
        extracts: extractsOf(wrappers, members.length),
        sites: numbered(pages.map(({ site }) => site)),
        copies: Uint32Array.from(wrappers, ({ fingerprint }) => copies.get(fingerprint)!),
        kinds: Uint8Array.from(wrappers, ({ wrapper }) => KINDS[wrapper.kind ?? "markup"]),
        patterns: numbered(wrappers.map(({ wrapper }) => wrapper.pattern)),
        firmness: Float64Array.from(wrappers, ({ wrapper }) => wrapper.firmness),
        verdicts: Uint8Array.from(members, ({ keys }) => verdictOn(keys, choices)),
      },
      start: Float64Array.from(nodes, (node) => node.probability),
      pages: wrapped,
      mentions: members.map(({ keys }) => keys),
      remember: (vector): void =>
        nodes.forEach((node, index) => {
          node.probability = vector[index]!;
        }),
    };
  }

  #pageAt(node: string): PageNode {
    return this.#graph.getNodeAttributes(node) as PageNode;
  }

  #wrappersOf(page: string): WrapperNode[] {
    return this.#graph.mapOutNeighbors(page, (_, wrapper) => wrapper as WrapperNode);
  }

  /** `heads` gives one key for all the names of a member that has several. */
  #numberMembers(heads: Map<string, string>): Member[] {
    const byHead = new Map<string, Member>();
    for (const [key, node] of this.#mentions) {
      const head = heads.get(key) ?? key;
      const member = byHead.get(head) ?? { number: byHead.size, node, keys: heads.has(key) ? [] : [key] };
      byHead.set(head, member);
      node.number = member.number;
    }
    for (const [key, head] of heads) byHead.get(head)?.keys.push(key);
    return [...byHead.values()];
  }

  #add(page: WrappedPage): void {
    const graph = this.#graph;
    const node = pageNode(page.url);
    graph.updateNode(node, ({ probability = 0 }) => ({ probability, page, site: siteOf(page.url) }));
    page.wrappers.forEach((wrapper, position) => {
      const { pattern, mentions } = wrapper;
      const fingerprint = digest(pattern + mentions.map(({ key }) => key).join("\n"));
      const extracts = mentions.map((mention) => this.#extract(mention));
      const attributes = { probability: 0, wrapper, fingerprint, extracts };
      graph.addEdge(node, graph.addNode(`w ${position} ${page.url}`, attributes));
    });
  }

  #extract(mention: Mention): MentionNode {
    const { key, item } = mention;
    const node = this.#mentions.get(key) ?? { probability: 0, key, item, wrappers: 0, number: 0 };
    if (node.wrappers++ === 0) this.#mentions.set(key, node);
    // Equal strings, but one copy of each then serves all the pages that have the name.
    mention.key = node.key;
    if (item === node.item) mention.item = node.item;
    return node;
  }
}

/** Each wrapper's members, once each however many of their names it has. */
function extractsOf(wrappers: WrapperNode[], members: number): Layers["extracts"] {
  const starts = new Uint32Array(wrappers.length + 1);
  const targets = new Uint32Array(wrappers.reduce((sum, { extracts }) => sum + extracts.length, 0));
  const lastWrapperOf = new Int32Array(members).fill(-1);
  let end = 0;
  wrappers.forEach(({ extracts }, wrapper) => {
    for (const { number } of extracts) {
      if (lastWrapperOf[number] !== wrapper) targets[end++] = number;
      lastWrapperOf[number] = wrapper;
    }
    starts[wrapper + 1] = end;
  });
  return { starts, targets: targets.slice(0, end) };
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
