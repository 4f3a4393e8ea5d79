import { createReadStream, existsSync, open } from "node:fs";
import { stat } from "node:fs/promises";
import { Socket } from "node:net";
import { addAbortSignal, type Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { UsageError } from "../../core/errors.js";
import { digest } from "../../core/hash.js";
import { type InputItem, type InputOptions, type Origin, problemFrom } from "./input-item.js";
import { readFile } from "./read-file.js";
import { walk } from "./walk.js";

const STANDARD_INPUT = "-";

interface OpenInput {
  stream: Readable;
  origin: Origin;
  file?: { stamp: string; modified: number };
}

/** Throws a UsageError if a path does not exist. */
export function checkInputs(paths: string[]): void {
  const missing = paths.filter((path) => path !== STANDARD_INPUT && !existsSync(path));
  if (missing.length > 0) throw new UsageError("no-such-path", `no such file or folder: ${missing.join(", ")}`);
}

/** The documents in files and folders, in input order. It reads only as far as it is asked. */
export async function* readInputs(
  paths: string[],
  options: InputOptions,
  signal?: AbortSignal,
): AsyncGenerator<InputItem> {
  checkInputs(paths);
  for (const path of paths) {
    for await (const found of path === STANDARD_INPUT ? [path] : walk(path, options.ownPaths)) {
      yield* typeof found === "string" ? readPath(found, options, signal) : [found];
    }
  }
}

async function* readPath(path: string, options: InputOptions, signal?: AbortSignal): AsyncGenerator<InputItem> {
  let input: OpenInput;
  try {
    input = await openInput(path);
  } catch (error) {
    return yield problemFrom(path, error);
  }
  const { stream, origin, file } = input;
  // A read that waits on an open pipe would keep the process alive after a stop.
  if (signal) addAbortSignal(signal, stream);
  try {
    let row = 0;
    for await (const item of readFile(stream, origin, options))
      yield file && item.kind === "document" ? { file: { row: row++, ...file }, ...item } : item;
  } finally {
    stream.destroy();
  }
}

async function openInput(path: string): Promise<OpenInput> {
  if (path === STANDARD_INPUT) return { stream: process.stdin, origin: { name: "standard input" } };
  const origin = { name: path, url: pathToFileURL(path).href, fileName: path };
  const status = await stat(path);
  // As a file, a pipe would be read in a call that nothing can end.
  if (status.isFIFO()) return { stream: new Socket({ fd: await promisify(open)(path, "r"), writable: false }), origin };
  const file = {
    stamp: digest(`${origin.url} ${status.size} ${status.mtimeMs}`),
    modified: Math.floor(status.mtimeMs),
  };
  return { stream: createReadStream(path), origin, file: status.isFile() ? file : undefined };
}
