import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask } from "../../api/client.js";
import { editableTopics, useConfig } from "../../api/config.js";
import { usePaged } from "../../api/paged.js";
import { addressOf, useView } from "../../ui/address.js";
import { Choices } from "../../ui/choices.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, shortAddress } from "../../ui/format.js";
import { Icon } from "../../ui/icon.js";
import { Page } from "../../ui/page.js";
import { Empty, Rows } from "../../ui/states.js";
import { When } from "../../ui/time.js";
import { faultsOf } from "./conditions.js";
import { PageState, troubleText, type WatchedPage } from "./page-state.js";
import { WatchDialog } from "./watch-dialog.js";

export function EditsPage(): ReactNode {
  const view = useView();
  const isWatchList = view.parameters.show === "watched";
  const pages = usePaged(["pages", isWatchList], (cursor) =>
    ask((isWatchList ? api.pages : api.edits).$get({ query: { cursor } })),
  );
  const config = useConfig().data;
  const canAdd = config && editableTopics(config).length > 0;
  const empty = (
    <Empty icon="edits" title={isWatchList ? "No page is watched by name" : "No edits yet"}>
      <p>
        Pages that you watch, and articles that match a topic, are read again. Real changes show here; clocks, counters
        and adverts do not.
      </p>
    </Empty>
  );
  return (
    <Page
      title="Edits"
      summary="What changed on pages after they were first read"
      actions={
        <>
          <Choices usual="Edited" others={{ watched: "Watched" }} />
          <CsvLink url={isWatchList ? api.pages.$url({ query: {} }) : api.edits.$url({ query: {} })} />
          {canAdd && (
            <Link className="button" data-look="primary" href={view.with({ show: "watched", add: 1 })}>
              <Icon name="plus" />
              Watch a page
            </Link>
          )}
        </>
      }
    >
      <Rows className="rows card" query={pages} empty={empty}>
        {(page) => <PageRow key={page.url} page={page} />}
      </Rows>
      {config?.path && view.parameters.add && (
        <WatchDialog config={config} onClose={() => view.replace({ add: undefined })} />
      )}
    </Page>
  );
}

function PageRow({ page }: { page: WatchedPage }): ReactNode {
  const { url, title, edits, lastEdit, checkedAt, message } = page;
  return (
    <li className="row">
      <div>
        <h2 className="headline">
          <Link href={addressOf("/edits/page", { url })} dir="auto">
            {title || shortAddress(url)}
          </Link>
        </h2>
        <div className="facts">
          <span>{shortAddress(url)}</span>
          {lastEdit ? (
            <When what={`${count(lastEdit.changes, "line")} changed`} at={lastEdit.time} />
          ) : (
            <When what="checked" at={checkedAt} />
          )}
          {edits > 1 && <span>{count(edits, "edit")} in all</span>}
          {page.unmet > 0 && <span>{count(page.unmet, "edit")} held back by conditions</span>}
        </div>
        {message && <p className="fault">{troubleText(page)}</p>}
        {faultsOf(page).map((fault) => (
          <p key={fault} className="fault">
            {fault}
          </p>
        ))}
      </div>
      <PageState page={page} />
    </li>
  );
}
