import { DomUtils } from "htmlparser2";
import { type Element, find, isElement, type Tree, type TreeNode, textOf } from "../extract/choice/css.js";
import { isAlwaysRow, isCell, isRow } from "../extract/choice/rows.js";
import { captionOf, labelTests, tagOf } from "./labels.js";
import { lastingNames, type Name } from "./lasting-names.js";
import type { Choices } from "./picture.js";

const RISK = {
  landmark: 1,
  scope: 1,
  cell: 3,
  tag: 4,
  neighbour: 4,
  byAccident: 8,
  unscopedTag: 5,
  position: 10,
  row: 30,
};
const LANDMARKS = new Set(["html", "body", "main", "h1"]);
/** How many levels above the chosen part an element is still known by what it says. */
const LABELLED_LEVELS = 6;

interface Selector extends Name {
  isByPosition?: boolean;
}

/**
 * Selectors for a clicked element. Going down from the root, each element on the way gets the least risky selector that
 * matches it alone: one of its names, by itself or within the selector of an element above it.
 */
export function choicesFor(tree: Tree, chosen: Element): Choices {
  const line = lineTo(chosen);
  const shown = textOf(chosen);
  const row = line.findLastIndex(isRow);
  const best: Selector[] = [];
  for (const [level, element] of line.entries()) {
    const mayBeLabelled = isRow(element) || line.length - level <= LABELLED_LEVELS;
    const parent = best.at(-1);
    const within = (scope: Selector | undefined, joint: string, name: Selector): Selector => ({
      css: scope ? scope.css + joint + name.css : name.css,
      risk: name.risk + (scope ? scope.risk + RISK.scope : 0),
      isByPosition: name.isByPosition || scope?.isByPosition,
    });
    const position = positionOf(element);
    const found = [parent ? within(parent, " > ", position) : { ...position, css: `${position.css}:not(* > *)` }];

    for (const name of namesOf(element, chosen, shown, mayBeLabelled)) {
      const all = find(tree, name.css);
      const others = all.filter((other) => other !== element);
      if (others.length === all.length) continue;
      const shared = ancestorsOf(others);
      // A class that only one row has, or has in it, tells of a passing state.
      const isOnlyHere = others.length === 0 && line.slice(row).some(isAlwaysRow);
      const isAccident = (scope: number): boolean =>
        row >= 0 && (scope < row || isOnlyHere) && level >= row && isClass(name);
      const offer = (scope: number, joint: string): void => {
        const isBare = name.css === tagOf(element) && !LANDMARKS.has(name.css);
        const isWide = level - scope > 2 || LANDMARKS.has(line[scope]?.name ?? "html");
        const extra = isAccident(scope) ? RISK.byAccident : isBare && isWide ? RISK.unscopedTag : 0;
        found.push(within(best[scope], joint, { ...name, risk: name.risk + extra }));
      };
      if (others.length === 0) offer(-1, "");
      for (const [scope, above] of line.slice(0, level).entries()) if (!shared.has(above)) offer(scope, " ");
      if (parent && others.every((other) => other.parent !== element.parent)) offer(level - 1, " > ");
    }
    best.push(found.reduce((least, next) => (next.risk < least.risk ? next : least)));
  }

  const { css, isByPosition = false } = best.at(-1) as Selector;
  const list = best[row - 1];
  const selector = row < 0 ? undefined : (list ? `${list.css} > ` : "") + inEveryRow(line.slice(row), shown);
  const matches = selector ? find(tree, selector).length : 0;
  return {
    one: { selector: css, matches: 1, isByPosition },
    alike: selector && matches > 1 ? { selector, matches, isByPosition: list?.isByPosition ?? false } : undefined,
  };
}

function namesOf(element: Element, chosen: Element, shown: string, mayBeLabelled: boolean): Name[] {
  const tag = tagOf(element);
  const own = [...lastingNames(element, shown), { css: tag, risk: LANDMARKS.has(tag) ? RISK.landmark : RISK.tag }];
  if (!mayBeLabelled) return own;
  const kind = kindOf(element, shown);
  const labelled = labelTests(element, chosen).map(({ css, risk }) => ({ css: kind + css, risk }));
  const before = DomUtils.prevElementSibling(element);
  if (!before) return [...own, ...labelled];
  // A new row may come between any two, but not between a caption and what it names.
  const neighbours = isRow(element)
    ? []
    : [...lastingNames(before, shown), ...(before.name === "h1" ? [{ css: "h1", risk: RISK.landmark }] : [])];
  const caption = before.name === "h1" ? undefined : captionOf(before);
  const following = [
    ...(caption ? [caption] : []),
    ...neighbours.map(({ css, risk }) => ({ css, risk: risk + RISK.neighbour })),
  ];
  return [...own, ...labelled, ...following.map(({ css, risk }) => ({ css: `${css} + ${tag}`, risk }))];
}

function positionOf(element: Element): Selector {
  const place =
    DomUtils.getSiblings(element)
      .filter((other) => isElement(other) && other.name === element.name)
      .indexOf(element) + 1;
  const risk = isCell(element) ? RISK.cell : isRow(element) ? RISK.row : RISK.position;
  return { css: `${tagOf(element)}:nth-of-type(${place})`, risk, isByPosition: !isCell(element) };
}

/** From a row down to the chosen part in it, as it is in each row. */
function inEveryRow([row, ...inner]: Element[], shown: string): string {
  const part = inner.at(-1);
  const kind = part && kindOf(part, shown);
  const hasName = part && kind !== tagOf(part);
  const path = hasName
    ? ` ${kind}`
    : inner.map((step) => ` > ${hasTwin(step) ? positionOf(step).css : tagOf(step)}`).join("");
  return (row ? kindOf(row, shown) : "") + path;
}

/** What an element has in common with others of its sort: the class that most of its siblings share, or else its tag. */
function kindOf(element: Element, shown: string): string {
  const classesOf = (node: TreeNode): Name[] => (isElement(node) ? lastingNames(node, shown).filter(isClass) : []);
  const around = DomUtils.getSiblings(element).flatMap(classesOf);
  const uses = ({ css }: Name): number => around.filter((name) => name.css === css).length;
  const [commonest] = classesOf(element).sort((one, other) => one.risk - other.risk || uses(other) - uses(one));
  const isTypical = commonest && commonest.risk <= RISK.tag && (uses(commonest) > 1 || !isRow(element));
  return isTypical ? commonest.css : tagOf(element);
}

function isClass({ css }: Name): boolean {
  return /^(\.|\[class)[^: ]*$/.test(css);
}

function hasTwin(element: Element): boolean {
  return DomUtils.getSiblings(element).some(
    (other) => other !== element && isElement(other) && other.name === element.name,
  );
}

function lineTo(element: Element): Element[] {
  return [...(isElement(element.parent) ? lineTo(element.parent) : []), element];
}

function ancestorsOf(elements: Element[]): Set<TreeNode> {
  const all = new Set<TreeNode>();
  for (const element of elements)
    for (let above = element.parent; above && !all.has(above); above = above.parent) all.add(above);
  return all;
}
