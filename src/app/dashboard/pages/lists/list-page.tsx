import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Item } from "../../../../text/lists/item.js";
import { useLive } from "../../api/cache.js";
import { ask, inPath } from "../../api/client.js";
import { editableTopics, useConfig } from "../../api/config.js";
import { usePaged } from "../../api/paged.js";
import { addressOf, useView } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { Badge, Page } from "../../ui/page.js";
import { Empty, Loaded, Pages } from "../../ui/states.js";
import { Aliases } from "./aliases.js";
import { EvidenceList, WithEvidence } from "./evidence.js";
import { typed } from "./item.js";
import { ListDialog } from "./list-dialog.js";
import { type ListItem, type ListPath, MemberRow, route, STATUSES } from "./member-row.js";

const ITEMS_A_PAGE = 50;

export function ListPage(): ReactNode {
  const view = useView();
  const { topic = "", list = "", item, edit } = view.parameters;
  const status = (Object.keys(STATUSES) as ListItem["status"][]).find((one) => one === view.parameters.status);
  const param = inPath({ topic, list });
  const items = usePaged(["items", param, status], (cursor) =>
    ask(route.items.$get({ param, query: { cursor, status, limit: ITEMS_A_PAGE } })),
  );
  const summary = items.first?.list;
  const counts = items.first?.counts;
  const countOf = (wanted?: string): number =>
    Object.entries(counts ?? {}).reduce((sum, [own, size]) => (own === (wanted ?? own) ? sum + size : sum), 0);
  const config = useConfig().data;
  const canEdit = config && summary && editableTopics(config).includes(topic);
  return (
    <Page
      title={list || "List"}
      parent={{ name: "Lists", href: "/lists" }}
      summary={
        summary && (
          <>
            {summary.isPaused && <Badge>Paused</Badge>}
            <span>{topic}</span>
            <span>
              {count(summary.members + summary.seeds.length, "item")} from {count(summary.pages, "page")}
            </span>
          </>
        )
      }
      actions={
        summary && (
          <>
            <select
              aria-label="Status"
              value={status ?? ""}
              onChange={(event) => view.change({ status: event.target.value, item: undefined })}
            >
              <option value="">All items ({countOf()})</option>
              {Object.entries(STATUSES).map(([value, [name]]) => (
                <option key={value} value={value}>
                  {name} ({countOf(value)})
                </option>
              ))}
            </select>
            {canEdit && (
              <Link className="button" href={view.with({ edit: 1 })}>
                Edit
              </Link>
            )}
            <Link className="button" href={addressOf("/coverage", { by: "member", list: `${topic}/${list}` })}>
              Share of voice
            </Link>
            <CsvLink url={route.csv.$url({ param, query: { status } })} />
          </>
        )
      }
    >
      <Pages query={items} empty={<Empty icon="lists" title="No item has this status" />}>
        {(all) => {
          const chosen = item ?? typed((all.find((one) => one.status !== "seed") ?? all[0])?.item ?? "");
          // An address may name an item that is further down than has been loaded.
          const member = all.find((one) => typed(one.item) === chosen);
          const chosenItem = member?.item ?? chosen;
          return (
            <WithEvidence
              item={chosenItem}
              csv={route.evidence.$url({ param, query: { item: typed(chosenItem) } })}
              evidence={
                <>
                  {member && <Aliases param={param} member={member} />}
                  <ItemEvidence param={param} item={chosenItem} aliases={member?.aliases} />
                </>
              }
            >
              <ul className="rows card" aria-label="Items">
                {all.map((one) => (
                  <MemberRow key={typed(one.item)} param={param} member={one} isChosen={one.item === chosenItem} />
                ))}
              </ul>
              {items.hasMore && (
                <p className="muted items-shown">
                  The first {all.length} of {count(countOf(status), "item")}
                </p>
              )}
            </WithEvidence>
          );
        }}
      </Pages>
      {config?.path && summary && edit && (
        <ListDialog
          config={config}
          id={{ topic, list }}
          seeds={summary.seeds.map(typed)}
          onClose={() => view.replace({ edit: undefined })}
        />
      )}
    </Page>
  );
}

function ItemEvidence({ param, item, aliases }: { param: ListPath; item: Item; aliases?: string[] }): ReactNode {
  const evidence = useLive(["evidence", param, item], () =>
    ask(route.evidence.$get({ param, query: { item: typed(item) } })),
  );
  return (
    <Loaded query={evidence}>{({ items }) => <EvidenceList item={item} aliases={aliases} pages={items} />}</Loaded>
  );
}
