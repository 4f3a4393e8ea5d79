import type { Command } from "commander";
import { holdsMask } from "../../corpus/secrets/masks.js";
import type { Invocation } from "./invocation.js";
import { realAddress } from "./real-address.js";

const SEARCHING = [["search"], ["coverage"], ["export", "documents"]];

export function withSearchFilters(command: Command): Command {
  return command
    .option("--topic <name>", "only documents that this topic matches")
    .option("--label <label>", "only documents with this label or a narrower one")
    .option("--source <site>", "only documents from this site")
    .option("--member <name>", "only documents that name this member of a list")
    .option("--list <name>", "the list of the members, if there are several")
    .option("--from <date>", "only documents of this date or later")
    .option("--to <date>", "only documents of this date or earlier")
    .option("--time-zone <zone>", "whose days are meant, such as Europe/Berlin (default: this machine's)");
}

export async function searchWords(invocation: Invocation, parts: string[]): Promise<string> {
  const typed = parts.map((part) => part.trim()).join(" ");
  return holdsMask(typed) ? realAddress(invocation, typed) : typed;
}

/**
 * Keeps the parser from taking the `-uranium` of `search Iran -uranium` for an option, or `-Venezuela` for `-V`, by a
 * space in front of it. An option that lacks a dash, such as `-limit`, is left to be refused.
 */
export function withExclusionsAsWords(program: Command, args: string[]): string[] {
  for (const path of SEARCHING) {
    const command = path.reduce<Command | undefined>(
      (parent, name) => parent?.commands.find((one) => one.name() === name),
      program,
    );
    const options = [...program.options, ...(command?.options ?? [])];
    const takesValue = (arg: string | undefined): boolean =>
      options.some(({ long, required }) => required && long === arg);
    const words = [...args.entries()].filter(([at, arg]) => !arg.startsWith("-") && !takesValue(args[at - 1]));
    if (!path.every((name, at) => words[at]?.[1] === name)) continue;
    const start = words[path.length - 1]?.[0] ?? 0;
    const isExclusion = (arg: string): boolean =>
      /^-[^-]./s.test(arg) && !options.some(({ long }) => long === `-${arg}`);
    return args.map((arg, at) => (at > start && isExclusion(arg) && !takesValue(args[at - 1]) ? ` ${arg}` : arg));
  }
  return args;
}
