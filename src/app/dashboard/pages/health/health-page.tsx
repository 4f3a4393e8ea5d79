import "./health.css";
import type { ReactNode } from "react";
import { api } from "../../api/client.js";
import { type Status, troubleIn, useStatus } from "../../api/status.js";
import { useView } from "../../ui/address.js";
import { Bars } from "../../ui/bars.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { capitalised, count, number, percent, size, sum } from "../../ui/format.js";
import { Card, Page } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { Deliveries } from "./deliveries.js";
import { SetAside } from "./set-aside.js";
import { Sources } from "./sources.js";
import { type Period, Throughput, useActivity } from "./throughput.js";

export function HealthPage(): ReactNode {
  const span = useView().parameters.span === "week" ? "week" : "hour";
  const status = useStatus();
  const activity = useActivity(span);
  return (
    <Page
      title="Health"
      summary={`Crosscurrent ${status.data?.version}`}
      actions={<Choices label="Period" parameter="span" usual="Last hour" others={{ week: "Last week" }} />}
    >
      <Loaded query={status}>
        {(loaded) => (
          <div className="stack">
            <Figures status={loaded} periods={activity.data} span={span} />
            <SetAside total={loaded.setAside} />
            <Sources counts={loaded.sources} />
            <Deliveries deliveries={loaded.subscriptions} />
            <Card
              title="Throughput"
              actions={<CsvLink of="the throughput" url={api.activity.$url({ query: { span } })} />}
            >
              <Loaded query={activity}>{(periods) => <Throughput periods={periods} span={span} />}</Loaded>
            </Card>
            <div className="columns">
              <Reasons title="Skipped" kind="skipped" totals={loaded.totals} none="No page has been skipped." />
              <Reasons title="Failed" kind="failed" totals={loaded.totals} none="No request has failed." />
              <Reasons
                title="Links not followed"
                kind="links"
                totals={loaded.totals}
                none="No link has been dropped."
              />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ status, periods, span }: { status: Status; periods?: Period[]; span: string }): ReactNode {
  const pages = sum(periods?.map((period) => period.pages) ?? []);
  const relevant = sum(periods?.map((period) => period.relevant) ?? []);
  const trouble = troubleIn(status);
  const lag = sum(status.subscriptions.map((delivery) => delivery.lag));
  const figures: [name: string, value: string, note: string, isBad?: boolean][] = [
    ["Page visits", periods ? number(pages) : "–", `last ${span}, with repeats`],
    ["Harvest rate", pages > 0 ? percent(relevant / pages) : "–", `${number(relevant)} on topic`],
    ["Frontier", number(status.frontier), `to visit; ${number(status.lostPages)} lost`],
    [
      "Sources in trouble",
      number(trouble.sources),
      `of ${number(sum(Object.values(status.sources)))}`,
      trouble.sources > 0,
    ],
    ["Delivery lag", number(lag), "events to send", trouble.deliveries > 0],
    ["Store size", size(status.sizeInBytes), count(status.documents, "document")],
  ];
  return (
    <dl className="figures">
      {figures.map(([name, value, note, isBad]) => (
        <div key={name} className="card" data-bad={isBad}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          <dd>{note}</dd>
        </div>
      ))}
    </dl>
  );
}

interface ReasonsProps {
  title: string;
  kind: "skipped" | "failed" | "links";
  totals: Status["totals"];
  none: string;
}

function Reasons({ title, kind, totals, none }: ReasonsProps): ReactNode {
  const reasons = Object.entries(totals[kind]).map(([code, value]): [string, number] => [
    capitalised(code.replaceAll("-", " ")),
    value,
  ]);
  return (
    <Card
      title={title}
      none={reasons.length === 0 && none}
      actions={reasons.length > 0 && <CsvLink of={title} url={api.reasons.$url({ query: { kind } })} />}
    >
      <Bars counts={reasons} />
    </Card>
  );
}
