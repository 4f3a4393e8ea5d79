import { type CsvOptions, csvOf } from "../../text/files/write-csv.js";
import { halvesOf } from "../../text/lists/item.js";
import type { RankedItem } from "./ranking/ranking.js";

/** An item of an expansion or, with the three further fields, of a living list. */
export interface ItemRow extends RankedItem {
  topic?: string;
  list?: string;
  status?: string;
}

/** RFC 4180, with each item's best page and wrapper. */
export function itemsAsCsv(rows: ItemRow[], options?: CsvOptions): string {
  const hasPairs = rows.some(({ item }) => typeof item !== "string");
  const origin = rows[0]?.status ? (["topic", "list", "status"] as const) : [];
  const hasAliases = rows.some(({ aliases }) => aliases);
  const figures = ["score", "confidence", "pages", "url", "wrapper"];
  const header = ["item", ...(hasPairs ? ["second"] : []), ...figures, ...origin, ...(hasAliases ? ["aliases"] : [])];
  const lines = rows.map((row) => {
    const [first = "", second = ""] = halvesOf(row.item);
    const { url = "", wrapper = "" } = row.evidence[0] ?? {};
    const names = hasPairs ? [first, second] : [first];
    const cells = [
      ...names,
      row.score,
      row.confidence,
      row.pages,
      url,
      wrapper,
      ...origin.map((field) => row[field] ?? ""),
    ];
    return hasAliases ? [...cells, row.aliases?.join("; ") ?? ""] : cells;
  });
  return csvOf([header, ...lines], options);
}
