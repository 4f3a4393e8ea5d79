import type { Command } from "commander";
import { describeSize } from "../../../core/describe-size.js";
import { EventLog } from "../../../corpus/event-log.js";
import { backUp } from "../../../store/copy.js";
import { DEFAULT_FOLDER } from "../../../store/database.js";
import type { GlobalOptions } from "../global-options.js";
import { Output } from "../output.js";

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("copy the store to a new data folder, also while it is watched")
    .argument("<folder>", "where the copy goes")
    .action(async (target: string, _: unknown, command: Command) => {
      // The config is not read: a mistake in it must not cost a night's backup.
      const { data = DEFAULT_FOLDER, json = false } = command.optsWithGlobals<GlobalOptions>();
      const bytes = await backUp(data, target, (copy) => new EventLog(copy).fork());
      await new Output(json).result(
        { backup: target, bytes },
        () => `Copied the store to ${target} (${describeSize(bytes)}).`,
      );
    });
}
