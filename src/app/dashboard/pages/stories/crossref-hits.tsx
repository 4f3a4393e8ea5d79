import "./crossref.css";
import type { ReactNode } from "react";
import { api } from "../../api/client.js";
import { useView } from "../../ui/address.js";
import { Meter } from "../../ui/bars.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { DocumentLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge, Card } from "../../ui/page.js";
import { Pager } from "../../ui/pager.js";
import { SaveButton } from "../../ui/save-button.js";
import { Time, When } from "../../ui/time.js";
import type { Hit } from "./crawl.js";

const SHARED_SHOWN = 6;
const TITLES = { "same-event": "The same event", related: "Related" };

export type Kind = keyof typeof TITLES;

/** Without a `total`, these are the best so far of a crawl. */
export function Hits({ kind, items, total }: { kind: Kind; items: Hit[]; total?: number }): ReactNode {
  const { url = "" } = useView().parameters;
  const isEmpty = (total ?? items.length) === 0;
  if (isEmpty && kind === "related") return null;
  return (
    <Card
      title={TITLES[kind]}
      none={isEmpty && "No other report of it was found."}
      actions={
        total ? (
          <>
            <span className="muted">{count(total, "report")}</span>
            <CsvLink of={TITLES[kind]} url={api.crossref.$url({ query: { url, only: kind } })} />
          </>
        ) : undefined
      }
    >
      <ul className="rows">
        {items.map((hit) => (
          <HitRow key={hit.url} hit={hit} />
        ))}
      </ul>
      {total !== undefined && <Pager label={`${TITLES[kind]}: pages`} parameter={kind} total={total} />}
    </Card>
  );
}

function HitRow({ hit }: { hit: Hit }): ReactNode {
  const { url, source, date, isDated, names, terms, copies } = hit;
  return (
    <li className="row">
      <div>
        <h3 className="headline">
          <DocumentLink {...hit} />
        </h3>
        <div className="facts">
          {hit.isCopy && (
            <Badge tone={hit.isOriginal ? "accent" : "warn"}>{hit.isOriginal ? "The original" : "A copy"}</Badge>
          )}
          <OutsideLink url={url}>{source}</OutsideLink>
          {isDated ? <Time at={date} /> : <When what="seen" at={date} />}
          <span>shares {[...names, ...terms].slice(0, SHARED_SHOWN).join(", ")}</span>
        </div>
        {copies.length > 0 && (
          <details className="folded-copies">
            <summary>{count(copies.length, "copy", "copies")}</summary>
            <ul>
              {copies.map((copy) => (
                <li key={copy}>
                  <DocumentLink url={copy} title="" />
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
      <div className="actions">
        <Meter label="Likeness" share={hit.score} />
        <SaveButton isInRow subject={{ url }} />
      </div>
    </li>
  );
}
