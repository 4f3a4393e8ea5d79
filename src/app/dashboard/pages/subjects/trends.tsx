import type { ReactNode } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { api, ask } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { addressOf } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, number } from "../../ui/format.js";
import { Card } from "../../ui/page.js";
import { Loaded } from "../../ui/states.js";
import { Time } from "../../ui/time.js";
import { type Label, useDecision } from "./labels.js";

type Line = [name: string, href: string | undefined, note: ReactNode];

export function Trends({ blocked }: { blocked: string[] }): ReactNode {
  const changes = useLive(["label changes"], () => ask(api.labels.changes.$get()));
  const decision = useDecision();
  const canChange = useCanChange();
  const moving = ({ label, recent, documents }: Label): Line => [
    label,
    addressOf("/subjects", { label }),
    `${number(recent)} recent of ${number(documents)}`,
  ];
  return (
    <Loaded query={changes}>
      {({ added, rising, fading, retired, trending }) => (
        <div className="columns">
          <Lines
            title="New"
            table="added"
            none="Nothing was learned in the last week."
            lines={added.map(({ label, since }) => [
              label,
              addressOf("/subjects", { label }),
              <Time key={label} at={since} />,
            ])}
          />
          <Lines title="Rising" table="rising" none="No subject is growing fast." lines={rising.map(moving)} />
          <Lines title="Fading" table="fading" none="No subject is dying down." lines={fading.map(moving)} />
          <Lines
            title="Trending terms"
            table="trending"
            none="No term has burst lately."
            lines={trending.map(({ term, time, documents }) => [
              term,
              addressOf("/search", { q: `"${term}"` }),
              <>
                {count(documents, "document")}, <Time at={time} />
              </>,
            ])}
          />
          <Lines
            title="Retired"
            table="retired"
            none="No subject has been retired."
            lines={retired.map(({ label, time }) => [
              label,
              addressOf("/subjects", { show: "retired", label }),
              <Time key={label} at={time} />,
            ])}
          />
          <Lines
            title="Blocked"
            table="blocked"
            none="A subject that you block is never learned again."
            lines={blocked.map((label) => [
              label,
              undefined,
              canChange && (
                <Button
                  key={label}
                  aria-label={`Unblock ${label}`}
                  onClick={() => decision.mutate({ action: "unblock", label })}
                >
                  Unblock
                </Button>
              ),
            ])}
          />
        </div>
      )}
    </Loaded>
  );
}

function Lines({
  title,
  table,
  none,
  lines,
}: {
  title: string;
  table: string;
  none: string;
  lines: Line[];
}): ReactNode {
  // A term may have burst, or a label have retired, more than once. The latest time comes first.
  const latest = lines.filter(([name], index) => lines.findIndex(([other]) => other === name) === index);
  const url = table === "blocked" ? api.labels.$url({ query: {} }) : api.labels.changes.$url();
  return (
    <Card
      title={title}
      none={latest.length === 0 && none}
      actions={latest.length > 0 && <CsvLink of={title} url={url} table={table} />}
    >
      <ul className="trend-lines">
        {latest.map(([name, href, note]) => (
          <li key={name}>
            {href ? (
              <Link href={href} dir="auto">
                {name}
              </Link>
            ) : (
              <bdi>{name}</bdi>
            )}
            <span>{note}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
