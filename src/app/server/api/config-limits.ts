import { sourceAddress } from "../../../core/settings/address.js";
import { isListingFile } from "../../../crawl/sources/listing-file.js";
import { variableOf } from "../../../delivery/secrets.js";
import type { SubscriptionSettings } from "../../../delivery/settings.js";
import { Refusal } from "../refusal.js";

// Who may edit the config file has the machine's files and variables anyway. Who holds the token does not.

const DESTINATIONS = ["webhook", "slack", "discord", "teams", "telegram.bot", "ntfy", "email.smtp"] as const;
const CREDENTIALS = ["secret", "token", "email.user", "email.password", "telegram.chat"] as const;

type Field = (typeof DESTINATIONS | typeof CREDENTIALS)[number];

/** A variable may stay only as the config has it: in the same field, and for the same receiver. */
export function requireNoNewVariable(wanted: SubscriptionSettings, existing: SubscriptionSettings[]): void {
  const fields = [...DESTINATIONS, ...CREDENTIALS].filter((field) => variableOf(textAt(wanted, field)));
  const agrees = (other: SubscriptionSettings, on: readonly Field[]): boolean =>
    on.every((field) => textAt(other, field) === textAt(wanted, field));
  if (fields.length === 0 || existing.some((other) => agrees(other, [...DESTINATIONS, ...fields]))) return;

  const unknown = fields.find((field) => !existing.some((other) => agrees(other, [field])));
  if (unknown) {
    const remedy = DESTINATIONS.some((field) => field === unknown) ? "Give its value, or name it" : "Name it";
    const message = `an environment variable cannot be chosen from here. ${remedy} in the config file`;
    throw new Refusal(403, "variable-not-allowed", message, unknown);
  }
  const variables = fields.map((field) => textAt(wanted, field)).join(" and ");
  const message = `only the config file can send ${variables} to another receiver`;
  const destination = DESTINATIONS.find((field) => textAt(wanted, field));
  throw new Refusal(403, "variable-not-allowed", message, destination);
}

/** Trimmed, as the config's reader would: a space before the `$` must not get a variable past the check. */
function textAt({ email, telegram, ...rest }: SubscriptionSettings, field: Field): string {
  const texts = {
    ...rest,
    "email.smtp": email?.smtp,
    "email.user": email?.user,
    "email.password": email?.password,
    "telegram.bot": telegram?.bot,
    "telegram.chat": telegram?.chat,
  };
  return texts[field]?.trim() ?? "";
}

/** The refusal is the same whatever the cause, so that nobody learns from it which files exist. */
export async function requireListingFiles(typed: string[], folder: string, existing: string[]): Promise<void> {
  const known = new Set(existing);
  for (const [index, text] of typed.entries()) {
    const url = sourceAddress(text.trim(), folder);
    if (!url?.startsWith("file:") || known.has(url) || (await isListingFile(url))) continue;
    const message = "a local source must be a feed, an OPML file or a list of addresses that the monitor can read";
    throw new Refusal(400, "not-a-listing", message, `sources.${index}`);
  }
}
