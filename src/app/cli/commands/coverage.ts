import { type Command, Option } from "commander";
import { plural } from "../../../core/text.js";
import {
  type Coverage,
  type CoverageOptions,
  type CoveragePeriod,
  coverageOf,
  coverageRows,
  DEFAULT_SERIES,
  DIMENSIONS,
} from "../../queries/coverage/coverage.js";
import { UNITS } from "../../queries/coverage/periods.js";
import { coverageHeadings } from "../../queries/csv-headings.js";
import { invocationOf, reading } from "../invocation.js";
import { positiveInteger } from "../options.js";
import { table } from "../output.js";
import { searchWords, withSearchFilters } from "../search-options.js";

const REMARKS = { thinned: "thinned by retention", emptied: "removed by retention" };

export function addCoverage(program: Command): void {
  withSearchFilters(program.command("coverage"))
    .description("count documents over time, by topic, by source or by the members of a list")
    .argument("[word...]", "words or a query, to count only what they find")
    .addOption(
      new Option(
        "--by <series>",
        "(default: member with --list or --names, source with --topic, or else topic)",
      ).choices(DIMENSIONS),
    )
    .addOption(new Option("--per <period>", "weeks begin on Monday").choices(UNITS).default("week"))
    .option("--shares", "show shares rather than counts; --json and --csv have both")
    .option("--limit <n>", "how many of the largest series", positiveInteger, DEFAULT_SERIES)
    .action(coverage);
}

async function coverage(
  parts: string[],
  options: CoverageOptions & { shares?: boolean },
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const words = await searchWords(invocation, parts);
  const {
    topic,
    list,
    names,
    member,
    by = (list ?? names) && !member ? "member" : topic ? "source" : "topic",
  } = options;
  const counted = await reading(invocation, (views) => coverageOf(views, settings, words, { ...options, by }));
  output.headings = coverageHeadings(counted.by);
  if (output.printsRecords) for (const row of coverageRows(counted)) await output.result(row, String);
  else await output.result(counted, () => describe(counted, options.shares));
  if (counted.more > 0) output.note(`Not shown: ${plural(counted.more, `smaller ${by}`)}. Raise --limit.`);
  if (counted.outside > 0)
    output.note(`Not counted: ${plural(counted.outside, "document")} of other dates. Give --from or --to.`);
}

function describe({ per, timeZone, periods, series }: Coverage, asShares = false): string {
  const shown = (count: number | null | undefined, share: number | null | undefined): string | number =>
    (asShares ? (typeof share === "number" ? `${(share * 100).toFixed(1)}%` : null) : count) ?? "-";
  return table([
    [`${per} (${timeZone})`, ...series.map(({ name }) => name), "documents"],
    ...periods.map((period, at) => [
      per === "month" ? period.from.slice(0, 7) : period.from,
      ...series.map(({ counts, shares }) => shown(counts[at], shares[at])),
      period.hasData ? period.documents : "-",
      remarkOn(period),
    ]),
    [
      "all",
      ...series.map(({ total, share }) => shown(total, share)),
      periods.reduce((sum, { documents }) => sum + documents, 0),
    ],
  ]);
}

function remarkOn({ retention, hasData, isPartial }: CoveragePeriod): string {
  if (retention) return REMARKS[retention];
  return !hasData ? "no data" : isPartial ? "partial" : "";
}
