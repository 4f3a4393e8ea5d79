import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask, type ItemOf } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { duration, fileNameOf, hostOf, number, sentence } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge, Card, type Tone } from "../../ui/page.js";
import { Rows } from "../../ui/states.js";
import { When } from "../../ui/time.js";
import { Action } from "./action.js";
import { UnreadPages } from "./unread-pages.js";

type Source = ItemOf<typeof api.sources.$get>;

const STATES: Record<Source["state"], [name: string, tone: Tone]> = {
  failing: ["Failing", "bad"],
  degraded: ["Pages unread", "bad"],
  overdue: ["Overdue", "warn"],
  retrying: ["Retrying", "warn"],
  empty: ["Empty", "warn"],
  waiting: ["Waiting", "plain"],
  new: ["New", "accent"],
  ok: ["Working", "good"],
  retired: ["Retired", "plain"],
};

export function Sources({ counts }: { counts: Record<string, number> }): ReactNode {
  const wanted = useView().parameters.sources;
  const present = (Object.keys(STATES) as Source["state"][]).filter((one) => counts[one]);
  const state = present.find((one) => one === wanted);
  const sources = usePaged(["sources", state], (cursor) =>
    ask(api.sources.$get({ query: { cursor, state, limit: 10 } })),
  );
  const names = Object.fromEntries(present.map((one) => [one, `${STATES[one][0]} ${number(counts[one] ?? 0)}`]));
  return (
    <Card
      title="Sources"
      actions={
        <>
          {present.length > 1 && <Choices label="State" parameter="sources" usual="All" others={names} />}
          <CsvLink of="the sources" url={api.sources.$url({ query: { state } })} />
        </>
      }
    >
      <Rows
        className="rows"
        query={sources}
        empty={
          <p className="muted">
            Nothing is polled yet. <Link href="/settings">Add a source</Link> to a topic.
          </p>
        }
      >
        {(source) => <SourceRow key={source.url} source={source} />}
      </Rows>
    </Card>
  );
}

function SourceRow({ source }: { source: Source }): ReactNode {
  const { id, url, state, entries, trouble, lastChange, nextPoll } = source;
  const [name, tone] = STATES[state];
  const title = source.title || (url.startsWith("file:") ? fileNameOf(url) : hostOf(url));
  const retry = (): Promise<unknown> => ask(api.sources[":id"].retry.$post({ param: { id } }));
  return (
    <li className="row source-row">
      <div>
        <b dir="auto">{title}</b>
        <div className="facts">
          <OutsideLink url={url} />
          <span>every {duration(source.intervalSeconds)}</span>
          <When what="last news" at={lastChange} />
          <When what="next try" at={source.lastError && nextPoll} />
        </div>
        {source.kind !== "opml" && source.lastSuccess && (
          <div className="facts">
            <span>{number(entries.listed)} listed</span>
            <span>{number(entries.read)} read</span>
            <span>{number(entries.matched)} matched</span>
            {entries.retrying > 0 && <span>{number(entries.retrying)} being tried again</span>}
            {entries.skipped > 0 && <span>{number(entries.skipped)} left out</span>}
            <span className={entries.lost > 0 ? "fault" : undefined}>{number(entries.lost)} lost</span>
          </div>
        )}
        {trouble && (
          <p className="trouble">
            <span className={tone === "bad" ? "fault" : undefined}>{sentence(trouble.cause)}</span>{" "}
            <span className="muted">{trouble.remedy}</span>
          </p>
        )}
        {entries.lost + entries.retrying > 0 && <UnreadPages id={id} total={entries.lost + entries.retrying} />}
      </div>
      <div className="actions">
        <Badge tone={tone}>{name}</Badge>
        <Action run={retry} done={`Trying ${title} now.`} label={`Try now: ${title}`}>
          Try now
        </Action>
      </div>
    </li>
  );
}
