import { getDomain } from "tldts";

/** Longer addresses are almost always traps or inlined data. */
export const MAX_URL_LENGTH = 4096;
/** No longer name can be looked up (RFC 1035, 2.3.4), and hosts become keys in the store. */
const MAX_HOSTNAME_LENGTH = 255;

/** Parameters that say how a visitor arrived, and never which page is meant. */
const TRACKING_PARAMETER = new RegExp(
  "^(utm_\\w+|fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|igshid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|mkt_tok|" +
    "(pk|mtm)_(campaign|source|medium|kwd|content)|at_(medium|campaign)|ns_(campaign|source|mchannel)|" +
    "ref_src|oly_(anon|enc)_id|vero_id|wt[._]mc(_id)?|phpsessid|jsessionid)$",
  "i",
);

/** The absolute http(s) address that `reference` stands for, or undefined if it is anything else. */
export function webUrl(reference: string, base?: string): string | undefined {
  if (reference.length > MAX_URL_LENGTH) return undefined;
  const url = URL.parse(reference, base);
  const isWeb = url?.protocol === "http:" || url?.protocol === "https:";
  return isWeb && url.hostname.length <= MAX_HOSTNAME_LENGTH ? url.href : undefined;
}

export function withoutFragment(url: string): string {
  const mark = url.indexOf("#");
  return mark < 0 ? url : url.slice(0, mark);
}

/** The form under which addresses are compared: without tracking parameters, the others in order of name. */
export function comparableUrl(url: string): string {
  const parsed = url.includes("?") && URL.parse(url);
  if (!parsed) return url;
  const nameOf = (parameter: string): string => parameter.split("=", 1)[0] ?? "";
  parsed.search = parsed.search
    .slice(1)
    .split("&")
    .filter((parameter) => parameter !== "" && !TRACKING_PARAMETER.test(nameOf(parameter)))
    .sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)))
    .join("&");
  return parsed.href;
}

/** Name and port: the unit of politeness. */
export function hostOf(url: string): string {
  return new URL(url).host;
}

/** Who publishes an address: its registrable domain, or its host where it has none (an IP address, a local file). */
export function siteOf(url: string): string {
  const { hostname, protocol } = new URL(url);
  return getDomain(hostname, { allowPrivateDomains: true, extractHostname: false }) ?? (hostname || protocol);
}

/** The address as it may be shown, logged or stored. */
export function withoutCredentials(url: string): string {
  return url.replace(/^(https?:\/\/)[^/?#]*@/, "$1");
}

/** Of an address, or of a link as it is written. */
export function isFrontPage(reference = ""): boolean {
  return /^(?:(?:https?:)?\/\/[^/?#]+\/?|\/)(?:index\.\w+)?$/.test(reference);
}
