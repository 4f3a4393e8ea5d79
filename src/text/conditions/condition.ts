import { UsageError } from "../../core/errors.js";
import { writtenNumbers } from "../values/figures.js";
import { currencyNamed } from "./currencies.js";

export type Comparison = "<" | "<=" | ">" | ">=" | "=";
export type Direction = "up" | "down" | "either";

/** Which of a page's figures are meant. */
export interface Subject {
  words: string;
  currency?: string;
}

export type Clause =
  | { kind: "threshold"; subject: Subject; comparison: Comparison; amount: number; asDecimal?: number }
  | { kind: "move"; subject: Subject; direction: Direction; comparison: Comparison; amount: number; isPercent: boolean }
  | { kind: "text"; text: string; isPresent: boolean }
  | { kind: "stock"; subject: Subject; isPresent: boolean };

interface TypedAmount extends Subject {
  amount: number;
  /** The other reading of an amount such as "1,699 €". */
  asDecimal?: number;
  isPercent: boolean;
}

const EXAMPLES = 'price below 100, price drops, changes by more than 5%, back in stock, or "Sold out" disappears';

const COMPARISONS: [Comparison, string][] = [
  ["<=", "<=|≤|at most|no more than|up to|at or below"],
  [">=", ">=|≥|at least|no less than|at or above"],
  ["<", "<|below|under|(?:less|lower|fewer|cheaper) than"],
  [">", ">|above|over|exceeds|(?:more|higher|greater) than"],
  ["=", "==?|equals|exactly"],
];
const DIRECTIONS: [Direction, string][] = [
  ["down", "drops?|falls?|decreases?|declines?|sinks?|(?:goes|go|is) down|gets cheaper|is reduced"],
  ["up", "rises?|increases?|climbs?|grows?|(?:goes|go|is) up"],
  ["either", "changes?|moves?"],
];

const anyOf = (table: [string, string][]): string => table.map(([, words]) => words).join("|");
/** Quoted words belong to the subject, whatever they are. */
const SUBJECT = `(?<subject>(?:"[^"]*"|[^"])*?)(?:^| )`;
const LINK = "(?:(?:is|are|goes|go|gets|comes) )?";
const VERB = `(?<verb>${anyOf(DIRECTIONS)})`;
const COMPARISON = `(?<comparison>${anyOf(COMPARISONS)})`;
const COMING =
  "(?:(?<present>appears?|shows up|is added)|disappears?|vanishes|goes away|is gone|is removed|no longer appears)";
const form = (...parts: string[]): RegExp => new RegExp(`^${parts.join("")}$`, "iu");
const FORMS = {
  text: form("(?:(?:the )?(?:text|words?|phrase) (?=.+ ))?(?<text>.+?) ", COMING),
  textLast: form("(?:text )?", COMING, ":? (?<text>.+)"),
  contains: form(
    "(?:(?:page|text|it) )?",
    "(?:(?<present>contains|says)|no longer (?:contains|says)|does not (?:contain|say)) (?<text>.+)",
  ),
  stock: form(
    SUBJECT,
    LINK,
    "(?:(?<present>(?:back )?in stock|restocked|available)|out of stock|sold out|sells out|unavailable|not (?:in stock|available))",
    "(?: again)?",
  ),
  move: form(SUBJECT, VERB, `(?: (?<by>by )?(?:${COMPARISON} )?(?<amount>[^a-z ].*?|[a-z]{3} \\d.*?)(?: or more)?)?`),
  threshold: form(SUBJECT, LINK, `(?:${VERB} (?:to )?)?${COMPARISON} (?<amount>.+)`),
  level: form(
    SUBJECT,
    `(?:${VERB} to|is) (?<amount>.*\\d.*?)`,
    "(?: or (?:(?<orLess>less|lower|below)|(?<orMore>more|higher|above)))?",
  ),
};

/** The clauses of a condition as people type it, which must all hold. Throws a `UsageError` that names the cause. */
export function parseCondition(written: string): Clause[] {
  const plain = written
    .replace(/[“”„«»]/g, '"')
    .replace(/(?<!\S)['‘](.+?)['’](?!\S)/g, '"$1"')
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?:when|if) |[.!]$/gi, "");
  if (plain.split('"').length % 2 === 0) throw unreadable("a quotation mark is not closed");
  const outsideQuotes = (pattern: string): RegExp => new RegExp(`${pattern}(?=(?:[^"]*"[^"]*")*[^"]*$)`, "gi");
  if (outsideQuotes(" or (?!more|less|lower|higher|below|above)").test(plain))
    throw unreadable('write one condition for each side of "or", since any one is enough. Text goes in quotes');
  return plain
    .replace(outsideQuotes(" ?([<>=]=?|[≤≥]) ?"), " $1 ")
    .split(outsideQuotes(" and "))
    .map((clause) => parseClause(clause.trim()));
}

function parseClause(written: string): Clause {
  const found = (name: keyof typeof FORMS): Record<string, string | undefined> | undefined =>
    FORMS[name].exec(written)?.groups;
  const said = found("contains") ?? found("textLast") ?? found("text");
  if (said) {
    const text = /^"([^"]*)"$/.exec(said.text ?? "")?.[1] ?? said.text?.replace(/^(the )?text$/i, "");
    if (!text?.trim() || text.includes('"')) throw unreadable('give one text in quotes, as in "Sold out" disappears');
    return { kind: "text", text: text.trim(), isPresent: said.present !== undefined };
  }
  const stock = found("stock");
  if (stock) return { kind: "stock", subject: subjectOf(stock.subject), isPresent: stock.present !== undefined };

  const move = found("move");
  // "Drops below 100" names a level, and "drops by over 100" or "drops over 5%" a distance.
  const comparison = meaningOf(COMPARISONS, move?.comparison);
  const direction = meaningOf(DIRECTIONS, move?.verb);
  const isLevel =
    comparison &&
    !move?.by &&
    (direction === "down"
      ? comparison[0] === "<"
      : direction === "up" && /above|over/i.test(move?.comparison ?? "") && !/%/.test(written));
  if (move && direction && !isLevel) {
    if (comparison && comparison[0] !== ">") throw unreadable('a change is "by more than" or "by at least" an amount');
    const { amount, words, currency, isPercent } = amountIn(move.amount ?? "0");
    if (amount < 0) throw unreadable('a change has no sign: write "drops by" or "rises by"');

    const subject = { ...subjectOf(`${move.subject} ${words}`), currency };
    return { kind: "move", subject, direction, comparison: comparison ?? (amount > 0 ? ">=" : ">"), amount, isPercent };
  }

  const level = found("threshold") ?? found("level");
  if (!level)
    throw unreadable(
      isUnfinished(written)
        ? `a figure must follow "${written}"`
        : `"${written}" is none of the known forms. Try ${EXAMPLES}`,
    );
  const { amount, asDecimal, words, currency, isPercent } = amountIn(level.amount ?? "");
  const towards = level.orLess ? "down" : level.orMore ? "up" : (meaningOf(DIRECTIONS, level.verb) ?? "either");
  return {
    kind: "threshold",
    subject: { ...subjectOf(`${level.subject} ${words}`.trim() || (isPercent ? "%" : "")), currency },
    comparison: meaningOf(COMPARISONS, level.comparison) ?? ({ down: "<=", up: ">=", either: "=" } as const)[towards],
    amount,
    asDecimal,
  };
}

function isUnfinished(written: string): boolean {
  return new RegExp(`(?:^| )(?:${anyOf(COMPARISONS)}|by|to)$`, "i").test(written);
}

function subjectOf(written = ""): Subject {
  if (/(?:^| )(?:not|never|no longer|\w+n['’]t)(?: |$)/i.test(written.replace(/"[^"]*"/g, "")))
    throw unreadable('say it without "not", as in price at least 100, or out of stock');
  return { words: written.replaceAll('"', "").trim() };
}

/** The `words` around an amount say which figure is meant, as in "5 left" or "20 € for Pro". */
function amountIn(written: string): TypedAmount {
  const [number, another] = writtenNumbers({ text: written });
  if (!number || Number.isNaN(number.amount)) throw unreadable(`"${written}" is not a figure: write it in digits`);
  const digits = written.slice(number.start, number.end);
  if (another || /[.,]\d{1,2}[.,]\d{1,2}$/.test(digits) || /(?<!\p{L})[.,]$/u.test(written.slice(0, number.start)))
    throw unreadable(`"${written}" is not one figure, such as 1299 or 0.5`);
  const rest = `${written.slice(0, number.start)} ${written.slice(number.end).replace(/^[.,:][-–]/, "")}`.trim();
  if (/(?:^|[^\p{L}])(?:k|m|bn|thousand|million|billion)(?!\p{L})/iu.test(rest))
    throw unreadable(`write "${written}" out in digits`);
  if (/ or /i.test(` ${rest} `)) throw unreadable(`"${written}" is more than a figure: use "at most" or "at least"`);
  const tokens = rest
    .replace(/per ?cent\b|%/i, " % ")
    .replace(/\b(?:percentage )?points?\b/i, "")
    .split(/[ /]/)
    .filter(Boolean);
  const currency = tokens.map(currencyNamed).find(Boolean);
  if (!currency && /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits))
    throw unreadable(`${digits} can be read in two ways: write ${digits.replace(".", "")} or ${digits}0`);
  const words = tokens.filter((token) => token !== "%" && !currencyNamed(token)).join(" ");
  const asDecimal = /^[1-9][.,]\d{3}$/.test(digits) ? Number(digits.replace(",", ".")) : undefined;
  return { amount: number.amount, asDecimal, words, currency, isPercent: tokens.includes("%") };
}

function meaningOf<Meaning>(table: [Meaning, string][], written: string | undefined): Meaning | undefined {
  return table.find(([, words]) => new RegExp(`^(?:${words})$`, "i").test(written ?? ""))?.[0];
}

function unreadable(cause: string): UsageError {
  return new UsageError("bad-condition", cause);
}
