import type { Command } from "commander";
import { requireAddress, typedAddress } from "../../../core/settings/address.js";
import { plural } from "../../../core/text.js";
import { amountText } from "../../../text/conditions/amount-text.js";
import { type FigureHistory, figureHistories, figuresAsCsv, figuresNamed } from "../../queries/figures.js";
import { localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { oneLine, table } from "../output.js";
import { realAddress } from "../real-address.js";

const BARS = "▁▂▃▄▅▆▇█";
const MAX_BARS = 60;

export function addFigures(program: Command): void {
  program
    .command("figures")
    .description("show how the prices and other figures of a page have moved")
    .argument("<url>")
    .argument("[figure...]", "words of a figure's label, to see each of its amounts")
    .action(figures);
}

async function figures(typed: string, words: string[], _: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { output } = invocation;
  const address = await realAddress(invocation, typed);
  // An ingested row or file may have an address that is not on the web.
  const url = typedAddress(address) ?? URL.parse(address)?.href ?? requireAddress(address);
  await reading(invocation, async (views) => {
    const histories = figuresNamed(figureHistories(views, url), words.join(" ") || undefined);
    if (output.csv) return output.write(figuresAsCsv(histories, output.csv));
    for (const history of histories) await output.result(history, () => describeHistory(history, words.length > 0));
    if (histories.length === 0) output.note("What is watched of this page has no figures.");
  });
}

function describeHistory(
  { label, currency, amount, low, high, moves, points }: FigureHistory,
  inFull: boolean,
): string {
  const shown = (value: number | null, unit = currency): string =>
    value === null ? "not on the page" : amountText({ amount: value, currency: unit });
  const barOf = (value: number | null): string | undefined =>
    value === null ? " " : BARS[Math.round(((BARS.length - 1) * (value - low)) / (high - low))];
  const chart = points.slice(-MAX_BARS).map((point) => barOf(point.amount));
  return [
    `${oneLine(label)}: ${shown(amount)}`,
    ...(high > low
      ? [`    ${chart.join("")}  ${plural(moves, "move")}, between ${shown(low)} and ${shown(high)}`]
      : []),
    ...(inFull
      ? [
          table(
            points.map((point) => [localTime(point.time), shown(point.amount, point.currency)]),
            "    ",
          ),
        ]
      : []),
  ].join("\n");
}
