import { Chart, type ChartOptions, LinearScale, LineController, LineElement, PointElement, Tooltip } from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";
import { usePalette } from "../../ui/theme.js";
import { momentText } from "../../ui/time.js";

Chart.register(LineController, LineElement, PointElement, LinearScale, Tooltip);

const DAY = 86_400_000;
/** More dots than this would hide the line. */
const MAX_DOTS = 60;

interface FigureChartProps {
  description: string;
  points: { time: string; amount: number | null }[];
  /** When the page was last seen, up to which the last amount holds. */
  until: string | undefined;
  format(amount: number): string;
}

/** Steps, since an amount holds until the next and takes none of the values between. */
export default function FigureChart({ description, points, until, format }: FigureChartProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();

  useEffect(() => {
    if (!canvas.current) return;
    const { accent, muted: color, line } = palette;
    const start = Date.parse(points[0]?.time ?? "");
    const end = Math.max(Date.parse(points.at(-1)?.time ?? ""), until ? Date.parse(until) : 0, start + 1000);
    // A line ends at the last point before a gap, so each amount is repeated where it stops holding.
    const data = [...points, { time: new Date(end).toISOString(), amount: null }].flatMap(
      ({ time, amount }, index, all) => {
        const x = Date.parse(time);
        return amount === null
          ? [
              { x, y: all[index - 1]?.amount ?? null, isEnd: true },
              { x, y: null, isEnd: true },
            ]
          : [{ x, y: amount, isEnd: false }];
      },
    );
    const style: Intl.DateTimeFormatOptions =
      end - start > 5 * DAY
        ? { dateStyle: "medium" }
        : end - start > DAY / 2
          ? { weekday: "short", hour: "numeric", minute: "2-digit" }
          : { timeStyle: end - start > DAY / 100 ? "short" : "medium" };
    const font = { family: getComputedStyle(document.body).fontFamily };
    const options: ChartOptions<"line"> = {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([item]) => momentText(new Date(item?.parsed.x ?? start).toISOString()),
            label: ({ parsed }) => format(parsed.y ?? 0),
          },
        },
      },
      scales: {
        x: {
          type: "linear",
          min: start,
          max: end,
          grid: { display: false },
          border: { color: line },
          ticks: {
            color,
            font,
            count: 5,
            maxRotation: 0,
            autoSkipPadding: 24,
            align: "inner",
            callback: (time) => new Date(time).toLocaleString(undefined, style),
          },
        },
        y: {
          grace: "10%",
          grid: { color: line, drawTicks: false },
          border: { display: false },
          ticks: { color, font, maxTicksLimit: 5, padding: 8, callback: (amount) => format(Number(amount)) },
        },
      },
    };
    const pointRadius = data.map(({ isEnd }) => (isEnd || points.length > MAX_DOTS ? 0 : 3));
    const dataset = {
      data,
      pointRadius,
      stepped: true,
      clip: false as const,
      borderWidth: 2,
      borderColor: accent,
      backgroundColor: accent,
    };
    const chart = new Chart(canvas.current, { type: "line", data: { datasets: [dataset] }, options });
    return () => chart.destroy();
  }, [points, until, format, palette]);

  return <canvas ref={canvas} role="img" aria-label={description} />;
}
