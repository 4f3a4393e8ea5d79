import { type Command, Option } from "commander";
import { type ItemRow, itemsAsCsv } from "../../stages/lists/csv.js";
import { halvesOf } from "../../text/lists/item.js";
import { type Output, printable, table } from "./output.js";

export interface FormatOptions {
  format: "table" | "jsonl" | "csv";
}

export function withFormatOption(command: Command): Command {
  const format = new Option("--format <format>", "how to print the items").choices(["table", "jsonl", "csv"]);
  return command.addOption(format.default("table"));
}

export async function printItems(output: Output, rows: ItemRow[], { format }: FormatOptions): Promise<void> {
  if (output.isJson || format === "jsonl") {
    for (const row of rows) await output.write(`${JSON.stringify(row)}\n`);
  } else if (output.csv || format === "csv") {
    await output.write(itemsAsCsv(rows, output.csv));
  } else if (rows.length > 0) {
    await output.write(`${printable(asTable(rows))}\n`);
  }
}

function asTable(rows: ItemRow[]): string {
  const status = rows[0]?.status ? ["Status"] : [];
  const lines = rows.map(({ item, aliases, status, confidence, pages, evidence: [best] }) => [
    halvesOf(item).join(" = ") + (aliases ? ` (${aliases.join(", ")})` : ""),
    ...(status ? [status] : []),
    confidence.toFixed(2),
    pages,
    best?.url ?? "",
  ]);
  return table([["Item", ...status, "Confidence", "Pages", "Best page"], ...lines]);
}
