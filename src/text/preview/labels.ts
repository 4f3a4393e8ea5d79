import { DomUtils } from "htmlparser2";
import { type Element, isElement, ownTextsOf, textOf } from "../extract/choice/css.js";
import { AMOUNT_OF_MONEY } from "../price.js";
import type { Name } from "./lasting-names.js";

const RISK = { heading: 3, link: 4, other: 5, withDigits: 2, ownText: 12 };
const MAX_LENGTH = 80;
const MOST_TRIED = 3;

/** Tests that tell an element by what it says, such as a row by its first cell, though the `chosen` part in it changes. */
export function labelTests(element: Element, chosen: Element): Name[] {
  const all = [element, ...DomUtils.findAll(({ name }) => name !== "script" && name !== "style", element.children)];
  const chosenAt = all.indexOf(chosen);
  const tests = all.flatMap((bearer, at): Name[] => {
    const [text] = ownTextsOf(bearer);
    if (!text) return [];
    const isChosenText = textOf(chosen) === text;
    // "Oslo: open" and "Pro $20" begin with what they are about.
    const lead = /^[^:\d\p{Sc}]{2,}(:|(?=[\d\p{Sc}]))/u.exec(text)?.[0].trim();
    const isLed = lead !== undefined && lead !== text && (isChosenText || !isLabel(text));
    const label = isLed ? lead : text;
    const heading = [bearer, bearer.parent].some(isHeading);
    // What follows the chosen part is as likely to change as that is.
    if (!isLabel(label) || (element !== chosen && at > chosenAt && !heading)) return [];
    const kindRisk = heading ? RISK.heading : bearer.name === "a" ? RISK.link : RISK.other;
    const risk = (isChosenText && !isLed ? RISK.ownText : kindRisk) + (/\d/.test(label) ? RISK.withDigits : 0);
    const test = `:${isLed ? "contains" : "text-is"}(${quoted(label)})`;
    if (bearer === element) return [{ css: test, risk }];
    return [
      { css: `:has(${tagOf(bearer)}${test})`, risk },
      { css: `:has(> ${tagsBetween(element, bearer).join(" > ")}${test})`, risk: risk + 1 },
    ];
  });
  return tests.sort((one, other) => one.risk - other.risk).slice(0, 2 * MOST_TRIED);
}

/** A selector for an element that only names what follows it, such as a `dt` or a heading. */
export function captionOf(element: Element): Name | undefined {
  const text = textOf(element);
  if (!isLabel(text) || !(isHeading(element) || text.endsWith(":"))) return undefined;
  return {
    css: `${tagOf(element)}:text-is(${quoted(text)})`,
    risk: RISK.heading + (/\d/.test(text) ? RISK.withDigits : 0),
  };
}

function isHeading(node: Element["parent"]): boolean {
  return (
    isElement(node) &&
    (/^(h[1-6]|th|dt|caption|legend|summary|label)$/.test(node.name) || /title|name/i.test(node.attribs.class ?? ""))
  );
}

function isLabel(text: string): boolean {
  return text.length <= MAX_LENGTH && /\p{L}{2}/u.test(text) && !/["\\]/.test(text) && !AMOUNT_OF_MONEY.test(text);
}

function quoted(text: string): string {
  return `"${text.replace(/[()]/g, "\\$&")}"`;
}

function tagsBetween(outer: Element, inner: Element): string[] {
  return inner === outer || !isElement(inner.parent) ? [] : [...tagsBetween(outer, inner.parent), tagOf(inner)];
}

/** Word writes tags such as `o:p`. */
export function tagOf({ name }: Element): string {
  return name.replace(/[^\w-]/g, "\\$&");
}
