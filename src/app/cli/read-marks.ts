import { createReadStream } from "node:fs";
import { parse } from "csv-parse/sync";
import { messageOf, UsageError } from "../../core/errors.js";
import type { Verdict } from "../../stages/relevance/feedback.js";
import { readAll } from "../../text/files/byte-stream.js";
import { decodeFile, encodingOfFile } from "../../text/files/file-text.js";
import type { MarkRequest } from "../queries/feedback.js";

const MAX_BYTES = 5_000_000;
const SEPARATORS = ["\t", ";", ",", "|"];
const LINE_END = /\r\n?|\n/;
const VERDICTS = new Map<string, Verdict | undefined>([
  ["relevant", "relevant"],
  ["notrelevant", "not-relevant"],
  ["irrelevant", "not-relevant"],
  ["clear", undefined],
]);

type Row = [where: string, fields: unknown];

export interface ReadMark extends MarkRequest {
  where: string;
}

/** Reads JSON Lines, a JSON list or a table, each with `url`, `verdict` and `topic`. "-" is the standard input. */
export async function readMarks(path: string): Promise<ReadMark[]> {
  const bytes = await readAll(path === "-" ? process.stdin : createReadStream(path), MAX_BYTES).catch((error) => {
    throw new UsageError("bad-marks", `cannot read ${path}: ${messageOf(error)}`);
  });
  const text = decodeFile(bytes, encodingOfFile(bytes));
  const rows = /^\s*\[/.test(text)
    ? listRows(text, path)
    : /^\s*(\{|$)/.test(text)
      ? lineRows(text, path)
      : tableRows(text, path);
  return rows.map(markOf);
}

function listRows(text: string, path: string): Row[] {
  return (parseJson(text, path) as unknown[]).map((fields, at) => [`${path}, item ${at + 1}`, fields]);
}

function lineRows(text: string, path: string): Row[] {
  return text
    .split(LINE_END)
    .flatMap((line, at): Row[] => (line.trim() ? [[`${path}:${at + 1}`, parseJson(line, `${path}:${at + 1}`)]] : []));
}

/** A title may stand above the header. */
function tableRows(text: string, path: string): Row[] {
  const lines = text.split(LINE_END);
  const start = lines.findIndex((line) => /\burl\b/i.test(line) && /\bverdict\b/i.test(line));
  const delimiter = SEPARATORS.find((separator) => lines[start]?.includes(separator));
  if (!delimiter)
    throw new UsageError("bad-marks", `${path} is neither JSON Lines nor a table with the columns url and verdict`);
  const options = {
    delimiter,
    columns: true,
    trim: true,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
  } as const;
  const read = (): unknown => parse(lines.slice(start).join("\n"), options);
  const records = refusing(read, `${path}: this is not CSV`) as { record: object; info: { lines: number } }[];
  return records
    .filter(({ record }) => Object.values(record).some(Boolean))
    .map(({ record, info }) => [`${path}:${start + info.lines}`, record]);
}

function parseJson(text: string, where: string): unknown {
  return refusing(() => JSON.parse(text), `${where}: this is not JSON`);
}

function refusing(read: () => unknown, fault: string): unknown {
  try {
    return read();
  } catch (error) {
    throw new UsageError("bad-marks", `${fault} (${messageOf(error)})`);
  }
}

function markOf([where, fields]: Row): ReadMark {
  const values = new Map(
    Object.entries(fields ?? {}).map(([name, value]) => [name.trim().toLowerCase(), String(value ?? "").trim()]),
  );
  const [url, typed = ""] = [values.get("url"), values.get("verdict")];
  if (!url) throw new UsageError("bad-marks", `${where}: a mark needs a "url"`);
  const folded = typed.toLowerCase().replace(/[\s_-]/g, "");
  if (!VERDICTS.has(folded))
    throw new UsageError("bad-marks", `${where}: the verdict "${typed}" is not relevant, not-relevant or clear`);
  return { where, url, topic: values.get("topic") || undefined, verdict: VERDICTS.get(folded) };
}
