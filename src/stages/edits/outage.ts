// Tells a page from what stands in its place, by evidence that holds in any language.
import { AMOUNT_OF_MONEY } from "../../text/price.js";
import type { PageReading } from "../../text/values/value.js";
import { shapeOf } from "./compare/words.js";

/** A page with less than this share of its words left has lost nearly all. */
const KEPT_SHARE = 0.25;
/** Maintenance and error pages are short: in characters, as a share of a long page, and in values of JSON. */
const LONGEST_NOTICE = { ofLikeSize: 400, always: 1500, ever: 5000, share: 0.1, values: 20 };
/** A page that says this share of a name speaks of it, and one with this share of its words from another is part of that. */
const NAME_SHARE = 0.6;
const OWN_SHARE = 0.6;
const LONGEST_PRICE_LINE = 20;
/** A page with no more text is a notice itself, such as "Coming soon", and is there to be replaced. */
const LONGEST_PLACEHOLDER = 150;
/** What programs print when they fail, and the word for that in the languages of the web. */
const ERROR_WORDS = [
  "errors? erreur errore erro eroare fehler fout foutmelding fel fejl feil virhe kļūda klaida błąd chyb[aěe] hiba",
  "napak[ae] pogreška greška hata ошибка помилка грешка σφάλμα خطأ خطا שגיאה त्रुटि kesalahan lỗi",
].flatMap((words) => words.split(" "));
const ERROR_TRACE = /\wException\b|SQLSTATE|Traceback \(|\.php(?::| on line )\d|エラー|错误|錯誤|오류|ข้อผิดพลาด/;
const ERROR_WORD = new RegExp(String.raw`${ERROR_TRACE.source}|(?<!\p{L})(?:${ERROR_WORDS.join("|")})(?!\p{L})`, "iu");
/** With such a word in more of its lines, a page lists errors, and may say that there are none. */
const ERROR_LINES_SHARE = 0.2;
/** APIs in every language name their fields in English. */
const FAILURE =
  /^(?:(?:errors?|exception|fault|err)(?:_?[a-z]{0,12})?: (?!false|0$|\[\]|\{\})|(?:ok|success): false|status: (?:error|fail))/i;

/**
 * What is left of a page that has lost nearly all that it had. It is "emptied" if it still is that page, by its headline,
 * its words or its list; "titled" if only its title says so, which may be the whole site's, or if it was a placeholder;
 * and otherwise "replaced".
 */
export type Loss = "emptied" | "titled" | "replaced";

export interface Remains {
  /** The share of the older version's words that the newer has. */
  kept: number;
  hasShrunk: boolean;
  hasName: boolean;
  loss?: Loss;
}

export function remainsOf(before: PageReading, after: PageReading, url: string): Remains {
  const [old, current] = [textOf(before), textOf(after)];
  if (current.length > LONGEST_NOTICE.ever) return { kept: 1, hasShrunk: false, hasName: true };
  const [oldWords, words] = [wordsIn(old), wordsIn(current)];
  const kept =
    oldWords.length > 0 ? shareOf(oldWords, words) : shareOf(shapeOf(old).split("\n"), shapeOf(current).split("\n"));
  const hasShrunk = current.length <= old.length / 2 || after.values.length <= before.values.length / 2;
  const { headline, title } = namesKept(before, after, url);
  const remains = { kept, hasShrunk, hasName: headline === "kept" || title };
  if (before.fields) return { ...remains, loss: jsonLoss(before.fields, before, after) };

  const longest = Math.max(LONGEST_NOTICE.always, old.length * LONGEST_NOTICE.share);
  const isLike = hasShrunk
    ? isSlight(before, after) && current.length > old.length / 2
    : remains.hasName || current.length > LONGEST_NOTICE.ofLikeSize || isSlight(before, after);
  // No notice states a price. The next day's offer does, under another name and in other words.
  const isRewritten = isLike || (!after.fields && hasPrice(after) && !remains.hasName && after.values.length > 1);
  if (kept >= KEPT_SHARE || current.length > longest || isRewritten) return remains;
  if (showsError(before, after)) return { ...remains, loss: "replaced" };
  const isPlaceholder = old.length <= LONGEST_PLACEHOLDER && isSlight(before, after) && !hasPrice(before);
  if (isPlaceholder && headline !== "kept" && !after.fields) return { ...remains, loss: "titled" };
  // Banners stay around an error too, but then it has a headline of its own.
  if (headline !== "none") return { ...remains, loss: headline === "kept" ? "emptied" : "replaced" };
  if (after.fields) return { ...remains, loss: "replaced" };
  if (words.length > 0 && shareOf(words, oldWords) >= OWN_SHARE) return { ...remains, loss: "emptied" };
  return { ...remains, loss: title || before.title + after.title === "" ? "titled" : "replaced" };
}

/** Whether the newer version still names the page, and not just its site, whose name is on its error pages too. */
function namesKept(
  before: PageReading,
  after: PageReading,
  url: string,
): { headline: "kept" | "other" | "none"; title: boolean } {
  const site = URL.parse(url)?.hostname.split(/[.-]/) ?? [];
  const isNamed = (name: string): boolean => {
    const words = wordsIn(name).filter((word) => !site.includes(word));
    // One word, such as "Status", may be in a notice's text by chance.
    const places = [after.title, after.headline, words.length > 1 ? textOf(after) : ""];
    return words.length > 0 && shareOf(words, wordsIn(places.join(" "))) >= NAME_SHARE;
  };
  const title = (before.title !== "" && before.title === after.title) || isNamed(before.title);
  const { headline } = before;
  if (headline === undefined || site.includes(headline.toLowerCase())) return { headline: "none", title };
  if (headline === after.headline || isNamed(headline)) return { headline: "kept", title };
  return { headline: after.headline === undefined ? "none" : "other", title };
}

/** A list that fails to load leaves the headline standing, as an emptied one does. What is in its place tells them apart. */
function showsError(before: PageReading, after: PageReading): boolean {
  if (before.values.length <= 2) return false;
  const [old, lines] = [textOf(before), before.values.filter(({ text }) => ERROR_WORD.test(text))];
  const isAboutErrors = ERROR_WORD.test(before.title) || lines.length > before.values.length * ERROR_LINES_SHARE;
  const news = after.values.filter(({ text }) => !old.includes(text));
  return !isAboutErrors && news.some(({ text }) => ERROR_WORD.test(text) || after.errors?.includes(text));
}

/** A page of a line or two has nothing to lose, unless that is its price: any edit rewrites it. */
function isSlight(before: PageReading, after: PageReading): boolean {
  return before.values.length <= 2 && (before.title === after.title || !hasPrice(before) || hasPrice(after));
}

/** On a short line, unlike a banner's "Free delivery from €50", and above zero, unlike an empty basket's. */
function hasPrice({ values }: PageReading): boolean {
  return values.some(
    ({ text }) => text.length <= LONGEST_PRICE_LINE && /[1-9]/.test(text) && AMOUNT_OF_MONEY.test(text),
  );
}

/** JSON is known by its fields, whatever their values. */
function jsonLoss(fields: Set<string>, before: PageReading, after: PageReading): Loss | undefined {
  if (!after.fields) return "replaced";
  if (after.values.length > LONGEST_NOTICE.values) return undefined;
  const [old, current] = [namesOf(fields), namesOf(after.fields)];
  const fails = ({ values }: PageReading): boolean => values.some(({ text }) => FAILURE.test(text));
  const [kept, hasFailed] = [shareOf(old, current), fails(after) && !fails(before)];
  if (old.length === 0 || kept > (hasFailed ? 2 / 3 : 1 / 2)) return undefined;
  if (hasFailed) return "replaced";
  const hasEmptyList = after.values.some(
    ({ text, field }) => /(?:^|: )(?:\[\]|\{\})$/.test(text) && fields.has(field || "[]"),
  );
  if (hasEmptyList || current.every((name) => old.includes(name))) return "emptied";
  return kept <= 1 / 3 ? "replaced" : undefined;
}

function namesOf(fields: Set<string>): string[] {
  return [...new Set([...fields].map((field) => shapeOf(field.slice(field.lastIndexOf(".") + 1))))];
}

export function textOf({ values, headline = "" }: PageReading): string {
  return values.map(({ text }) => text).join("\n") || headline;
}

/** Short words are in every text of a language. Scripts without spaces go by pairs of characters. */
function wordsIn(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{2,}|\p{sc=Hangul}{2,}|[\p{L}\p{M}]{4,}/gu) ?? [];
  const pairsOf = (word: string): string[] => Array.from(word.slice(1), (_, index) => word.slice(index, index + 2));
  return words.flatMap((word) =>
    /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word) ? pairsOf(word) : word,
  );
}

function shareOf(words: string[], among: string[]): number {
  const known = new Set(among);
  return words.length === 0 ? 1 : words.filter((word) => known.has(word)).length / words.length;
}

/** Whether two notices are one, but for the address or the reference that they quote. */
export function areAlike(one: string, other: string): boolean {
  const [a, b] = [wordsIn(one), wordsIn(other)];
  return shareOf(a, b) >= OWN_SHARE && shareOf(b, a) >= OWN_SHARE;
}
