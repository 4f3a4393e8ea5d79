import { digest } from "../../core/hash.js";
import type { Environment } from "../../net/proxy.js";
import { mailAddress } from "../mail-address.js";
import { variableOf } from "../secrets.js";
import type { SubscriptionSettings } from "../settings.js";
import { chatId } from "../telegram-address.js";

/** Who gets a subscription's messages. It is stored and addresses can be secrets, so it holds only digests. */
export interface Receiver {
  /** The address without its login, the Telegram chat, or each recipient of a mail. */
  addresses: string[];
  /** The variable that the address is read from, together with the host that it names. */
  variable?: string;
}

/** Nothing while the address is in a variable that is not set, as it need not be for `ingest`. */
export function receiverOf(settings: SubscriptionSettings, env: Environment): Receiver | undefined {
  const { webhook, slack, discord, teams, telegram, ntfy, email } = settings;
  if (email) return { addresses: email.to.map((mailbox) => digest(mailAddress(mailbox))) };
  const setting = telegram?.chat ?? webhook ?? slack ?? discord ?? teams ?? ntfy ?? "";
  const variable = variableOf(setting);
  const value = variable ? (env[variable]?.trim() ?? "") : setting;
  if (telegram) {
    // The same people read a chat, whichever bot posts in it.
    const chat = chatId(value);
    return chat ? { addresses: [digest(`telegram ${chat}`)] } : undefined;
  }
  const url = URL.parse(value);
  if (!url) return undefined;
  return {
    addresses: [digest(url.origin + url.pathname + url.search)],
    variable: variable && digest(`${variable} ${url.origin}`),
  };
}

/** Nobody is among `later` who was not among `earlier`. */
export function isSameReceiver(earlier: Receiver | undefined, later: Receiver | undefined): boolean {
  return later?.addresses.every((address) => earlier?.addresses.includes(address)) ?? false;
}

/** A list of recipients was edited, or the config is as it was and the secret address in its variable was replaced. */
export function isSuccessor(earlier: Receiver, later: Receiver): boolean {
  if (earlier.variable !== undefined && earlier.variable === later.variable) return true;
  return later.addresses.some((address) => earlier.addresses.includes(address));
}
