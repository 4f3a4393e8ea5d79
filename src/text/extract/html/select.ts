import { escapeAttribute } from "entities/escape";
import { DomUtils } from "htmlparser2";
import { type Element, elementsMatching, parseTree, type Tree, type TreeNode } from "../choice/css.js";
import { rowNameOf } from "../choice/rows.js";
import type { Focus } from "../focus.js";
import type { ExtractionLimits } from "../limits.js";
import { readHtml } from "./html.js";
import { scanPage } from "./scan.js";

/** All the text of the selected elements or, where there are only exclusions, the main text of what is left. */
export function selectedText(html: string, url: string, focus: Focus, limits: ExtractionLimits): string {
  const narrowed = narrowHtml(html, focus);
  if (focus.select.length === 0) return readHtml(narrowed, url, limits).text;
  const { blocks } = scanPage(narrowed, limits);
  return blocks.map(({ text }) => text).join("\n\n");
}

/** The page's HTML without the excluded elements and, if any are selected, with only those: each in a `div` titled as its row. */
export function narrowHtml(html: string, { select, exclude }: Focus): string {
  const root = parseTree(html);
  const chosen = elementsMatching(root, select, html.length);
  const excluded = new Set<TreeNode>(elementsMatching(root, exclude, html.length));
  for (const element of excluded) DomUtils.removeElement(element);
  if (select.length === 0) return DomUtils.getOuterHTML(root);

  const selected = new Set<TreeNode>(chosen);
  const isCovered = (node: TreeNode): boolean => {
    for (let next: TreeNode | Tree | null = node; next; next = next.parent) {
      if (excluded.has(next) || (next !== node && selected.has(next))) return true;
    }
    return false;
  };
  const wrapped = (part: Element): string =>
    `<div title="${escapeAttribute(rowNameOf(part) ?? "")}">${DomUtils.getOuterHTML(part)}</div>`;
  return chosen.flatMap((part) => (isCovered(part) ? [] : wrapped(part))).join("");
}
