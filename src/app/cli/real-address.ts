import { unwrapped } from "../../core/address-forms.js";
import { SecretMask } from "../../corpus/secrets/secret-mask.js";
import { hasStore } from "../../store/database.js";
import { namedAddresses } from "../config/named-addresses.js";
import { meantAddress } from "../queries/meant-address.js";
import { isFile } from "./document-address.js";
import { type Invocation, reading } from "./invocation.js";

/** The address that is meant by one that was typed, or copied from what a command printed with its secrets hidden. */
export async function realAddress(invocation: Invocation, shown: string): Promise<string> {
  const [address = shown] = await realAddresses(invocation, [shown]);
  return address;
}

export async function realAddresses(invocation: Invocation, shown: string[]): Promise<string[]> {
  if (!hasStore(invocation.data)) return shown.map(unwrapped);
  return reading(invocation, ({ corpus: { database, documents }, sources }) => {
    const named = namedAddresses(invocation.settings);
    const mask = new SecretMask(database);
    mask.learn(named);
    const pages = [...named.pages, ...sources.all().map(({ url }) => url)];
    return Promise.all(shown.map((one) => (isFile(one) ? one : meantAddress(one, mask, pages, documents))));
  });
}
