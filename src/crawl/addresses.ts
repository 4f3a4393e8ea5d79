import type { Fetched } from "../net/outcome.js";

/**
 * The addresses of a fetched page: its own first, and last where the redirects ended. Its own is the one that was
 * asked for, unless that only forwards, as the wrapped links of alert services do.
 */
export function addressesOf(requested: string, response: Fetched | undefined): [string, ...string[]] {
  if (!response || response.redirects.length === 0) return [requested];
  const others = [...response.redirects.slice(1), response.url];
  return response.forwardedTo ? [response.forwardedTo, requested, ...others] : [requested, ...others];
}

/** An absolute address up to the slash after its host, found without parsing it. */
export function rootOf(url: string): string {
  return url.slice(0, url.indexOf("/", url.indexOf("//") + 2) + 1) || url;
}
