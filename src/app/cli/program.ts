import { Command, type ParseOptionsResult } from "commander";
import { PACKAGE_NAME, VERSION } from "../../core/version.js";
import { DEFAULT_FOLDER } from "../../store/database.js";
import { loadersFor } from "./command-loaders.js";
import { addCsvOptions } from "./csv-option.js";
import { withExclusionsAsWords } from "./exclusions.js";
import { DEFAULT_CONFIG } from "./global-options.js";

class Program extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    return super.parseOptions(withExclusionsAsWords(this, args));
  }
}

/** With the commands that it needs to parse `args`. */
export async function createProgram(args: string[] = []): Promise<Command> {
  const program = new Program(PACKAGE_NAME)
    .description("Watches topics on the web, and says what is new.")
    .version(VERSION)
    .option("--data <dir>", `the store's folder (default: ${DEFAULT_FOLDER})`)
    .option("--config <file>", `the config (default: ${DEFAULT_CONFIG}, if it exists)`)
    .option("--json", "print JSON Lines")
    .option("--verbose", "log every skipped page and delivery")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  for (const add of await Promise.all(loadersFor(args).map((load) => load()))) add(program);
  addCsvOptions(program);
  return program;
}
