import type { PageValue } from "../values/value.js";
import type { Clause, Subject } from "./condition.js";
import { currencyNamed } from "./currencies.js";
import { ownPrices, withoutOthersStock } from "./own.js";
import { stockIn } from "./stock.js";
import { spaced, type Tracked, trackedIn } from "./tracked.js";

const PRICE = new Set(["price", "cost"]);
const UNSPOKEN = new Set(["the", "a", "any", "of", "for", "per", "it", "its", "figure", "number", "value"]);
/** Pages seldom call it "stock". */
const STOCK_WORDS = /stock|left|remaining|available|quantity|qty|inventory|lager|verfügbar|sklad/i;

/** What a condition is judged on. */
export interface Seen {
  title: string;
  values: PageValue[];
}

/** One thing on a page that a clause is about. For text and stock, the amount is 1 or 0. */
export interface Sighting extends Pick<Tracked, "key" | "label" | "amount" | "currency"> {
  line?: string;
}

export function sightingsOf(clause: Clause, { title, values }: Seen): Sighting[] {
  if (clause.kind === "text") {
    const isThere = pattern(clause.text).test(folded(values.map(({ text }) => text).join(" ")));
    return [{ key: "", label: `“${clause.text}”`, amount: Number(isThere) }];
  }
  const words = wordsOf(clause.subject.words).filter((word) => !UNSPOKEN.has(word));
  if (clause.kind !== "stock") return figuresMeant({ title, values }, clause.subject, words);
  const [all, others] = [stockIn(values), words.filter((word) => word !== "item" && word !== "product")];
  return named(others.every((word) => says(title, word)) ? withoutOthersStock(all) : all, others, title).map(
    ({ key, names, line, isInStock }) => ({
      key,
      label: names.at(-1) ?? "",
      amount: Number(isInStock),
      line,
    }),
  );
}

/** Without any word, a page's prices are meant or, if it has none, all of its figures. */
function figuresMeant({ title, values }: Seen, { currency }: Subject, words: string[]): Tracked[] {
  const others = words.filter((word) => !PRICE.has(word));
  const isMoney = others.length < words.length || currency !== undefined;
  const inCurrency = trackedIn(values).filter(
    (figure) => !currency || !figure.currency || currencyNamed(figure.currency) === currency,
  );
  const allPrices = inCurrency.filter(({ kind }) => kind === "price");
  const meansPage = others.length === 0 || (isMoney && others.every((word) => says(title, word)));
  const own = meansPage && allPrices.length > 0 ? ownPrices(allPrices, values) : undefined;
  if (own) return own;
  const found = named(inCurrency, others, title);
  // "Left" in "$20, 9 left" means the number.
  const isInLine = ({ kind, names, line }: Tracked): boolean =>
    kind === "number" &&
    others.some((word) => says(line, word) && !(line.includes(" | ") && says(names.join(" "), word)));
  const [prices, asides] = (["price", "aside"] as const).map((wanted) =>
    found.filter(({ kind }) => kind === wanted),
  ) as [Tracked[], Tracked[]];
  const tiers = isMoney ? [prices, others.length > 0 ? asides : []] : [found.filter(isInLine), prices, found];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

/** Those that have all the words. "Pro" means the plan of that very name, if there is one, and not "Pro Plus" too. */
function named<Thing extends Pick<Tracked, "names" | "line">>(
  things: Thing[],
  words: string[],
  title: string,
): Thing[] {
  const has = ({ names, line }: Thing, word: string): boolean => says([...names, line].join(" "), word);
  const wanted = words.filter((word) => things.some((thing) => has(thing, word)) || !says(title, word));
  const found = things.filter((thing) => wanted.every((word) => has(thing, word)));
  const exact = found.filter(({ names }) => names.some((name) => wordsOf(name).join() === wanted.join()));
  return wanted.length > 0 && exact.length > 0 ? exact : found;
}

function says(text: string, word: string): boolean {
  if (word === "stock") return STOCK_WORDS.test(text);
  return wordsOf(text).includes(word) || (!/\p{Script=Latin}|\d/u.test(word) && folded(text).includes(word));
}

function wordsOf(text: string): string[] {
  return (folded(spaced(text)).match(/[\p{L}\p{M}\p{N}]+|%/gu) ?? []).map((word) =>
    word.replace(/(?<=\p{L}{3})s$/u, ""),
  );
}

function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑–—]/g, "-")
    .replace(/\u00ad/g, "")
    .replace(/\s+/g, " ");
}

/** Whole words, so that "available" is not found in "unavailable". Scripts without spaces have no such edges. */
function pattern(text: string): RegExp {
  const letter = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`;
  const edge = `(?:(?<!${letter})|(?!${letter}))`;
  return new RegExp(edge + folded(text).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + edge, "u");
}
