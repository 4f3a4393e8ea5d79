import type { Command } from "commander";
import { holdsMask } from "../../corpus/secrets/masks.js";
import type { Invocation } from "./invocation.js";
import { realAddress } from "./real-address.js";

export function withSearchFilters(command: Command): Command {
  return command
    .option("--topic <name>", "only documents that this topic matches")
    .option("--label <label>", "only documents with this label or a narrower one")
    .option("--source <site>", "only documents from this site")
    .option("--member <name>", "only documents that name this member of a list")
    .option("--list <name>", "the list of the members, if there are several")
    .option("--names <names>", "in the place of a list: names, with commas between them")
    .option("--from <date>", "only documents of this date or later")
    .option("--to <date>", "only documents of this date or earlier")
    .option("--time-zone <zone>", "whose days are meant, such as Europe/Berlin (default: this machine's)");
}

export async function searchWords(invocation: Invocation, parts: string[]): Promise<string> {
  const typed = parts.map((part) => part.trim()).join(" ");
  return holdsMask(typed) ? realAddress(invocation, typed) : typed;
}
