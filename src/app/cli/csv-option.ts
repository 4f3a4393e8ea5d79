import { type Command, Option } from "commander";
import { outputOf } from "./global-options.js";

/** The commands that print a list. */
const LISTINGS = [
  "search",
  "coverage",
  "stories",
  "stories changes",
  "affairs",
  "following",
  "crossref",
  "expand",
  "lists show",
  "lists why",
  "labels show",
  "labels changes",
  "labels retired",
  "collections show",
  "events",
  "figures",
  "misses",
  "marks",
  "backlog",
  "sources list",
  "sources unread",
  "set-aside list",
  "subscriptions list",
  "export documents",
];
/** Their usual limit is a screenful. That of a ranking is part of the question. */
const PAGED = ["search", "coverage", "stories", "affairs", "misses"];

/** Gives each listing `--csv`. What it prints through `Output.result` then becomes a row. */
export function addCsvOptions(program: Command): void {
  for (const [name, command] of commandsUnder(program)) {
    if (!LISTINGS.includes(name)) continue;
    const csv = new Option(
      "--csv",
      `print CSV for a spreadsheet${PAGED.includes(name) ? ": all rows, unless --limit is given" : ""}`,
    );
    const comma = new Option("--decimal-comma", "the same, for a spreadsheet that writes 1,5").implies({ csv: true });
    command
      .addOption(csv.conflicts("follow"))
      .addOption(comma.conflicts("follow"))
      .hook("preAction", () => {
        const options = command.optsWithGlobals();
        if (options.csv && options.json) command.error("error: choose --csv or --json");
        if (options.csv && PAGED.includes(name) && command.getOptionValueSource("limit") !== "cli")
          command.setOptionValue("limit", Number.POSITIVE_INFINITY);
      })
      .hook("postAction", () => outputOf(command).end());
  }
}

function commandsUnder(parent: Command, prefix = ""): [name: string, Command][] {
  return parent.commands.flatMap((command): [string, Command][] => [
    [prefix + command.name(), command],
    ...commandsUnder(command, `${prefix}${command.name()} `),
  ]);
}
