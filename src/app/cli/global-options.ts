import type { Command } from "commander";
import { Output } from "./output.js";

export const DEFAULT_CONFIG = "crosscurrent.yaml";

export interface GlobalOptions {
  data?: string;
  config?: string;
  json?: boolean;
  verbose?: boolean;
  /** Only the listings have these two. */
  csv?: boolean;
  decimalComma?: boolean;
  /** Only the commands that fetch have it. */
  redis?: string;
}

const outputs = new WeakMap<Command, Output>();

export function outputOf(command: Command): Output {
  const { json = false, csv, decimalComma } = command.optsWithGlobals<GlobalOptions>();
  const output = outputs.get(command) ?? new Output(json, csv ? { decimalComma } : undefined);
  outputs.set(command, output);
  return output;
}
