import { constants, copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Command } from "commander";
import { CrosscurrentError, messageOf } from "../../../core/errors.js";
import { DEFAULT_CONFIG, type GlobalOptions } from "../global-options.js";
import { Output } from "../output.js";

export function addInit(program: Command): void {
  program.command("init").description("write a starter config").action(init);
}

async function init(_: unknown, command: Command): Promise<void> {
  const { config = DEFAULT_CONFIG, json = false } = command.optsWithGlobals<GlobalOptions>();
  try {
    copyFileSync(createRequire(import.meta.url).resolve("#starter-config"), config, constants.COPYFILE_EXCL);
  } catch (cause) {
    const exists = (cause as NodeJS.ErrnoException).code === "EEXIST";
    const message = exists
      ? `${config} exists already, and is left as it is`
      : `cannot write ${config}: ${messageOf(cause)}`;
    throw new CrosscurrentError("cannot-write-config", message, { cause });
  }
  await new Output(json).result(
    { config },
    () => `Wrote ${config}. Put your topic and sources in it, then run: crosscurrent watch`,
  );
}
