import type { PageValue } from "../values/value.js";
import { spaced } from "./tracked.js";

/** A longer line speaks of stock, and does not state it. */
const MAX_LINE_LENGTH = 120;

const COUNT = "(?:stock|inventory|quantity|qty|available|availability)(?: (?:count|level|quantity))?";

const OUT = phrases(
  "out ?of ?stock|sold ?out|(?:not|no longer) (?:currently |yet )?(?:in stock|available)|unavailable|discontinued",
  "back ?order|coming soon|(?:notify|e-?mail) me when|when (?:it.s |it is )?back in stock|back in stock (?:soon|on|in)",
  `(?:0|none) (?:left|in stock|available)|${COUNT}: (?:0|false|no)`,
  "ausverkauft|vergriffen|nicht (?:mehr )?(?:verfügbar|lieferbar|vorrätig|auf lager)|épuisée?|rupture de stock",
  "indisponible|(?:non|no|pas) disponible|agotad[oa]|sin stock|esaurito|non disponibile|esgotado|indisponível",
  "uitverkocht|niet (?:op voorraad|leverbaar)|vyprodáno|není skladem|niedostępny|(?:slut|ej|inte) i lager",
  "нет в наличии|在庫切れ|在庫なし|売り切れ|缺货|售罄",
);
const IN = phrases(
  "in ?stock|limited ?availability|(?<!no .*)available(?: now)?$|[0-9]+ (?:left|available)",
  `${COUNT}: (?:[1-9][0-9]*|true|yes)|(?:sold out|out of stock): false`,
  "auf lager|lieferbar|verfügbar|vorrätig|en stock|disponible|disponibile|em estoque|disponível|op voorraad",
  "skladem|dostępny|i lager|в наличии|在庫あり|有货|现货",
);
const BUY = phrases(
  "add to (?:cart|bag|basket)|buy (?:it )?now|in den warenkorb|ajouter au panier|añadir (?:al carrito|a la cesta)",
  "aggiungi al carrello|in winkelwagen|do košíku|do koszyka|в корзину|カートに入れる|加入购物车",
);

export interface Stock {
  key: string;
  names: string[];
  /** The line that says so. */
  line: string;
  value: PageValue;
  isInStock: boolean;
}

/** Whether each thing on a page can be had. A word of being sold out outweighs a button that still says "Buy". */
export function stockIn(values: PageValue[]): Stock[] {
  const found = new Map<string, Stock & { weight: number }>();
  for (const value of values) {
    const { text, under } = value;
    const words = text.length > MAX_LINE_LENGTH ? "" : spaced(text);
    const isDisabled = words.endsWith("(disabled)");
    const out = /(?:sold out|out of stock|unavailable): false$/i.test(words) ? null : OUT.exec(words);
    const said = out ?? IN.exec(words) ?? BUY.exec(words);
    if (!said) continue;
    const isInStock = !out && !isDisabled;
    const weight = !isInStock ? 2 : BUY.test(words) ? 0 : 1;
    const name = /^(?!availability|status|stock)(.+?)(?: \| |: | [-–] )/i.exec(words.slice(0, said.index))?.[1];
    const names = name ? [...under, name] : under;
    const key = names.join("\n");
    if (weight > (found.get(key)?.weight ?? -1)) found.set(key, { key, names, line: text, value, isInStock, weight });
  }
  return [...found.values()];
}

function phrases(...lists: string[]): RegExp {
  return new RegExp(String.raw`(?<![\p{Script=Latin}\d])(?:${lists.join("|")})(?!\p{Script=Latin})`, "iu");
}
