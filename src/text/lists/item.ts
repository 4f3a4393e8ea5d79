import { unescape as unescapeQuery } from "node:querystring";
import { decodeHTMLStrict } from "entities";

/** A member of a list as people write it: a name, or the two halves of a pair. */
export type Item = string | [string, string];

const ESCAPED = /[&\\]/;
const UNICODE_ESCAPE = /\\u([\da-f]{4})/gi;
const PERCENT_ESCAPES = /(?:%[\dA-F]{2})+/g;
const PLAIN_WORDS = /^[a-z\d]+(?: [a-z\d]+)*$/i;

/** What may stand between the words of one name: "St. Louis", "St Louis" and "st_louis" are the same. */
export const WORD_GAP = /[\s_.\-·・]+/g;

export function halvesOf(item: Item): string[] {
  return typeof item === "string" ? [item] : item;
}

/** An item on one line, as it is typed: `Ford`, or `Ford=USA`. */
export function itemText(item: Item): string {
  return halvesOf(item).join("=");
}

/** Resolves HTML entities and the `\u00e9` of JSON and scripts. */
export function unescaped(text: string): string {
  if (!ESCAPED.test(text)) return text;
  return decodeHTMLStrict(text).replace(UNICODE_ESCAPE, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A stretch of source text as a reader would see it. */
export function readable(text: string): string {
  if (PLAIN_WORDS.test(text)) return text;
  const decoded = unescaped(text).replace(PERCENT_ESCAPES, (escapes) => unescapeQuery(escapes));
  return decoded.replace(/\s+/g, " ").trim();
}

export function nameKey(name: string): string {
  if (PLAIN_WORDS.test(name)) return name.toLowerCase();
  return name.normalize("NFKC").toLowerCase().replace(WORD_GAP, " ").trim();
}

/** Equal for all spellings of an item. */
export function itemKey(item: Item): string {
  return typeof item === "string" ? nameKey(item) : item.map(nameKey).join("\t");
}

/** A key as it would be typed on a plain keyboard: without accents or curly apostrophes. */
export function plainKey(key: string): string {
  if (PLAIN_WORDS.test(key)) return key;
  return key
    .normalize("NFD")
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .normalize()
    .replaceAll("’", "'");
}
