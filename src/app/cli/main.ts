#!/usr/bin/env node
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { CrosscurrentError, UsageError } from "../../core/errors.js";
import { maskSuspects } from "../../corpus/secrets/masks.js";
import { explainFailure } from "../../store/failure.js";
import { printable } from "./output.js";
import { createProgram } from "./program.js";
import { runAsChild } from "./run-as-child.js";

const EXIT = { done: 0, failed: 1, usage: 2 };

const program = await createProgram(process.argv.slice(2));

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // What `watch` prints is in the event log too, so a full disk under its output must not end it.
  if (program.args[0] === "watch" && explainFailure(error, "stdout")) return;
  // A reader that has had enough, such as `head`, is no error.
  process.exit(error.code === "EPIPE" ? EXIT.done : EXIT.failed);
});
// Nor is a log that nobody reads any longer a reason to stop watching.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  const needsAnotherId = error instanceof CrosscurrentError && error.code === "same-process-id";
  process.exitCode = needsAnotherId ? await runAsChild() : report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  // A stop came before the work had begun.
  if (error instanceof DOMException && error.name === "AbortError") return EXIT.done;
  if (error instanceof CrosscurrentError) console.error(`error: ${printable(maskSuspects(error.message))}`);
  else console.error(maskSuspects(inspect(error)));
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
