import type { Answer, api } from "../../api/client.js";
import { addressOf } from "../../ui/address.js";
import { count, number } from "../../ui/format.js";
import type { Filters } from "../search/filters.js";
import { periodText } from "../search/periods.js";

export type Coverage = Answer<typeof api.coverage.$get>;
type Period = Coverage["periods"][number];

const SHARE = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** A bar of the chart, and a cell of the table. */
export interface Point {
  period: Period;
  /** A count or a share. Null where there is no data, which is not the same as 0. */
  value: number | null;
  text: string;
  /** All of it in words. */
  description: string;
  /** The search that finds what it counts. */
  href: string;
}

/** A row of the chart, and a column of the table. */
export interface Line {
  name: string;
  /** It counts all documents that pass the filters, and has a scale of its own. */
  isWhole: boolean;
  total: string;
  href: string;
  points: Point[];
}

export function linesOf({ by, periods, series }: Coverage, filters: Filters, asShares: boolean): Line[] {
  const search = (filter: Filters, first?: Period, last = first): string =>
    addressOf("/search", { ...filters, ...filter, from: first?.from, to: last?.to });
  const line = (
    name: string,
    filter: Filters,
    counts: (number | null)[],
    shares?: (number | null)[],
  ): Omit<Line, "total" | "isWhole"> => ({
    name,
    href: search(filter, periods[0], periods.at(-1)),
    points: periods.map((period, at) => {
      const [documents = null, share = null] = [counts[at], shares?.[at]];
      const isShare = asShares && shares !== undefined;
      const value = isShare ? share : documents;
      const facts = [
        documents !== null && count(documents, "document"),
        share !== null && shareText(share),
        remarkOn(period),
      ];
      return {
        period,
        value,
        text: value === null ? "–" : isShare ? shareText(value) : number(value),
        description: `${name}, ${periodText(period.from, period.to)}: ${facts.filter(Boolean).join(", ")}`,
        href: search(filter, period),
      };
    }),
  });
  const wholes = periods.map(({ documents, hasData }) => (hasData ? documents : null));
  const all = count(
    periods.reduce((sum, { documents }) => sum + documents, 0),
    "document",
  );
  return [
    { ...line("All", {}, wholes), isWhole: true, total: all },
    ...series.map(({ name, total, share, counts, shares }) => ({
      ...line(name, { [by]: name }, counts, shares),
      isWhole: false,
      total: `${number(total)} · ${shareText(share)}`,
    })),
  ];
}

export function remarkOn({ retention, hasData, isPartial }: Period): string | undefined {
  if (retention) return retention === "emptied" ? "removed by retention" : "thinned by retention";
  if (!hasData) return "no data";
  return isPartial ? "partial" : undefined;
}

function shareText(share: number): string {
  return SHARE.format(share);
}
