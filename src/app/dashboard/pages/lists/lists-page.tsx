import "./lists.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { usePaged } from "../../api/paged.js";
import { addressOf } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Badge, Page } from "../../ui/page.js";
import { Empty, Rows } from "../../ui/states.js";
import { shown } from "./item.js";
import { SeedForm } from "./seed-form.js";

export function ListsPage(): ReactNode {
  const lists = usePaged(["lists"], (cursor) => ask(api.lists.$get({ query: { cursor } })));
  const empty = (
    <Empty icon="lists" title="No living lists yet">
      <p>Find a list above and keep it: it then grows as new pages are read.</p>
    </Empty>
  );
  return (
    <Page
      title="Lists"
      summary="Type two names and get the rest. For pairs, write Ford=USA."
      actions={<CsvLink url={api.lists.$url({ query: {} })} />}
    >
      <div className="stack">
        <SeedForm />
        <div>
          <Rows className="rows card" query={lists} empty={empty}>
            {({ topic, list, seeds, members, pages, isPaused }) => (
              <li key={JSON.stringify([topic, list])} className="row">
                <div>
                  <h2 className="headline">
                    <Link href={addressOf("/lists/items", { topic, list })} dir="auto">
                      {list}
                    </Link>
                  </h2>
                  <div className="facts">
                    <span>{topic}</span>
                    <span>from {seeds.map(shown).join(", ")}</span>
                    <span>{count(pages, "page")}</span>
                  </div>
                </div>
                {isPaused ? (
                  <Badge>Paused</Badge>
                ) : (
                  <Badge tone="accent">{count(members + seeds.length, "item")}</Badge>
                )}
              </li>
            )}
          </Rows>
        </div>
      </div>
    </Page>
  );
}
