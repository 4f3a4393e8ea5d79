import { once } from "node:events";
import { maskSuspects } from "../../corpus/secrets/masks.js";
import { RecordTable } from "../../text/files/record-table.js";
import type { CsvOptions } from "../../text/files/write-csv.js";

const PROGRESS_EVERY = { terminal: 200, log: 10_000 };

/** Crawled text must not move the cursor, recolour the terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Results go to stdout, as JSON Lines, as CSV or for reading. All else goes to stderr. */
export class Output {
  /** Hides the secrets in addresses in all that is printed. An open store knows better which parts are secret. */
  hide: (text: string) => string = maskSuspects;
  /** The header row of a CSV that turns out to have no rows. */
  headings?: string[];
  #progressAt = Date.now();
  #showsProgress = false;

  readonly #table: RecordTable | undefined;

  constructor(
    readonly isJson: boolean,
    readonly csv?: CsvOptions,
  ) {
    this.#table = csv && new RecordTable(csv);
  }

  /** Whether the results are for a program or a spreadsheet, which takes no heading or summary among them. */
  get printsRecords(): boolean {
    return this.isJson || this.csv !== undefined;
  }

  /** Resolves when stdout can take more, so that a long export holds little in memory. */
  async result<T>(record: T, describe: (record: T) => string): Promise<void> {
    if (this.#table) return this.write(this.#table.add(record));
    await this.write(`${this.isJson ? JSON.stringify(record) : printable(describe(record))}\n`);
  }

  /** A result that holds several lists. In CSV each of their items is a row, which begins with its list's name. */
  async lists<T extends object>(record: T, describe: (record: T) => string): Promise<void> {
    if (!this.#table) return this.result(record, describe);
    for (const [list, items] of Object.entries(record)) {
      if (Array.isArray(items)) for (const item of items) await this.result({ list, ...item }, String);
    }
  }

  /** Prints the rows that CSV has held back. */
  async end(): Promise<void> {
    if (this.#table) await this.write(this.#table.end(this.headings));
  }

  /** Text that is a format of its own, such as CSV. */
  async write(text: string): Promise<void> {
    this.#clearProgress();
    // A failed write is dealt with where the program starts.
    if (!process.stdout.write(this.hide(text))) await once(process.stdout, "drain").catch(() => {});
  }

  note(message: string): void {
    this.#clearProgress();
    process.stderr.write(`${printable(this.hide(message))}\n`);
  }

  /** One line that a terminal rewrites in place; elsewhere, a line now and then. */
  progress(describe: () => string): void {
    const { isTTY, columns } = process.stderr;
    if (Date.now() - this.#progressAt < PROGRESS_EVERY[isTTY ? "terminal" : "log"]) return;
    this.#progressAt = Date.now();
    this.#clearProgress();
    const line = this.hide(describe());
    // A line that wraps could not be rewritten.
    process.stderr.write(isTTY ? line.slice(0, (columns || 80) - 1) : `${line}\n`);
    this.#showsProgress = isTTY;
  }

  #clearProgress(): void {
    if (this.#showsProgress) process.stderr.write("\r\x1b[K");
    this.#showsProgress = false;
  }
}

/** Rows as aligned columns. */
export function table(rows: (string | number)[][], indent = ""): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const widths: number[] = [];
  for (const row of cells)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  return cells
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join("  ")
          .trimEnd(),
    )
    .join("\n");
}
