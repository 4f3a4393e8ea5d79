import { AMOUNT_OF_MONEY } from "../price.js";
import { type Figure, figuresOf, writtenNumbers } from "../values/figures.js";
import type { PageValue } from "../values/value.js";

/** Before an amount, these make it something other than what the thing costs now. */
const ASIDE = wholeWords(
  "was|(?:old|list|original|previous) price|compare at|rrp|msrp|save|savings?|discount|shipping|delivery|postage",
  "orders over|deposit|statt|uvp|sparen|versand(?:kosten)?|au lieu de|économisez|livraison|antes|ahorra|envío",
  "spedizione|doprava|ušetříte|původně",
  "payments of|instal?lments of|raten|mensualités|cuotas",
);
const ASIDE_AFTER = /^[^\p{L},.;]{0,4}(?:off|shipping|delivery|postage|discount|versand|rabatt)(?!\p{L})/iu;
/** These come and go with a sale, and do not say whose price it is. */
const FILLER = wholeWords(
  "now|only|just|from|on sale|sale|regular|current|our|price|is|jetzt|nur|ab|preis|prix|precio|ahora|cena|nyní",
);
/** Two prices side by side are an old and a new one, unless they are further apart than a sale goes. */
const DEEPEST_CUT = 0.2;

/** A figure as conditions and charts follow it. */
export interface Tracked extends Pick<Figure, "key" | "label" | "amount" | "currency" | "value"> {
  /** A price is what something costs now. An "aside" is other money, such as postage, an instalment or the price before a sale. */
  kind: "price" | "aside" | "number";
  /** What it belongs to, outermost first, and its line. */
  names: string[];
  line: string;
}

/** A figure in its place: the text from the figure before it, and how many lines stand above. */
interface Placed {
  tracked: Tracked;
  before: string;
  lineNumber: number;
}

/** A page's figures. A price keeps its key when a sale rewrites its line, as from "$120" to "Was $120, now $95". */
export function trackedIn(values: PageValue[]): Tracked[] {
  const all: Tracked[] = [];
  const owned = new Map<string, Placed[]>();
  for (const placed of placedIn(values)) {
    const { tracked } = placed;
    if (tracked.kind !== "price") {
      all.push(tracked);
      continue;
    }
    const owner = tracked.names.join("\n");
    const prices = owned.get(owner) ?? [];
    const last = prices.at(-1);
    if (last && isSamePrice(last, placed)) last.tracked.amount = Math.min(last.tracked.amount, tracked.amount);
    else {
      const count = prices.push(placed);
      owned.set(owner, prices);
      tracked.key = `price\n${owner}\n${count}`;
      tracked.label = [...tracked.names.slice(-2), count > 1 ? `price ${count}` : "price"].join(": ");
      all.push(tracked);
    }
  }
  return all;
}

/** `listPrice` and `list_price` as words. */
export function spaced(text: string): string {
  return text.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " ");
}

function placedIn(values: PageValue[]): Placed[] {
  const lines = new Map(values.map((value): [PageValue, Figure[]] => [value, []]));
  // The id that names an item of JSON is no amount.
  const stating = values.filter(({ text, under, field }) => !field || !text.endsWith(`: ${under.at(-1)}`));
  for (const figure of figuresOf(stating)) lines.get(figure.value)?.push(figure);

  return [...lines].flatMap(([value, figures], lineNumber) => {
    if (figures.length === 0) return [];
    const { text: line } = value;
    // The numbers in a row's name come first, and are no figures.
    const numbers = writtenNumbers(value).slice(-figures.length);
    const firstPrice = numbers[figures.findIndex(({ isPrice }) => isPrice)] ?? numbers[0];
    const names = namesOf(
      value,
      line.slice(0, firstPrice?.start).replace(figures.find(({ currency }) => currency)?.currency ?? "", ""),
    );
    return figures.map(({ key, label, amount, currency, isPrice }, at): Placed => {
      const before = line.slice(numbers[at - 1]?.end ?? 0, numbers[at]?.start);
      const after = line.slice(numbers[at]?.end, numbers[at + 1]?.start);
      const isAside = amount === 0 || spaced(before).search(ASIDE) >= 0 || ASIDE_AFTER.test(after);
      const forint = /^\s?(Ft)\b/.exec(after)?.[1];
      const kind = !(isPrice || forint) || /^ ?%/.test(after) ? "number" : isAside ? "aside" : "price";
      return {
        tracked: {
          key,
          label,
          amount,
          currency: kind === "number" ? undefined : (currency ?? forint),
          kind,
          names,
          line,
          value,
        },
        before,
        lineNumber,
      };
    });
  });
}

/** The headings above a line and the words that open it, without the badges of a sale. */
function namesOf({ under }: PageValue, opening: string): string[] {
  const [own = ""] = opening.split(" | ", 1).join().split(ASIDE, 1);
  const bare = (text: string): string => text.replace(FILLER, "").replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, "");
  const isBadge = (name: string): boolean => bare(name) === "" || /\d ?%/.test(name) || AMOUNT_OF_MONEY.test(name);
  return [...under, bare(own)].filter((name) => !isBadge(name));
}

/** Whether the second only repeats the first, or is what a sale has made of it. */
function isSamePrice(first: Placed, second: Placed): boolean {
  const [{ amount, currency = "", value }, { before }] = [second.tracked, second];
  const distance = second.lineNumber - first.lineNumber;
  if ((first.tracked.currency ?? "") !== currency || value.field || (distance > 0 && value.isListed)) return false;
  const ratio = Math.min(amount / first.tracked.amount, first.tracked.amount / amount);
  const isBeside = distance <= 1 && !/[|–-]|\p{L}/u.test(before.replace(FILLER, "").replace(currency, ""));
  return (ratio === 1 && distance > 0) || (isBeside && ratio >= DEEPEST_CUT);
}

function wholeWords(...lists: string[]): RegExp {
  return new RegExp(String.raw`(?<!\p{L})(?:${lists.join("|")})(?!\p{L})`, "giu");
}
