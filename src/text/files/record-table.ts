import { type Cell, type CsvOptions, csvLine, csvOf } from "./write-csv.js";

/** The records are held back until there are this many, or this much text, to learn the columns from. */
const SAMPLE = { records: 1000, characters: 4_000_000 };
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
/** These are what somebody wrote, even if that looks like a date. */
const WRITTEN = /(?:^|\.)(?:title|text|snippet|excerpt|summary|note|name|label|item|member|tags|topics?|terms)$/;
/** Their later digits mean nothing. */
const SCORE = /(?:^|\.)(?:score|relevance|similarity|confidence)$/;
/** Positions in a text serve a screen, and mean nothing in a table. */
export const FOR_SCREENS = "highlights";

type Value = string | number | boolean;
/** A record's values by their paths, such as `first.url`. A path through a list has several. */
type Fields = Map<string, Value[]>;

export interface TableOptions extends CsvOptions {
  /** The header row, in case there is no record to learn it from. */
  headings?: string[];
}

interface Column {
  path: string;
  kind: "instant" | "day" | "other";
}

/**
 * Turns records of any shape into CSV as they come, with a column for each field. If a table is longer than the sample,
 * a last column takes the fields that only later records have.
 */
export class RecordTable {
  #sample: Fields[] = [];
  #sampled = 0;
  #columns: Column[] | undefined;
  #hasLastColumn = false;

  constructor(private readonly options: CsvOptions = {}) {}

  /** The lines that are ready, which may be none. */
  add(record: unknown): string {
    const fields: Fields = new Map();
    collect(record, "", fields);
    if (this.#columns) return this.#line(fields, this.#columns);
    this.#sample.push(fields);
    this.#sampled += [...fields.values()].join().length;
    if (this.#sample.length < SAMPLE.records && this.#sampled < SAMPLE.characters) return "";
    this.#hasLastColumn = true;
    return this.end();
  }

  /** The lines that were held back, or `headings` alone if there was no record. */
  end(headings: string[] = []): string {
    const sample = this.#sample.splice(0);
    if (this.#columns) return "";
    if (sample.length === 0) return headings.length > 0 ? csvOf([headings], this.options) : "";
    const columns = columnsOf(sample);
    this.#columns = columns;
    const header = columns.map(({ path, kind }) => (kind === "instant" ? `${path} (UTC)` : path || "value"));
    if (this.#hasLastColumn) header.push("other fields");
    return csvOf([header], this.options) + sample.map((one) => this.#line(one, columns)).join("");
  }

  #line(fields: Fields, columns: Column[]): string {
    const cells = columns.map(({ path, kind }) => cellOf(fields.get(path) ?? [], kind));
    if (!this.#hasLastColumn) return csvLine(cells, this.options);
    for (const { path } of columns) fields.delete(path);
    const others = [...fields].flatMap(([path, values]) => (values.length > 0 ? `${path}: ${values.join("; ")}` : []));
    return csvLine([...cells, others.join("\n") || undefined], this.options);
  }
}

/** CSV in pieces of whole lines. */
export async function* csvOfRecords(
  records: AsyncIterable<unknown> | Iterable<unknown>,
  options?: TableOptions,
): AsyncGenerator<string> {
  const table = new RecordTable(options);
  for await (const record of records) {
    const lines = table.add(record);
    if (lines) yield lines;
  }
  yield table.end(options?.headings);
}

function collect(value: unknown, path: string, fields: Fields): void {
  if (value && typeof value === "object" && !Array.isArray(value)) {
    for (const [name, inner] of Object.entries(value)) {
      if (name !== FOR_SCREENS) collect(inner, path ? `${path}.${name}` : name, fields);
    }
    return;
  }
  const values = fields.get(path) ?? [];
  fields.set(path, values);
  if (Array.isArray(value)) for (const one of value) collect(one, path, fields);
  else if (typeof value === "number" && SCORE.test(path)) values.push(Number(value.toFixed(4)));
  else if (value !== undefined && value !== null) values.push(value as Value);
}

function columnsOf(sample: Fields[]): Column[] {
  const paths = [...new Set(sample.flatMap((fields) => [...fields.keys()]))];
  return paths.flatMap((path): Column[] => {
    const values = sample.flatMap((fields) => fields.get(path) ?? []);
    if (values.length === 0)
      return paths.some((other) => other.startsWith(`${path}.`)) ? [] : [{ path, kind: "other" }];
    const areAll = (form: RegExp): boolean => !WRITTEN.test(path) && values.every((value) => form.test(String(value)));
    return [{ path, kind: areAll(INSTANT) ? "instant" : areAll(DAY) ? "day" : "other" }];
  });
}

function cellOf(values: Value[], kind: Column["kind"]): Cell {
  if (values.length > 1) return values.join("; ");
  const [value] = values;
  if (typeof value !== "string") return value;
  if (kind === "instant" && INSTANT.test(value) && Date.parse(value)) return new Date(value);
  return kind === "day" && DAY.test(value) ? { day: value } : value;
}
