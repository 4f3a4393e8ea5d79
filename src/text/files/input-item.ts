import type { DateOrder } from "../../core/dates.js";
import { InputError, messageOf } from "../../core/errors.js";
import type { RawDocument } from "../document.js";

export interface InputDocument {
  kind: "document";
  /** The place in the input, such as `rows.jsonl:12`. */
  where: string;
  raw: RawDocument;
  title?: string;
  date?: number;
  tags?: string[];
  /** The file URL of the feed that it is an entry of. */
  feed?: string;
  /** Only its start was captured, so it must not replace a whole version. */
  isPartial?: boolean;
  /** An archive's own reading of what it captured at `date`. */
  isConversion?: boolean;
  /** Unset for a pipe. The stamp changes with the file, and `row` counts its documents. */
  file?: { stamp: string; modified: number; row: number };
}

/** A file, row or record that was left out, and why. */
export interface InputProblem {
  kind: "problem";
  where: string;
  code: string;
  message: string;
}

export type InputItem = InputDocument | InputProblem;

/** Where some bytes come from: a file, an attachment or standard input. */
export interface Origin {
  /** For messages. */
  name: string;
  /** Unset for standard input, as is `fileName`. */
  url?: string;
  fileName?: string;
  /** The Content-Type of an attachment. */
  type?: string;
}

export interface InputOptions {
  /** The most that one file, row, message or record may hold once inflated. Files of those may be of any size. */
  maxBytes: number;
  /** Of text that declares none. UTF-8 if unset. */
  encoding?: string;
  /** For dates such as 3/4/2024, where their file does not show it. */
  dateOrder?: DateOrder;
  /** The config file and the data folder. They hold secrets, so they are never read as documents. */
  ownPaths?: string[];
}

export function problem(where: string, code: string, message: string): InputProblem {
  return { kind: "problem", where, code, message };
}

export function problemFrom(where: string, error: unknown): InputProblem {
  return problem(where, error instanceof InputError ? error.code : "unreadable", messageOf(error));
}
