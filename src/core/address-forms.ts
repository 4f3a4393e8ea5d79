import { typedAddress } from "./settings/address.js";

/** Brackets and quotes around an address, with the punctuation of the sentence that it stood in. */
const WRAPPED = /^[<([{"'`“‘„«]{1,3}(.*)[>)\]}"'`”’“»][.,;:!?]{0,3}$/s;
const MARKDOWN_LINK = /^\[[^\]]*\](\(.*)$/s;
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const MOST_STRAY_MARKS = 4;
/** Such a fragment names a document of its own: a route of a web application, or a feed's entry without a page. */
const OWN_FRAGMENT = /^#(?:[!/]|entry-[\w-]+$)/;
/** What share buttons and newsletters add, beyond the parameters that the store itself leaves out of an address. */
const SHARING_PARAMETER =
  /^(?:smid|smtyp|cmp|cmpid|[ino]cid|s_cid|xtor|ito|at_\w+|guccounter|guce_\w+|igsh|mibextid|srsltid|gad_\w+|sr_share)=/i;
/** Links in search results, alerts by mail and social posts lead through these, with the real address as a parameter. */
const FORWARDER =
  /^(?:(?:www\.)?google(?:\.[a-z]{2,3}){1,2}\/url|[\w-]+\.safelinks\.protection\.outlook\.com\/|lm?\.facebook\.com\/l\.php)$/;

/** The address in what was pasted, without the brackets, quotes and spaces around it. Other text stays as it is. */
export function unwrapped(pasted: string): string {
  const text = pasted.replace(INVISIBLE, "").trim();
  const link = MARKDOWN_LINK.exec(text)?.[1] ?? text;
  const inner = WRAPPED.exec(link)?.[1]
    ?.replace(/[>\]}"'”’»]{1,3}$/, "")
    .trim();
  return [text, inner].find((one) => one !== undefined && wholeAddress(one)) ?? pasted;
}

/** Like `typedAddress`, but with its fragment, and of any scheme: an ingested row may have such an address. */
export function wholeAddress(typed: string): string | undefined {
  const [page = "", fragment = ""] = typed.trim().split(/(#.*)/s);
  const web = typedAddress(page);
  return URL.parse(web ? web + fragment : typed)?.href;
}

/** The addresses that may be meant by one that was pasted, in ranks. Those of an earlier rank are closer to it. */
export function* formsOf(pasted: string): Generator<string[]> {
  yield [pasted];
  for (const text of withoutStrayMarks(unwrapped(pasted))) {
    const address = wholeAddress(text);
    if (!address) continue;
    for (const url of withTarget(new URL(address)).flatMap(withoutAdditions)) {
      yield [url.href];
      if (/^https?:$/.test(url.protocol)) yield spellingsOf(url);
    }
  }
}

/** An address may itself end with a dot or a bracket, so each is taken off only in turn. */
function* withoutStrayMarks(pasted: string): Generator<string> {
  yield pasted;
  let text = pasted
    .split("/")
    .map((part) => part.trim())
    .join("/")
    .replace(/^[<(["'“‘]+|^\/\//, "");
  if (text !== pasted) yield text;
  for (let taken = 0; taken < MOST_STRAY_MARKS && /[.,;:!?>)\]"'”’]$/.test(text); taken++) {
    text = text.slice(0, -1).trim();
    yield text;
  }
}

function withTarget(link: URL): URL[] {
  if (!FORWARDER.test(link.host + link.pathname)) return [link];
  return [link, ...["url", "q", "u"].flatMap((name) => URL.parse(link.searchParams.get(name) ?? "") ?? [])];
}

function withoutAdditions(url: URL): URL[] {
  const unshared = new URL(url);
  const parameters = url.search.slice(1).split("&");
  unshared.search = parameters.filter((one) => !SHARING_PARAMETER.test(one)).join("&");
  const forms = [url, unshared];
  // A file's fragment is one of its rows.
  if (url.protocol === "file:" || OWN_FRAGMENT.test(url.hash)) return forms;
  return [...forms, ...forms.map((form) => Object.assign(new URL(form), { hash: "" }))];
}

/** The letter case of a path counts, but not that of its escapes. */
function spellingsOf({ hostname, port, pathname, search, hash }: URL): string[] {
  const host = hostname.replace(/^www\.|\.$/g, "") + (port && `:${port}`);
  const path = pathname.replace(/\/$/, "");
  const withEscapes = (change: (code: string) => string): string => path.replace(/%[\da-f]{2}/gi, change);
  const paths = new Set([path, withEscapes((code) => code.toUpperCase()), withEscapes((code) => code.toLowerCase())]);
  return ["https://", "https://www.", "http://", "http://www."].flatMap((start) =>
    [...paths].flatMap((one) => [one, `${one}/`]).map((one) => start + host + one + search + hash),
  );
}
