import type { ReactNode } from "react";
import { DAY } from "../../../../core/time.js";
import { useStatus } from "../../api/status.js";
import { Chart } from "../../ui/chart.js";
import { count, sum } from "../../ui/format.js";
import { ZONE } from "../../ui/time.js";

const FEWEST_BARS = 14;
const MOST_BARS = 80;
const UNITS = [
  ["day", 1],
  ["week", 7],
  ["month", 30],
  ["quarter", 91],
] as const;

/** Bars run up to `end` or the store's clock, so that a label that has gone quiet shows its silence. */
export function LabelHistory({ days, end }: { days: { day: string; documents: number }[]; end?: string }): ReactNode {
  const clock = useStatus().data?.clock;
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return null;
  const today = Math.floor(ZONE.wallTimeOf(Date.parse(end ?? clock ?? last.day)) / DAY);
  const ageOf = (day: string): number => Math.max(0, today - Date.parse(day) / DAY);
  const [unit, step] = UNITS.find(([, length]) => ageOf(first.day) < MOST_BARS * length) ?? ["year", 365];
  const bars = Math.min(MOST_BARS, Math.max(FEWEST_BARS, Math.floor(ageOf(first.day) / step) + 1));
  const ages = Array.from({ length: bars }, (_, index) => bars - 1 - index);
  const values = ages.map((age) =>
    sum(days.filter(({ day }) => Math.floor(ageOf(day) / step) === age).map(({ documents }) => documents)),
  );
  const total = `${count(sum(values), "document")} in ${count(bars, unit)}`;
  const format = new Intl.DateTimeFormat(undefined, {
    month: "short",
    day: "numeric",
    year: step > 1 ? "numeric" : undefined,
    timeZone: "UTC",
  });
  return (
    <div>
      <h3>Documents a {unit}</h3>
      <Chart
        description={`${total}: at most ${Math.max(...values)} in one, and ${values.at(-1)} in the last`}
        labels={ages.map((age) => format.format((today - (age + 1) * step + 1) * DAY))}
        series={[{ name: "Documents", paint: "accent", values }]}
      />
    </div>
  );
}
