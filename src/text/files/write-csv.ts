import { shorten } from "../../core/text.js";

/** Without it, Excel reads UTF-8 as the local code page. */
export const BYTE_ORDER_MARK = "\ufeff";
/** Excel's cells hold 32,767 characters. The rest would spill into rows of its own. */
const LONGEST_CELL = 32_000;
/** A terminal would act on these. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** A spreadsheet would run a cell that begins so. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\n]/;
/** One that expects the other separator ignores our quotes, and would begin a cell here. */
const CALL_WITHIN = /(?<=[,;\t\n])(?="?[=+\-@][\w.=+\-*]{0,40}[(|])/g;

/** Longer text is no number or date to any spreadsheet, unless it is all digits. */
const LONGEST_VALUE = 40;
const MONTH_START =
  "jan|jän|feb|fév|m[aä]r|mrt|a[pvb]r|ma[iyg]|mei|ju[nil]|aug|ago|aoû|se[pt]|o[ckut]t|nov|d[eéi][cz]|ene";
const MONTH = String.raw`(?:${MONTH_START})\p{L}{0,6}`;
const FIGURES = String.raw`[\p{Nd}\p{Sc}\s.,:/'’%()+\-−年月日時分]`;
/** What one locale or another reads as a number, an amount, a date or a time, provided that it has a digit. */
const VALUE = new RegExp(String.raw`^(?:${FIGURES}|(?<=\p{Nd}\.?)[et](?=[\d+\-])|[ap]m?\b|${MONTH}(?!\p{L}))+$`, "iu");
const CONSTANT = /^\s*(?:true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|#[a-z/0]+[!?]?)\s*$/i;
/** It is shown as it was written. From twelve digits on, it would be shown as 1.2E+11. */
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,10})$/;

/** A calendar day, as 2026-03-31, that a spreadsheet is to take for a date. */
export interface Day {
  day: string;
}

export type Cell = string | number | boolean | Date | Day | undefined;

export interface CsvOptions {
  /** For spreadsheets in languages that write 1,5, and so expect semicolons between cells. */
  decimalComma?: boolean;
}

/** RFC 4180, safe to open in a spreadsheet. */
export function csvOf(rows: Cell[][], options?: CsvOptions): string {
  return BYTE_ORDER_MARK + rows.map((cells) => csvLine(cells, options)).join("");
}

export function csvLine(cells: Cell[], { decimalComma = false }: CsvOptions = {}): string {
  return `${cells.map((cell) => written(cell, decimalComma)).join(decimalComma ? ";" : ",")}\r\n`;
}

function written(cell: Cell, decimalComma: boolean): string {
  if (cell === undefined) return "";
  if (typeof cell === "string") return quoted(cell);
  if (typeof cell === "boolean") return String(cell);
  if (typeof cell === "number") return decimalComma ? String(cell).replace(".", ",") : String(cell);
  // Spreadsheets take a time for one only if it has no zone.
  return cell instanceof Date ? cell.toISOString().slice(0, 19).replace("T", " ") : cell.day;
}

/** Text is always quoted, since some spreadsheets also split at a semicolon or a tab. Quotes do not keep it text: an apostrophe does. */
function quoted(whole: string): string {
  const clean = whole.replace(/\r\n?/g, "\n").replace(CONTROLS, "\ufffd").replace(CALL_WITHIN, "'");
  const text =
    clean.length > LONGEST_CELL ? `${shorten(clean, LONGEST_CELL)} [cut from ${whole.length} characters]` : clean;
  return `"${wouldBeConverted(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

function wouldBeConverted(text: string): boolean {
  if (FORMULA_START.test(text) || CONSTANT.test(text)) return true;
  if (SMALL_INTEGER.test(text)) return false;
  return text.length > LONGEST_VALUE ? /^[\d.,]+$/.test(text.trim()) : /\p{Nd}/u.test(text) && VALUE.test(text);
}
