import { compile, selectAll } from "css-select";
import { DomUtils, parseDocument } from "htmlparser2";
import { InputError } from "../../../core/errors.js";
import { oneLine } from "../content.js";
import { parsePage } from "../html/parse.js";
import { withinTimeLimit } from "../time-limit.js";
import { isJsonPath } from "./json-path.js";

/** The tree builder looks through all open elements at each tag. This bounds that, at about a second's work. */
const MAX_TAGS_TIMES_DEPTH = 100_000_000;

export type Tree = ReturnType<typeof parseDocument>;
export type TreeNode = Tree["children"][number];
export type Element = Extract<TreeNode, { attribs: unknown }>;

const texts = new WeakMap<TreeNode, string>();

/** CSS cannot name a row by what it says, and nothing else about a row outlasts a new one above it. */
const OPTIONS = {
  pseudos: {
    "text-is": textTest((text, wanted) => text === wanted),
    "text-starts": textTest((text, wanted) => text.startsWith(wanted)),
  },
};

export function parseTree(html: string): Tree {
  let [depth, deepest] = [0, 0];
  const open = (): void => {
    deepest = Math.max(deepest, ++depth);
  };
  parsePage(html, { open, close: () => depth--, text: () => {} });
  if (deepest * html.split("<").length <= MAX_TAGS_TIMES_DEPTH) return parseDocument(html);
  throw new InputError("nesting-too-deep", `The page has too many tags, nested ${deepest} levels deep, for selectors`);
}

/** Throws if it is malformed. */
export function checkSelector(selector: string): void {
  compile(selector, OPTIONS);
}

/** For a selector of our own making, which needs no time limit. */
export function find(tree: Tree, selector: string): Element[] {
  return selectAll<TreeNode, Element>(selector, tree.children, OPTIONS);
}

/** What the user's selectors match in a page of that length, in the page's order. */
export function elementsMatching(tree: Tree, selectors: string[], length: number): Element[] {
  if (selectors.length === 0) return [];
  const path = selectors.find(isJsonPath);
  if (path) throw new InputError("selector-missed", `the path ${path} applies only to JSON, which this is not`);
  const selector = selectors.join(", ");
  const elements = withinTimeLimit(selector, length, () => find(tree, selector));
  if (elements) return elements;
  throw new InputError("slow-selector", `the selector ${selector} takes too long on it. Name an id or a class instead`);
}

export function textOf(node: TreeNode): string {
  const text = texts.get(node) ?? oneLine(DomUtils.textContent(node));
  texts.set(node, text);
  return text;
}

/** The pieces of text that stand directly in an element. */
export function ownTextsOf(node: TreeNode): string[] {
  return DomUtils.getChildren(node).flatMap((child) => (child.type === "text" && oneLine(child.data)) || []);
}

export function isElement(node: TreeNode | null): node is Element {
  return node !== null && "attribs" in node;
}

function textTest(
  fits: (text: string, wanted: string) => boolean,
): (element: TreeNode, written?: string | null) => boolean {
  return (element, written) => {
    const wanted = oneLine((written ?? "").replace(/^(["'])(.*)\1$/s, "$2"));
    return [textOf(element), ...ownTextsOf(element)].some((text) => fits(text, wanted));
  };
}
