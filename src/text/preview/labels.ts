import { DomUtils } from "htmlparser2";
import { type Element, isElement, ownTextsOf, textOf } from "../extract/choice/css.js";
import { isHeading } from "../extract/choice/rows.js";
import { AMOUNT_OF_MONEY } from "../price.js";
import type { Name } from "./lasting-names.js";

const RISK = { heading: 3, link: 4, other: 5, withDigits: 2, sectionCaption: 6, ownText: 12 };
const MAX_LENGTH = 80;
const MOST_TRIED = 6;
/** "Oslo: open" and "Pro $20" begin with what they are about. */
const LEAD = /^[^:\d\p{Sc}]{2,80}(:|(?=[\d\p{Sc}]))/u;
const OPENING_WORDS = /^\P{Sc}{10,50}(?= )/u;

/** Tests that tell an element by what it says, such as a row by its first cell, though the `chosen` part in it changes. */
export function labelTests(element: Element, chosen: Element): Name[] {
  const all = [element, ...DomUtils.findAll(({ name }) => name !== "script" && name !== "style", element.children)];
  const chosenAt = all.indexOf(chosen);
  const tests = all.flatMap((bearer, at): Name[] => {
    const [text] = ownTextsOf(bearer);
    if (!text) return [];
    const kindRisk = [bearer, bearer.parent].some(isHeading)
      ? RISK.heading
      : bearer.name === "a"
        ? RISK.link
        : RISK.other;
    // Plain text that follows the chosen part is as likely to change as that is.
    if (element !== chosen && at > chosenAt && kindRisk === RISK.other) return [];
    const isChosenText = textOf(chosen) === text;
    const lead = LEAD.exec(text)?.[0].trim();
    const isLed = lead !== undefined && lead !== text && (isChosenText || AMOUNT_OF_MONEY.test(text));
    const label = isLed ? lead : isLabel(text) ? text : OPENING_WORDS.exec(text)?.[0].trim();
    if (!label || !isLabel(label)) return [];
    const risk = (isChosenText && !isLed ? RISK.ownText : kindRisk) + digitsRisk(label);
    const test = `:${label === text ? "text-is" : "text-starts"}(${quoted(label)})`;
    if (bearer === element) return [{ css: test, risk }];
    return [
      { css: `:has(${tagOf(bearer)}${test})`, risk },
      { css: `:has(> ${tagsBetween(element, bearer).join(" > ")}${test})`, risk: risk + 1 },
    ];
  });
  return tests.sort((one, other) => one.risk - other.risk).slice(0, MOST_TRIED);
}

/** A selector for an element that only names what follows it. A badge may come to stand behind a heading, but not a `dt`. */
export function captionOf(element: Element): Name | undefined {
  const text = textOf(element);
  const isTerm = /^(dt|th|label)$/.test(element.name) || text.endsWith(":");
  if (!isLabel(text) || !(isTerm || isHeading(element))) return undefined;
  return {
    css: `${tagOf(element)}:text-is(${quoted(text)})`,
    risk: RISK.heading + (isTerm ? 0 : RISK.sectionCaption) + digitsRisk(text),
  };
}

/** Word writes tags such as `o:p`. */
export function tagOf({ name }: Element): string {
  return name.replace(/[^\w-]/g, "\\$&");
}

function isLabel(text: string): boolean {
  return text.length <= MAX_LENGTH && /\p{L}/u.test(text) && !text.includes("\\") && !AMOUNT_OF_MONEY.test(text);
}

function digitsRisk(label: string): number {
  return /\d/.test(label) ? RISK.withDigits : 0;
}

function quoted(text: string): string {
  return `"${text.replace(/["()]/g, "\\$&")}"`;
}

function tagsBetween(outer: Element, inner: Element): string[] {
  return inner === outer || !isElement(inner.parent) ? [] : [...tagsBetween(outer, inner.parent), tagOf(inner)];
}
