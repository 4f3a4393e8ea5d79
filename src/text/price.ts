const CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|CZK|HUF|NZD";
const NAMES = "kr|zł|Kč|lei|euros?|dollars?|pounds|cents";
const LONGEST_PRICE_LINE = 20;

/** A figure next to a currency. */
export const AMOUNT_OF_MONEY = new RegExp(
  String.raw`(?:\p{Sc}|\b(?:${CODES}|Rs\.?)) ?\d|\d(?:[.,][-–])? ?(?:\p{Sc}|(?:${CODES}|${NAMES})(?!\p{L})|[円元])`,
  "iu",
);

/** A short line, unlike a banner's "Free delivery from €50", and above zero, unlike an empty basket's. */
export function isPriceLine(text: string): boolean {
  return text.length <= LONGEST_PRICE_LINE && /[1-9]/.test(text) && AMOUNT_OF_MONEY.test(text);
}
