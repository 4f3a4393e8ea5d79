import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useRef, useState } from "react";
import { Link } from "wouter";
import { dayText } from "../../ui/time.js";
import type { Line, Point } from "./coverage.js";

const TICKS = 4;

/**
 * A row of bars for each series, since a document may count for several and a stack would count it twice. The bars are
 * links, and one stop for Tab: the arrow keys move among them.
 */
export function CoverageChart({ lines, scalesEachRow }: { lines: Line[]; scalesEachRow: boolean }): ReactNode {
  const chart = useRef<HTMLDivElement>(null);
  const periods = lines[0]?.points.map(({ period }) => period) ?? [];
  const [place, setPlace] = useState({ row: 0, column: periods.length - 1 });
  const [told, tell] = useState<string | null>(null);
  const [row, column] = [Math.min(place.row, lines.length - 1), Math.min(place.column, periods.length - 1)];
  const tallest = lines.map(({ points }) => Math.max(...points.map(({ value }) => value ?? 0)));
  const sharedScale = Math.max(0, ...tallest.slice(1));
  const peakOf = (at: number): string => lines[at]?.points.find(({ value }) => value === tallest[at])?.text ?? "0";
  const move = (event: KeyboardEvent): void => {
    const [toRow, toColumn] =
      {
        ArrowLeft: [row, column - 1],
        ArrowRight: [row, column + 1],
        ArrowUp: [row - 1, column],
        ArrowDown: [row + 1, column],
        Home: [row, 0],
        End: [row, periods.length - 1],
      }[event.key] ?? [];
    if (toRow === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    chart.current?.querySelector<HTMLElement>(`[data-place="${toRow} ${toColumn}"]`)?.focus();
  };
  const read = ({ currentTarget }: SyntheticEvent): void => tell(currentTarget.getAttribute("aria-label"));
  const ticks = new Set(Array.from({ length: TICKS }, (_, at) => Math.floor((at * periods.length) / TICKS)));
  return (
    <>
      <p className="readout" aria-hidden="true" data-told={told !== null}>
        {told ?? "Each bar opens its documents. The arrow keys move among the bars."}
      </p>
      <div className="coverage-chart" ref={chart}>
        {lines.map(({ name, isWhole, total, href, points }, at) => (
          <div key={href} data-whole={isWhole}>
            <div className="series">
              <Link href={href} dir="auto">
                {name}
              </Link>
              <span>{total}</span>
              {scalesEachRow && <span>up to {peakOf(at)}</span>}
            </div>
            <ol aria-label={name}>
              {points.map((point, index) => (
                <li key={point.period.from} data-state={stateOf(point)}>
                  <Link
                    href={point.href}
                    aria-label={point.description}
                    data-place={`${at} ${index}`}
                    tabIndex={at === row && index === column ? 0 : -1}
                    onKeyDown={move}
                    onPointerEnter={read}
                    onFocus={(event) => {
                      setPlace({ row: at, column: index });
                      read(event);
                    }}
                  >
                    {point.value ? (
                      <i
                        style={{
                          height: `${(100 * point.value) / ((isWhole || scalesEachRow ? tallest[at] : sharedScale) ?? 1)}%`,
                        }}
                      />
                    ) : null}
                  </Link>
                </li>
              ))}
            </ol>
          </div>
        ))}
        <div aria-hidden="true">
          <span />
          <div className="axis">
            {Array.from(ticks, (at) => (
              <span key={at} style={{ left: `${(100 * at) / periods.length}%` }}>
                {dayText(periods[at]?.from ?? "")}
              </span>
            ))}
          </div>
        </div>
      </div>
      <ul className="legend coverage-key">
        <li>
          <i data-state="missing" />
          No data
        </li>
        <li>
          <i data-state="partial" />
          Partial, or thinned by retention
        </li>
        {sharedScale > 0 && !scalesEachRow && (
          <li>The rows below “All” share one scale, up to {peakOf(tallest.indexOf(sharedScale, 1))}</li>
        )}
      </ul>
    </>
  );
}

function stateOf({ period: { hasData, isPartial, retention } }: Point): string | undefined {
  if (!hasData) return "missing";
  return isPartial || retention ? "partial" : undefined;
}
