import { typedAddress } from "../../../core/settings/address.js";
import { holdsMask, mapTexts } from "../../../corpus/secrets/masks.js";
import type { SecretMask } from "../../../corpus/secrets/secret-mask.js";
import { variableOf } from "../../../delivery/secrets.js";
import { Refusal } from "../refusal.js";

const RECEIVER = /^(webhook|slack|discord|teams|telegram\.bot|ntfy|email\.smtp)$/;
const ADDRESS_TO_FETCH = /^(sources|examples|pages)\.\d+(\.url)?$/;

/** A topic or subscription as the API shows it. */
export function masked<Entry>(entry: Entry, mask: SecretMask): Entry {
  return mapTexts(entry, (text, path) => shown(text, path.join("."), mask));
}

/**
 * A topic or subscription that has come back, with the secrets of `entries` in place of their masks. A mask stands for
 * a whole address in its own kind of field, so it cannot carry a secret to another host or into view.
 */
export function unmasked<Entry>(entry: Entry, entries: unknown[], mask: SecretMask): Entry {
  const keyOf = (text: string, field: string): string => `${ADDRESS_TO_FETCH.test(field) ? "fetched" : field} ${text}`;
  const originals = new Map<string, string>();
  for (const known of entries) {
    mapTexts(known, (text, path) => {
      const field = path.join(".");
      originals.set(keyOf(shown(text, field, mask), field), text);
      return text;
    });
  }
  return mapTexts(entry, (text, path) => {
    if (!holdsMask(text)) return text;
    const field = path.join(".");
    const original = originals.get(keyOf(text, field));
    if (original !== undefined) return original;
    const message = "part of this address is a mask for a secret. To change it, give the whole address with its secret";
    throw new Refusal(400, "masked-secret", message, field);
  });
}

/** Each address that the `topics` hold already comes back as the API shows it there, and any other as it was typed. */
export function asKnown(typed: string[], topics: unknown[], mask: SecretMask): string[] {
  const masks = new Map<string | undefined, string>();
  for (const topic of topics) {
    mapTexts(topic, (text, path) => {
      const field = path.join(".");
      const visible = shown(text, field, mask);
      if (ADDRESS_TO_FETCH.test(field) && holdsMask(visible)) masks.set(typedAddress(text) ?? text, visible);
      return text;
    });
  }
  return typed.map((text) => masks.get(typedAddress(text) ?? text) ?? text);
}

function shown(text: string, field: string, mask: SecretMask): string {
  if (RECEIVER.test(field)) return shownReceiver(text, mask);
  // As typed, an address may hold spaces or quotes, at which masking would stop.
  const url = ADDRESS_TO_FETCH.test(field) ? typedAddress(text) : undefined;
  return mask.hide(url !== undefined && mask.hide(url) !== url ? url : text);
}

/** Whoever knows a receiver's path can post to it, or in ntfy's case read along. */
function shownReceiver(text: string, mask: SecretMask): string {
  if (variableOf(text)) return text;
  const url = URL.parse(text);
  if (!url) return mask.maskOf(text);
  const server = `${url.protocol}//${url.host}`;
  if (url.href === server || url.href === `${server}/`) return text;
  return `${server}/${mask.maskOf(text)}`;
}
