// "1.859" is a litre of petrol or a sofa. One mark before three digits groups thousands, unless the page shows otherwise.
import type { PageValue } from "./value.js";

type Mark = NonNullable<PageValue["decimalMark"]>;

const SIGN = String.raw`(?:\p{Sc}|[A-Z]{3})`;
const OPEN = new RegExp(
  String.raw`(?:(?<before>${SIGN}) ?)?(?<![\d.,])(?<whole>[1-9]\d{0,2})(?<mark>[.,])\d{3}(?![.,]?\d)(?: ?(?<after>${SIGN}))?`,
  "u",
);
const SURE_DECIMALS = /(?<![\d.,])(?:0([.,])\d{3,}|\d{1,4}([.,])\d{4,})(?![.,]?\d)/g;
const SURE_THOUSANDS = /(?<![\d.,])\d{1,3}([.,])\d{3}[.,][\d–-]/g;
/** In these currencies a litre or a gallon costs a few units, and is priced to a tenth of a cent. */
const FUEL_CURRENCY = /^(?:[€$£]|EUR|USD|GBP|CHF|CAD|AUD)$/;
const PER_VOLUME = /^ ?(?:\/|per |pro |je |par |por |al |le |a )\s?(?:l|lit(?:er|re|ro)|gal(?:lon)?|kWh)(?!\p{L})/iu;
const FUEL_KIND = "diesel|gasoil|gazole|gasóleo|gasolio|gasolina|gasoline|petrol|unleaded|benzin[ae]?|essence|super";
const FUEL_GRADE = "e5|e10|sp9[58]|euro ?9[58]";
const FUEL = new RegExp(`^(?:${FUEL_KIND}|${FUEL_GRADE})(?:preis)?(?:[ -](?:e5|e10|9[58]|plus|premium|a))*$`, "i");
const LONGEST_LINE = 200;

/** Sets the decimal mark of each line that could be read in two ways, where there is evidence for it. */
export function withDecimalMarks(values: PageValue[], language: string | undefined): PageValue[] {
  const stating = values.filter(({ text, field }) => field === undefined && text.length <= LONGEST_LINE);
  const open = new Set(stating.filter(({ text }) => OPEN.test(text)));
  if (open.size === 0) return values;
  const marksBy = (pattern: RegExp): Set<string | undefined> =>
    new Set(stating.flatMap(({ text }) => Array.from(text.matchAll(pattern), (found) => found[1] ?? found[2])));
  const [decimal, grouping, custom] = [marksBy(SURE_DECIMALS), marksBy(SURE_THOUSANDS), customOf(language)];

  const markOf = ({ text, under }: PageValue): Mark | undefined => {
    const found = OPEN.exec(text);
    const { before, whole = "", mark, after } = found?.groups ?? {};
    if (!found || (mark !== "." && mark !== ",")) return undefined;
    const [name, rest] = [
      text.slice(0, found.index).replace(/[\s|:]+$/, ""),
      text.slice(found.index + found[0].length),
    ];
    const isSmallPrice = whole.length === 1 && FUEL_CURRENCY.test(before ?? after ?? "");
    if (isSmallPrice && (PER_VOLUME.test(rest) || FUEL.test(name || (under.at(-1) ?? "")))) return mark;
    if (grouping.has(mark)) return undefined;
    // A price in a foreign style, such as "$1,299" on a German page, has foreign marks too.
    const isCustomary = mark === custom?.mark && (custom.isSignFirst ? before : after) !== undefined;
    // A number with a word after it counts things.
    const isBare = !before && !after && /^(?: \||$)/.test(rest);
    const isShown = decimal.has(mark) && (isSmallPrice || isBare);
    return isShown || (isSmallPrice && isCustomary) || (isBare && mark === custom?.mark) ? mark : undefined;
  };
  return values.map((value) => {
    const decimalMark = open.has(value) ? markOf(value) : undefined;
    return decimalMark ? { ...value, decimalMark } : value;
  });
}

/** How a language writes money. */
function customOf(language: string | undefined): { mark?: string; isSignFirst: boolean } | undefined {
  const [, code] = /^([a-z]{2,3}(?:-[a-z]{2})?)(?:-|$)/i.exec(language?.replace("_", "-") ?? "") ?? [];
  if (!code || Intl.NumberFormat.supportedLocalesOf(code).length === 0) return undefined;
  const parts = new Intl.NumberFormat(code, { style: "currency", currency: "EUR" }).formatToParts(1.5);
  return { mark: parts.find(({ type }) => type === "decimal")?.value, isSignFirst: parts[0]?.type === "currency" };
}
