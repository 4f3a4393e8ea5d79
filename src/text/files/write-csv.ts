/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** A spreadsheet would run a cell that begins so. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A terminal would act on these. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

type Cell = string | number | Date | undefined;

export interface CsvOptions {
  /** For spreadsheets in languages that write 1,5, and so expect semicolons between cells. */
  decimalComma?: boolean;
}

/** RFC 4180, safe to open in a spreadsheet. */
export function csvOf(rows: Cell[][], { decimalComma = false }: CsvOptions = {}): string {
  const lineOf = (cells: Cell[]): string =>
    cells.map((cell) => written(cell, decimalComma)).join(decimalComma ? ";" : ",");
  return BYTE_ORDER_MARK + rows.map((cells) => `${lineOf(cells)}\r\n`).join("");
}

/** Text is always quoted, since some spreadsheets also split at a semicolon or a tab. */
function written(cell: Cell, decimalComma: boolean): string {
  if (cell === undefined) return "";
  if (cell instanceof Date)
    return cell
      .toISOString()
      .replace("T", " ")
      .replace(/\.\d+Z$/, "");
  if (typeof cell === "number") return decimalComma ? String(cell).replace(".", ",") : String(cell);
  const text = cell.replaceAll("\r", "").replace(CONTROLS, "\ufffd").replaceAll('"', '""');
  return `"${FORMULA_START.test(cell) ? "'" : ""}${text}"`;
}
