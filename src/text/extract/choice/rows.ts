import { DomUtils } from "htmlparser2";
import { AMOUNT_OF_MONEY } from "../../price.js";
import { type Element, isElement, textOf } from "./css.js";

/** A longer text is no row's name, and an element with more text is a section of the page and no row. */
const LONGEST = { name: 120, row: 2000 };

/** For each parent, how many of its children are built in each way. */
const builds = new WeakMap<object, Map<string, number>>();

/** One of several that are built alike, such as the cards of a shop. */
export function isRow(element: Element): boolean {
  const { parent } = element;
  if (!parent || isCell(element)) return false;
  let counts = builds.get(parent);
  if (!counts) {
    counts = new Map();
    for (const build of parent.children.filter(isElement).map(buildOf)) counts.set(build, (counts.get(build) ?? 0) + 1);
    builds.set(parent, counts);
  }
  return (counts.get(buildOf(element)) ?? 0) > 1;
}

/** What a part belongs to, which it does not say itself: the heading, first cell or link of its row. */
export function rowNameOf(part: Element): string | undefined {
  for (let row = part.parent; isElement(row) && textOf(row).length <= LONGEST.row; row = row.parent) {
    if (!isRow(row) && !isAlwaysRow(row)) continue;
    const mayName = (element: Element): boolean => {
      const text = textOf(element);
      return text.length <= LONGEST.name && /[\p{L}\d]/u.test(text) && !AMOUNT_OF_MONEY.test(text);
    };
    const bearer = [isHeading, isCell, ({ name }: Element): boolean => name === "a"]
      .map((isKind) => DomUtils.findOne((element) => isKind(element) && mayName(element), row.children))
      .find(Boolean);
    if (bearer)
      return textOf(bearer).includes(textOf(part)) || textOf(part).includes(textOf(bearer))
        ? undefined
        : textOf(bearer);
  }
  return undefined;
}

export function isCell({ name }: Element): boolean {
  return name === "td" || name === "th";
}

export function isHeading(node: Element["parent"]): boolean {
  return (
    isElement(node) &&
    (/^(h[1-6]|th|dt|caption|legend|summary|label)$/.test(node.name) || /title|name/i.test(node.attribs.class ?? ""))
  );
}

export function isAlwaysRow({ name }: Element): boolean {
  return /^(li|tr|article|option)$/.test(name);
}

function buildOf(element: Element): string {
  const { name, attribs, children } = element;
  if (isAlwaysRow(element)) return name;
  return [
    name,
    attribs.class?.trim().split(/\s/, 1),
    ...new Set(children.filter(isElement).map((child) => child.name)),
  ].join();
}
