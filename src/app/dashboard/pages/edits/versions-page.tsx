import "./edits.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask, type ItemOf } from "../../api/client.js";
import { editableTopics, useConfig } from "../../api/config.js";
import { type Paged, usePaged } from "../../api/paged.js";
import { useView } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, shortAddress } from "../../ui/format.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Card, Page } from "../../ui/page.js";
import { Loaded, Rows } from "../../ui/states.js";
import { momentText, When } from "../../ui/time.js";
import { Conditions } from "./conditions.js";
import { Diff } from "./diff.js";
import { Figures } from "./figures.js";
import { PageState, PageTrouble } from "./page-state.js";
import { namedPage, WatchDialog } from "./watch-dialog.js";

type Version = ItemOf<typeof api.versions.$get>;

const KINDS: Record<Version["kind"], string> = {
  baseline: "Starting point",
  edit: "Edited",
  return: "Back to an earlier text",
  held: "Changed, not reported",
  noise: "Noise only",
  blocked: "Blocked",
};

export function VersionsPage(): ReactNode {
  const view = useView();
  const { url = "", edit } = view.parameters;
  const versions = usePaged(["versions", url], (cursor) =>
    ask(api.versions.$get({ query: { url, cursor, limit: 10 } })),
  );
  const config = useConfig().data;
  const canEdit = config && editableTopics(config).length > 0;
  const page = versions.first?.page;
  return (
    <Page
      title={page?.title || shortAddress(url) || "Versions"}
      parent={{ name: "Edits", href: "/edits" }}
      summary={
        page && (
          <>
            <PageState page={page} />
            <OutsideLink url={url} />
            <When what="checked" at={page.checkedAt} />
          </>
        )
      }
      actions={
        canEdit && (
          <Link className="button" href={view.with({ edit: 1 })}>
            {namedPage(config, url) ? "Options" : "Watch this page"}
          </Link>
        )
      }
    >
      <Loaded query={{ ...versions, data: page }}>
        {(shown) => (
          <div className="stack">
            <PageTrouble page={shown} />
            <Conditions page={shown} />
            <Figures url={url} page={shown} />
            <Comparison url={url} versions={versions} />
            {shown.restless.length > 0 && (
              <Card title="Held back, because they change all the time">
                <ul className="folded">
                  {[...new Set(shown.restless)].map((line) => (
                    <li key={line} dir="auto">
                      {line}
                    </li>
                  ))}
                </ul>
              </Card>
            )}
          </div>
        )}
      </Loaded>
      {config?.path && edit && (
        <WatchDialog config={config} url={url} onClose={() => view.replace({ edit: undefined })} />
      )}
    </Page>
  );
}

function Comparison({ url, versions }: { url: string; versions: Paged<Version> }): ReactNode {
  const view = useView();
  const [from, to] = [view.parameters.from, view.parameters.to].map((text) => Number(text) || undefined);
  // Two given versions never change. The default pair follows the page's latest.
  const diff = useQuery({
    queryKey: ["diff", url, from, to ?? `up to ${versions.data?.[0]?.version}`],
    queryFn: () => ask(api.diff.$get({ query: { url, from, to } })),
    placeholderData: keepPreviousData,
  });
  const [older, newer] = [diff.data?.from.version, diff.data?.to.version];
  return (
    <div className="with-aside">
      <Loaded query={diff}>{(loaded) => <Diff key={`${older} ${newer}`} diff={loaded} />}</Loaded>
      <Card title="Versions" actions={<CsvLink of="the versions" url={api.versions.$url({ query: { url } })} />}>
        <Rows className="rows versions" query={versions}>
          {({ version, time, kind, changes }) => (
            <li key={version} data-shown={version === older || version === newer}>
              <Link
                href={view.with({ from: undefined, to: version })}
                aria-current={version === newer}
                data-kind={kind}
              >
                <b>
                  <span className="muted">v{version}</span>{" "}
                  {kind === "edit" ? `${count(changes, "line")} changed` : KINDS[kind]}
                </b>
                <time dateTime={time}>{momentText(time)}</time>
              </Link>
              {newer !== undefined && version < newer && version !== older && (
                <Link
                  className="chip"
                  href={view.with({ from: version, to: newer })}
                  aria-label={`Compare ${version} with ${newer}`}
                >
                  Compare
                </Link>
              )}
            </li>
          )}
        </Rows>
      </Card>
    </div>
  );
}
