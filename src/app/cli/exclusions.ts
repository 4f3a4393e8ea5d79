import type { Command } from "commander";

const SEARCHING = [["search"], ["coverage"], ["export", "documents"]];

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
