import { LRUCache } from "lru-cache";
import { detached } from "../../core/text.js";
import { MAX_URL_LENGTH, webUrl } from "../../core/url.js";

/** An origin, if any, and then a path and query in which the URL standard would change nothing but dots. */
const PLAIN_REFERENCE = /^(https?:\/\/[a-z\d.-]{1,253}(?::\d{1,5})?|(?!\/\/))\/[\w\-./~%,:;=+&@!*()?]*$/;
const DOT_SEGMENT = /\/(?:\.|%2e)/i;

/** Each origin as the standard writes it, with its slash. Empty if it is none. */
const roots = new LRUCache<string, string>({ max: 2000 });

/** `webUrl` for the many links of one page. Most are in their final form already, and need not be parsed. */
export function resolverAt(base: string): (reference: string) => string | undefined {
  const ownRoot = webUrl("/", base);
  if (!ownRoot) return (reference) => webUrl(reference, base);
  return (reference) => {
    const origin = reference.length <= MAX_URL_LENGTH ? PLAIN_REFERENCE.exec(reference)?.[1] : undefined;
    if (origin === undefined || DOT_SEGMENT.test(reference)) return webUrl(reference, base);
    const root = origin === "" ? ownRoot : rootOf(origin);
    return root ? root + reference.slice(origin.length + 1) : webUrl(reference, base);
  };
}

function rootOf(origin: string): string {
  let root = roots.get(origin);
  if (root === undefined) {
    root = webUrl(origin) ?? "";
    roots.set(detached(origin), root);
  }
  return root;
}
