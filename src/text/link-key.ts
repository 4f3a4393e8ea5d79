import { digest } from "../core/hash.js";
import { comparableUrl } from "../core/url.js";
import { termId } from "./terms/term-id.js";

const READABLE_KEY_LENGTH = 200;

/**
 * An address as a key that sorts beside its site's and section's other addresses. A page's links are mostly such
 * neighbours, so they share a few pages of the store where digests would each dirty their own.
 */
export function linkKey(url: string): string {
  const address = comparableUrl(url);
  return address.length <= READABLE_KEY_LENGTH ? address : address.slice(0, READABLE_KEY_LENGTH) + digest(address);
}

/** An address as a number, for whoever needs only to know it again. */
export function linkId(url: string): number {
  return idOfLinkKey(linkKey(url));
}

export function idOfLinkKey(key: string): number {
  return termId(key);
}
