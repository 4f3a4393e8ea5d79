import { shorten } from "../../core/text.js";
import { oneLine } from "../extract/content.js";
import type { Page } from "../extract/html/page.js";
import type { PageValue } from "./value.js";

/** The properties of schema.org that people watch, by the names that they are shown under. */
const WATCHED = {
  price: "Price",
  lowPrice: "Lowest price",
  highPrice: "Highest price",
  availability: "Availability",
  eventStatus: "Status",
};
/** These lead to the page's own offers. Others, such as `isRelatedTo` and `itemListElement`, lead to other pages'. */
const WAYS_IN = ["@graph", "mainEntity", "hasVariant", "offers", "priceSpecification"];
const META = {
  price: ["product:price:amount", "og:price:amount", "price"],
  priceCurrency: ["product:price:currency", "og:price:currency", "pricecurrency"],
  availability: ["product:availability", "og:availability", "availability"],
};
const MAX_DEPTH = 10;
const MAX_NAME_LENGTH = 80;

/** The prices and stock that a page states for machines: often all there is, since a script shows them to people. */
export function offersOf(page: Page): PageValue[] {
  const stated = page.linkedData.flatMap((script) => offersIn(parsed(script), [], 0));
  const fromMeta = Object.entries(META).map(([property, names]) => [
    property,
    names.map((name) => page.meta.get(name)).find(Boolean),
  ]);
  const offers = stated.length > 0 ? stated : offersIn(Object.fromEntries(fromMeta), [], 0);
  return [...new Map(offers.map((offer) => [[...offer.under, offer.text].join("\n"), offer])).values()];
}

function offersIn(node: unknown, around: string[], depth: number): PageValue[] {
  if (!(node instanceof Object) || depth > MAX_DEPTH) return [];
  if (Array.isArray(node)) return node.flatMap((one) => offersIn(one, around, depth + 1));
  const thing = node as Record<string, unknown>;
  const name = textOf(thing.name) || textOf(thing.sku);
  const under = name && name !== around.at(-1) ? [...around, name] : around;
  const own = Object.entries(WATCHED).flatMap(([field, label]) => {
    const value = textOf(thing[field]).replace(/^https?:\/\/schema\.org\//, "");
    if (!value) return [];
    // "120" and "120.00" are one price.
    const shown = /price/i.test(field) ? `${Number(value) || value} ${textOf(thing.priceCurrency)}`.trim() : value;
    return { text: `${label}: ${shown}`, under, field };
  });
  return [...own, ...WAYS_IN.flatMap((way) => offersIn(thing[way], under, depth + 1))];
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? shorten(oneLine(`${value}`), MAX_NAME_LENGTH) : "";
}

function parsed(script: string): unknown {
  try {
    // Templates leave line breaks inside strings.
    return JSON.parse(script.replace(/\s+/g, " "));
  } catch {
    return undefined;
  }
}
