// A condition that names nothing is about the page's own product, and not about what is offered beside it.
import type { PageValue } from "../values/value.js";
import { type Stock, stockIn } from "./stock.js";
import type { Tracked } from "./tracked.js";

/** With more prices of no name, the page is a price list. */
const MOST_OWN = 3;
/** "From €5" and "€5 – €50" speak of the prices that follow. */
const RANGE = /(?<!\p{L})(?:from|ab|dès|desde|da|vanaf|od|от)(?!\p{L})|\d\D{0,4}[–-] ?\p{Sc}? ?\d/iu;
const PER_UNIT = /\d\D{0,5}(?:\/|(?<!\p{L})(?:per|pro|je|par|por) )/u;

/** The page's own prices: none if it is sold out and has dropped them, and undefined if it lists things of equal rank. */
export function ownPrices(prices: Tracked[], values: PageValue[]): Tracked[] | undefined {
  if (values.some(({ isChosen }) => isChosen)) return undefined;
  const stated = prices.filter(({ value }) => value.showsOffer || value.field === "price");
  const firstItem = prices.findIndex(({ value }) => value.isListed || value.isOnLinkedCard);
  const leading = firstItem < 0 ? prices : prices.slice(0, firstItem);
  const unnamed = leading.filter(({ names, line }) => names.length === 0 && !RANGE.test(line));
  if (unnamed.length > MOST_OWN) return undefined;
  if (stated.length + unnamed.length > 0) return withoutUnitPrices([...new Set([...stated, ...unnamed])]);

  // Under a subtitle or a sale's slogan, a price is still the page's if it comes first, with its stock or button.
  const stock = ownStock(stockIn(values));
  const [first] = leading;
  const isFirstOwn = stock.some(({ value }) => value.under.join() === first?.value.under.join());
  if (isFirstOwn) return prices.filter(({ value }) => !isAccessory(value));
  const isSoldOut = stock.length > 0 && stock.every(({ isInStock }) => !isInStock);
  return isSoldOut && prices.every(({ value }) => isAccessory(value)) ? [] : undefined;
}

/** Without what accessories say, if the page says anything itself. */
export function withoutOthersStock(all: Stock[]): Stock[] {
  return ownStock(all).length > 0 ? all.filter(({ value }) => !isAccessory(value)) : all;
}

/** The cards of a catalogue stand right under its headline, and those beside a product under a heading of their own. */
function isAccessory({ isOnLinkedCard = false, isListed, isChosen, under }: PageValue): boolean {
  return isOnLinkedCard && !isChosen && under.length > (isListed ? 0 : 1);
}

/** A catalogue has "In stock" among its filters, which are items of a list or have a count. */
function ownStock(all: Stock[]): Stock[] {
  return all.filter(({ value }) => !value.isOnLinkedCard && !value.isListed && !/\(\d+\)/.test(value.text));
}

/** "€4.99" and then "€0.50 / 100 ml". */
function withoutUnitPrices(prices: Tracked[]): Tracked[] {
  const isPerUnit = ({ line }: Tracked): boolean => PER_UNIT.test(line);
  const first = prices.findIndex(isPerUnit);
  const isAfterWhole = first > 0 || (first === 0 && prices[1]?.value === prices[0]?.value);
  return isAfterWhole ? prices.filter((price, index) => index === 0 || !isPerUnit(price)) : prices;
}
