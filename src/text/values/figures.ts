import { plainSpelling } from "../../core/dates/spelling.js";
import { AMOUNT_OF_MONEY } from "../price.js";
import type { PageValue } from "./value.js";

/** A longer line is prose, which speaks of figures and does not state them. */
const LONGEST_LINE = 200;
/** How far from a number its currency may stand. */
const CURRENCY_REACH = 8;

const DATE_OR_TIME =
  /\d{4}-\d\d-\d\d(?:t[\d:.]{5,18}(?:z|[+-][\d:]{4,5})?)?|\d\d?([./])\d\d?\1\d{2,4}(?!\d)|\d\d?:\d\d(?::\d\d)?/;
const NUMBER =
  /(?:(?<![\p{L}\d])[-−])?(?:\d{1,3}(?:[ '’]\d{3}(?!\d)){1,6}(?:[.,]\d{1,9})?|\d{1,18}(?:[.,]\d{1,18}){0,6})/u;
/** The digits in "A320" or "v2" are part of a name, and those in "CHF20" are not. */
const NUMBERS = new RegExp(`${DATE_OR_TIME.source}|(?<!\\d|\\b[a-z]{1,2}|\\d[.,])(?<number>${NUMBER.source})`, "giu");
const CURRENCY = /\p{Sc}|(?<!\p{L})(?:[A-Z]{3}|kr|zł|Kč|Ft|lei|Rs)(?!\p{L})|[円元원]/u;
const PRICE_WORDS = "price cost fee amount salary preis prix precio prezzo preço prijs pris cena цена fiyat";
const PRICE_WORD = new RegExp(`(?<!\\p{L})(?:${PRICE_WORDS.replaceAll(" ", "|")})|[a-z]Price|价格|価格|가격`, "iu");

/** A number that a page states, under a key that stays the same while it moves. */
export interface Figure {
  key: string;
  /** For people: "Red: … left". */
  label: string;
  amount: number;
  currency?: string;
  isPrice: boolean;
  value: PageValue;
}

export interface WrittenNumber {
  amount: number;
  start: number;
  end: number;
}

export function numbersIn(text: string): number[] {
  return writtenNumbers({ text }).map(({ amount }) => amount);
}

/** The numbers of a line in any script's digits, without its dates and times. */
export function writtenNumbers({
  text,
  field,
  decimalMark,
}: Pick<PageValue, "text" | "field" | "decimalMark">): WrittenNumber[] {
  const plain = text
    .replace(/[^\P{Nd}0-9]/gu, (digit) => plainSpelling(digit).padEnd(digit.length))
    .replace(/\s/g, " ");
  // In JSON, 1.085 is never a thousand and more.
  const mark = field !== undefined && /(?:^|: )-?\d+\.\d+(?: [A-Z]{3})?$/.test(text) ? "." : decimalMark;
  return [...plain.matchAll(NUMBERS)].flatMap(({ groups, index }) =>
    groups?.number ? { amount: amountOf(groups.number, mark), start: index, end: index + groups.number.length } : [],
  );
}

/** Whether the number has a currency beside it, or follows a word for a price. */
export function isPrice({ text, under }: Pick<PageValue, "text" | "under">, { start, end }: WrittenNumber): boolean {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const sinceLastNumber = before.slice(-40).replace(/^.*\d/s, "");
  const alone = `${sinceLastNumber.slice(-CURRENCY_REACH)}1${after.slice(0, CURRENCY_REACH).replace(/\d.*/s, "")}`;
  const isBare = !/\p{L}/u.test(text);
  return AMOUNT_OF_MONEY.test(alone) || PRICE_WORD.test(isBare ? (under.at(-1) ?? "") : sinceLastNumber);
}

/** Every figure of a page, in page order. Those that would share a key are numbered. */
export function figuresOf(values: PageValue[]): Figure[] {
  const counts = new Map<string, number>();
  return values.flatMap((value) => {
    const { text, under } = value;
    // The first cell of a row is its name, even if that is "Size 42".
    const nameEnd = text.indexOf(" | ");
    const numbers = text.length > LONGEST_LINE ? [] : writtenNumbers(value).filter(({ start }) => start > nameEnd);
    const words = numbers.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}…${rest.slice(end)}`, text);
    return numbers.map((number): Figure => {
      const name = [...under, words].join("\n");
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      const isMoney = isPrice(value, number);
      return {
        key: `${name}\n${count}`,
        label: [...under.slice(-1), words].join(": ") + (numbers.length > 1 || count > 1 ? ` (${count})` : ""),
        amount: number.amount,
        currency: isMoney ? currencyOf(text, number) : undefined,
        isPrice: isMoney,
        value,
      };
    });
  });
}

function currencyOf(text: string, { start, end }: WrittenNumber): string | undefined {
  const around = [text.slice(Math.max(0, start - 4), start), text.slice(end, end + 5)];
  return around.map((near) => CURRENCY.exec(near)?.[0]).find(Boolean);
}

/** The last mark is the decimal one, unless it is repeated, or is the only one and has three digits after it. */
function amountOf(written: string, decimalMark: string | undefined): number {
  const digits = written.replace("−", "-").replace(/[ '’]/g, "");
  const marks = digits.match(/[.,]/g) ?? [];
  const groupsThousands =
    marks.length > 1
      ? marks.at(-1) === marks.at(-2)
      : marks[0] !== decimalMark && /^[-−]?[1-9]\d{0,2}[.,]\d{3}$/.test(written);
  return Number(
    groupsThousands ? digits.replace(/[.,]/g, "") : digits.replace(/[.,](?=.*[.,])/g, "").replace(",", "."),
  );
}
