/** The ways to write a currency, under its sign. Those that share a sign cannot be told apart on a page. */
const SPELLINGS = {
  "€": "eur euro euros",
  $: "usd cad aud nzd us$ r$ brl dollar dollars",
  "£": "gbp pound pounds",
  "¥": "jpy cny yen yuan 円 元 ￥",
  "₹": "inr rs rs.",
  kr: "sek nok dkk kr.",
  zł: "pln zl",
  kč: "czk kc",
  ft: "huf",
  lei: "ron",
  chf: "fr.",
};

const SIGNS = new Map(
  Object.entries(SPELLINGS).flatMap(([sign, others]) => [sign, ...others.split(" ")].map((name) => [name, sign])),
);

/** One name for all the spellings of a currency, or undefined if this is none. */
export function currencyNamed(written: string): string | undefined {
  // In small letters, these are feet.
  if (written === "ft") return undefined;
  return SIGNS.get(written.toLowerCase()) ?? (/^\p{Sc}$/u.test(written) ? written : undefined);
}
