import "./figures.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useCallback } from "react";
import { amountText } from "../../../../text/conditions/amount-text.js";
import { type Answer, api, ask } from "../../api/client.js";
import { useView } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Card } from "../../ui/page.js";
import { Failure } from "../../ui/states.js";
import type { WatchedPage } from "./page-state.js";

const FigureChart = lazy(() => import("./figure-chart.js"));

const MAX_LISTED = 100;

/** The history of one of a page's figures. A page with neither a price nor a figure that has moved shows none. */
export function Figures({ url, page }: { url: string; page: WatchedPage }): ReactNode {
  const view = useView();
  const figures = useQuery({
    queryKey: ["figures", url, page.versions],
    queryFn: () => ask(api.figures.$get({ query: { url, limit: MAX_LISTED } })),
    placeholderData: keepPreviousData,
  });
  const { items = [], next } = figures.data ?? {};
  const chosen =
    items.find(({ id }) => id === view.parameters.figure) ?? items.find(({ isPrice, moves }) => isPrice || moves > 0);
  const history = useQuery({
    queryKey: ["figure", url, chosen?.id, page.versions],
    queryFn: () => ask(api.figures.history.$get({ query: { url, figure: chosen?.id ?? "" } })),
    enabled: chosen !== undefined,
    placeholderData: keepPreviousData,
  });
  const failed = [figures, history].find(({ error }) => error);
  if (failed?.error) return <Failure error={failed.error} retry={failed.refetch} />;
  if (!chosen) return null;

  const download = (name: string, figure?: string): ReactNode => (
    <CsvLink url={api.figures.csv.$url({ query: { url, figure } })}>{name}</CsvLink>
  );
  return (
    <Card
      title="History"
      actions={
        <>
          <select
            className="figure-choice"
            aria-label="Figure"
            value={chosen.id}
            onChange={({ target }) => view.replace({ figure: target.value })}
          >
            {items.map(({ id, label, amount }) => (
              <option key={id} value={id}>
                {label}
                {amount === null && " (gone)"}
              </option>
            ))}
            {next && <option disabled>The CSV of all has more</option>}
          </select>
          {download("CSV", chosen.id)}
          {items.length > 1 && download("CSV of all")}
        </>
      }
    >
      {history.data && <History history={history.data} until={page.since ?? page.checkedAt} />}
    </Card>
  );
}

function History({
  history,
  until,
}: {
  history: Answer<typeof api.figures.history.$get>;
  until: string | undefined;
}): ReactNode {
  const { label, currency, amount, low, high, moves, points } = history;
  const format = useCallback((value: number) => amountText({ amount: value, currency }), [currency]);
  const facts = [
    amount === null ? "No longer on the page" : `Now ${format(amount)}`,
    ...(moves > 0
      ? [`lowest ${format(low)}`, `highest ${format(high)}`, count(moves, "move")]
      : ["it has not moved yet"]),
  ];
  return (
    <>
      <div className="facts figure-facts">
        {facts.map((fact) => (
          <span key={fact}>{fact}</span>
        ))}
      </div>
      {points.length > 1 && (
        <div className="chart">
          <Suspense>
            <FigureChart
              description={`${label} over time. ${facts.join(", ")}.`}
              points={points}
              until={until}
              format={format}
            />
          </Suspense>
        </div>
      )}
    </>
  );
}
