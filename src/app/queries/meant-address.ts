import { setImmediate as nextTurn } from "node:timers/promises";
import { formsOf, unwrapped, wholeAddress } from "../../core/address-forms.js";
import { UsageError } from "../../core/errors.js";
import { withoutCredentials } from "../../core/url.js";
import type { DocumentStore, StoredDocument } from "../../corpus/document-store.js";
import { HIDDEN, holdsMask } from "../../corpus/secrets/masks.js";
import type { SecretMask } from "../../corpus/secrets/secret-mask.js";

const DOCUMENTS_IN_A_TURN = 500;

/**
 * The address that a user means: that of one of `pages` or of a stored document, in whatever form it was typed or shown.
 * Anything else comes back as it was typed. Throws `ambiguous-address` rather than guess between two documents.
 */
export async function meantAddress(
  typed: string,
  mask: SecretMask,
  pages: string[],
  documents: DocumentStore,
): Promise<string> {
  const bare = unwrapped(typed);
  const address = holdsMask(typed) ? await unmask(wholeAddress(bare) ?? bare, mask, pages, documents) : typed;
  // A page that the config names is meant even before its first visit.
  if (pages.includes(address)) return address;
  const named = documentsNamed(documents, address);
  const texts = new Set([...named.values()].map(({ id, fingerprints }) => fingerprints.body ?? id));
  const [first = unwrapped(address), ...others] = named.keys();
  if (texts.size <= 1) return first;
  const choice = [first, ...others].map(mask.hide).join(" or ");
  throw new UsageError("ambiguous-address", `that address may mean different documents: write ${choice}`);
}

/** The stored documents that are closest to a typed address, each under the form of it that the store knows. */
export function documentsNamed(documents: DocumentStore, typed: string): Map<string, StoredDocument> {
  const named = new Map<string, StoredDocument>();
  for (const forms of formsOf(typed)) {
    for (const url of forms) {
      const document = documents.find(url);
      if (document && ![...named.values()].some(({ id }) => id === document.id)) named.set(url, document);
    }
    // What retention has removed must not be taken for its neighbour.
    if (named.size > 0 || forms.some((url) => documents.wasRemoved(url))) break;
  }
  return named;
}

/**
 * The page or document that was shown as `address`, or else `address` itself. Only a whole address is matched, so a
 * mask that is pasted into another carries no secret there.
 */
async function unmask(address: string, mask: SecretMask, pages: string[], documents: DocumentStore): Promise<string> {
  // An export that was ingested again has masks for addresses.
  if (!holdsMask(address) || documents.find(address)) return address;
  const start = address.slice(0, address.indexOf(HIDDEN));
  const isMeant = (real: string): boolean => real.startsWith(start) && mask.hide(real) === address;
  const page = pages.flatMap((url) => [url, withoutCredentials(url)]).find(isMeant);
  if (page) return withoutCredentials(page);
  let seen = 0;
  for (const { url, aliases } of documents.all()) {
    const found = [url, ...aliases].find(isMeant);
    if (found) return found;
    if (++seen % DOCUMENTS_IN_A_TURN === 0) await nextTurn();
  }
  return address;
}
