import "./coverage.css";
import { useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { Form } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { Card, Page } from "../../ui/page.js";
import { Empty, Loaded, Loading } from "../../ui/states.js";
import { ZONE } from "../../ui/time.js";
import { TopicFilter } from "../../ui/topic-filter.js";
import { FilterChips, type Filters, useFilters } from "../search/filters.js";
import { type Coverage, linesOf } from "./coverage.js";
import { CoverageChart } from "./coverage-chart.js";
import { CoverageTable } from "./coverage-table.js";

type Query = InferRequestType<typeof api.coverage.$get>["query"];

const DIMENSIONS = { topic: "By topic", source: "By source", member: "Share of voice" };
/** The most that the server gives at once. */
const MOST_SERIES = 100;
const SERIES_ADDED = 20;

export function CoveragePage(): ReactNode {
  const view = useView();
  const given = useFilters();
  const by =
    (["topic", "source", "member"] as const).find((one) => one === view.parameters.by) ??
    (given.topic ? "source" : "topic");
  const per = (["day", "month"] as const).find((one) => one === view.parameters.per) ?? "week";
  const lists = usePaged(["lists to count"], (cursor) => ask(api.lists.$get({ query: { cursor, limit: 100 } })));
  const listNames = lists.data?.map(({ topic, list }) => `${topic}/${list}`);
  const names = by === "member" ? view.parameters.names : given.names;
  const list = names ? undefined : by === "member" ? (view.parameters.list ?? listNames?.[0]) : given.list;
  const filters = { ...given, list, names, [by]: undefined };
  const query: Query = { ...filters, by, per, timeZone: ZONE.name };
  const lacksList = by === "member" && !list && !names;
  return (
    <Page
      title="Coverage"
      summary={`Documents over time, in ${ZONE.name}`}
      actions={
        <>
          <nav className="choices" aria-label="Count">
            {Object.entries(DIMENSIONS).map(([value, name]) => (
              <Link
                key={value}
                href={view.with({ by: value, [value]: undefined, limit: undefined })}
                aria-current={value === by}
              >
                {name}
              </Link>
            ))}
          </nav>
          {!lacksList && <CsvLink url={api.coverage.$url({ query })} />}
        </>
      }
    >
      <div className="stack">
        <Scope />
        {by === "member" && <Names />}
        <div className="actions">
          <Choices label="Period" parameter="per" usual="Weeks" others={{ day: "Days", month: "Months" }} />
          {by === "member" && list && (
            <select aria-label="List" value={list} onChange={({ target }) => view.change({ list: target.value })}>
              {Array.from(new Set([...(listNames ?? []), list]), (name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          {by !== "topic" && <TopicFilter />}
          <FilterChips />
        </div>
        {lacksList ? <Loaded query={lists}>{() => <NoList />}</Loaded> : <Counted query={query} filters={filters} />}
      </div>
    </Page>
  );
}

function Scope(): ReactNode {
  const view = useView();
  const { q, from, to } = view.parameters;
  return (
    <Form
      key={`${q} ${from} ${to}`}
      className="actions coverage-scope"
      onSubmit={(entries) => view.change({ q: entries.text("q"), from: entries.text("from"), to: entries.text("to") })}
    >
      <input
        type="search"
        name="q"
        aria-label="Words or a query"
        placeholder="Count only what these words find"
        defaultValue={q}
      />
      <input type="date" name="from" aria-label="First day" defaultValue={from} />
      to
      <input type="date" name="to" aria-label="Last day" defaultValue={to} />
      <Button type="submit">Count</Button>
    </Form>
  );
}

function Names(): ReactNode {
  const view = useView();
  const { names } = view.parameters;
  return (
    <Form
      key={names}
      className="actions coverage-scope"
      onSubmit={(entries) => view.change({ names: entries.text("names") })}
    >
      <input
        type="search"
        name="names"
        aria-label="Names to compare"
        placeholder="Names to compare, with commas between them"
        defaultValue={names}
      />
      <Button type="submit">Compare</Button>
    </Form>
  );
}

function Counted({ query, filters }: { query: Query; filters: Filters }): ReactNode {
  const { limit } = useView().parameters;
  const coverage = useQuery({
    queryKey: ["coverage", query, limit],
    queryFn: ({ signal }) => ask(api.coverage.$get({ query: { ...query, limit } }, { init: { signal } })),
    refetchOnWindowFocus: false,
  });
  if (coverage.isPending) return <Loading />;
  return <Loaded query={coverage}>{(counted) => <Shown coverage={counted} filters={filters} />}</Loaded>;
}

function Shown({ coverage, filters }: { coverage: Coverage; filters: Filters }): ReactNode {
  const view = useView();
  const { by, per, series, more, outside } = coverage;
  const asShares = view.parameters.measure === "shares";
  const isTable = view.parameters.show === "table";
  const lines = linesOf(coverage, filters, asShares);
  const shares = by === "member" ? "Shares are of all the names’ counts." : "Shares are of “All”.";
  return (
    <Card
      title={`${asShares ? "Share" : "Documents"} a ${per}, by ${by === "member" ? "name" : by}`}
      actions={
        <>
          <Choices label="Measure" parameter="measure" usual="Counts" others={{ shares: "Shares" }} />
          {!isTable && <Choices label="Scale" parameter="scale" usual="One scale" others={{ own: "Scale each row" }} />}
          <Choices usual="Chart" others={{ table: "Table" }} />
        </>
      }
    >
      {isTable ? (
        <CoverageTable lines={lines} />
      ) : (
        <CoverageChart lines={lines} scalesEachRow={view.parameters.scale === "own"} />
      )}
      <p className="facts coverage-notes">
        <span>{shares}</span>
        {more > 0 &&
          (series.length < MOST_SERIES ? (
            <Link href={view.with({ limit: Math.min(MOST_SERIES, series.length + SERIES_ADDED) })}>
              Show more: {count(more, `smaller ${by}`)}
            </Link>
          ) : (
            <span>The CSV has {count(more, `smaller ${by}`)} too.</span>
          ))}
        {outside > 0 && <span>Not counted: {count(outside, "document")} of other dates. Choose days to see them.</span>}
      </p>
    </Card>
  );
}

function NoList(): ReactNode {
  return (
    <Empty icon="lists" title="Share of voice compares how often names are reported">
      <p>
        Type some firms, people or products above, or <Link href="/lists">make a list</Link> that grows by itself.
      </p>
    </Empty>
  );
}
