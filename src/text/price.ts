const CODES = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|CZK|HUF|NZD";
const NAMES = "kr|zł|Kč|lei|euros?|dollars?|pounds|cents";

/** A figure next to a currency. */
export const AMOUNT_OF_MONEY = new RegExp(
  String.raw`(?:\p{Sc}|\b(?:${CODES}|Rs\.?)) ?\d|\d(?:[.,][-–])? ?(?:\p{Sc}|(?:${CODES}|${NAMES})(?!\p{L})|[円元])`,
  "iu",
);
