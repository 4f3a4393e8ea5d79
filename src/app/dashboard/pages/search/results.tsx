import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { InferRequestType } from "hono/client";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Answer, api, ask, hasStatus, type ItemOf } from "../../api/client.js";
import { addressOf, useView } from "../../ui/address.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count } from "../../ui/format.js";
import { useKeptScroll } from "../../ui/kept-scroll.js";
import { DocumentLink } from "../../ui/links.js";
import { OutsideLink } from "../../ui/outside-link.js";
import { Badge } from "../../ui/page.js";
import { Pager, usePage } from "../../ui/pager.js";
import { SaveButton } from "../../ui/save-button.js";
import { Empty, Failure, Loading } from "../../ui/states.js";
import { Time, ZONE } from "../../ui/time.js";
import { Facets } from "./facets.js";
import { FilterChips, useFilters } from "./filters.js";
import { Reading, Refusal } from "./reading.js";

type Hit = ItemOf<typeof api.search.$get>;
type Found = Answer<typeof api.search.$get>;

const LABELS_SHOWN = 4;

/** What was found stays on show until the next answer has come. */
function useSearch(query: InferRequestType<typeof api.search.$get>["query"]): UseQueryResult<Found> {
  return useQuery({
    queryKey: ["search", query],
    queryFn: ({ signal }) => ask(api.search.$get({ query }, { init: { signal } })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
}

export function Results(): ReactNode {
  const view = useView();
  const filters = useFilters();
  const { q, ...narrowing } = filters;
  const search = { ...filters, timeZone: ZONE.name };
  const sort = view.parameters.sort === "newest" ? "newest" : undefined;
  // Counting goes through all results, so the hits do not wait for it.
  const hits = useSearch({ ...search, sort, ...usePage("page"), counts: "false" });
  const counted = useSearch({ ...search, sort: q ? undefined : "newest", limit: 1 });
  const counts = counted.isPlaceholderData ? undefined : counted.data;
  const found = hits.data;
  useKeptScroll(found !== undefined && !hits.isPlaceholderData);
  const isRefused = hasStatus(hits.error, 400) || hasStatus(hits.error, 404);
  const hasFilter = Object.values(narrowing).some(Boolean);
  return (
    <>
      {found?.reading && <Reading {...found.reading} />}
      {isRefused && <Refusal words={q ?? ""} message={hits.error?.message ?? ""} />}
      <div className="chips">
        <span className="muted total" role="status">
          {counts ? count(counts.total, "result") : found && (counted.error ? "Could not be counted" : "Counting…")}
        </span>
        <FilterChips />
        {found && found.total > 0 && (
          <div className="actions order">
            {q && found.total > 1 && (
              <nav className="choices" aria-label="Order">
                <Link href={view.with({ sort: undefined, page: undefined })} aria-current={!sort}>
                  Best
                </Link>
                <Link href={view.with({ sort: "newest", page: undefined })} aria-current={sort === "newest"}>
                  Newest
                </Link>
              </nav>
            )}
            <Link className="button" href={addressOf("/coverage", filters)}>
              Over time
            </Link>
            <CsvLink url={api.search.$url({ query: { ...search, sort } })} />
          </div>
        )}
      </div>
      {found ? (
        <div className="results">
          {(found.total > 0 || hasFilter) && <Facets counts={counted.data?.facets} isOutdated={!counts} />}
          <div aria-busy={hits.isPlaceholderData}>
            <Hits found={found} hasFilter={hasFilter} />
            <Pager label="Pages of results" parameter="page" total={Math.max(found.total, counts?.total ?? 0)} />
          </div>
        </div>
      ) : hits.error ? (
        !isRefused && <Failure error={hits.error} retry={() => [hits.refetch(), counted.refetch()]} />
      ) : (
        <Loading />
      )}
    </>
  );
}

function Hits({ found: { items, total }, hasFilter }: { found: Found; hasFilter: boolean }): ReactNode {
  if (items.length > 0) {
    return (
      <ul className="rows card" aria-label="Results">
        {items.map((hit) => (
          <HitRow key={hit.url} hit={hit} />
        ))}
      </ul>
    );
  }
  if (total > 0) return <Empty icon="search" title="The results end before this page" />;
  return (
    <Empty icon="search" title="Nothing was found">
      <p>{hasFilter ? "Try it without a filter." : "Try fewer words, or other ones."}</p>
    </Empty>
  );
}

function HitRow({ hit }: { hit: Hit }): ReactNode {
  const { url, source, date, topics, labels, snippet, highlights } = hit;
  return (
    <li className="savable">
      <h2 className="headline">
        <DocumentLink {...hit} />
      </h2>
      <div className="facts">
        <OutsideLink url={url}>{source}</OutsideLink>
        <Time at={date} />
        {topics.map((topic) => (
          <Badge key={topic} tone="accent">
            {topic}
          </Badge>
        ))}
        {labels.length > 0 && <span>{labels.slice(0, LABELS_SHOWN).join(", ")}</span>}
      </div>
      <p className="snippet" dir="auto">
        {highlights.flatMap(({ start, end }, index) => [
          snippet.slice(highlights[index - 1]?.end ?? 0, start),
          <mark key={start}>{snippet.slice(start, end)}</mark>,
        ])}
        {snippet.slice(highlights.at(-1)?.end ?? 0)}
      </p>
      <SaveButton isInRow subject={{ url }} />
    </li>
  );
}
