import { InputError } from "../../core/errors.js";

/** A browser lays out this many in a second or two, and nests no deeper. */
const LIMITS = { nodes: 150_000, depth: 512 };

/** An element or a piece of text. Nothing in it can run, load or link to anything. */
export interface PreviewNode {
  /** The index of the node that it stands in, which comes before it. -1 at the top. */
  parent: number;
  tag?: string;
  attributes?: Record<string, string>;
  text?: string;
}

/** A style sheet, by its text or its address. */
export interface StyleSource {
  css?: string;
  url?: string;
  media?: string;
}

/** One way to name what was clicked. */
export interface Choice {
  selector: string;
  /** How many parts it matches now. */
  matches: number;
  /** It goes by position, since nothing else tells the part from its neighbours. */
  isByPosition: boolean;
}

export interface Choices {
  one: Choice;
  /** The same part in every row of its list. */
  alike?: Choice;
}

/** A page as it can be shown and clicked, whatever its format. Nodes are named by their indexes. */
export interface Picture {
  nodes: PreviewNode[];
  styles: StyleSource[];
  choicesFor(node: number): Choices | undefined;
  nodesMatching(selector: string): number[];
}

export function checkSize(nodes: number, depth: number): void {
  if (nodes > LIMITS.nodes)
    throw new InputError("too-large", `it has over ${LIMITS.nodes.toLocaleString("en")} parts, too many to show`);
  if (depth > LIMITS.depth)
    throw new InputError("nesting-too-deep", `it nests over ${LIMITS.depth} levels deep, too deep to show`);
}
