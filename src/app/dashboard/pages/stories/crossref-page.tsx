import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useHistoryState } from "wouter/use-browser-location";
import { type Answer, ApiError, api, ask } from "../../api/client.js";
import { useCanChange } from "../../api/session.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { FormError } from "../../ui/form.js";
import { count } from "../../ui/format.js";
import { useKeptScroll } from "../../ui/kept-scroll.js";
import { DocumentLink } from "../../ui/links.js";
import { Page } from "../../ui/page.js";
import { usePage } from "../../ui/pager.js";
import { Loaded, Loading } from "../../ui/states.js";
import { type Crawl, useCrawl } from "./crawl.js";
import { CrossrefForm } from "./crossref-form.js";
import { Hits, type Kind } from "./crossref-hits.js";

export function CrossrefPage(): ReactNode {
  const { url } = useView().parameters;
  const submittedAt = useHistoryState<{ submittedAt: number } | null>()?.submittedAt;
  return (
    <Page title="Cross-reference" parent={{ name: "Stories", href: "/stories" }}>
      <div className="stack">
        <CrossrefForm key={url} url={url} />
        {url && <Reports key={`${submittedAt} ${url}`} url={url} submittedAt={submittedAt} />}
      </div>
    </Page>
  );
}

/** Only the form's own submission fetches anything: not a link from elsewhere, a reload or the Back button. */
let lastSubmission = Date.now();

function Reports({ url, submittedAt = 0 }: { url: string; submittedAt?: number }): ReactNode {
  const canFetch = useCanChange();
  const { crawl, start, stop } = useCrawl(url, canFetch && submittedAt > lastSubmission);
  useEffect(() => {
    lastSubmission = Math.max(lastSubmission, submittedAt);
  }, [submittedAt]);
  const same = useStored(url, "same-event", !crawl?.isRunning);
  const related = useStored(url, "related", !crawl?.isRunning);
  useKeptScroll([same, related].every(({ data, isPlaceholderData }) => data && !isPlaceholderData));
  const isUnread = same.error instanceof ApiError && same.error.code === "not-stored";
  // What a crawl finds is stored, so the store's ranking takes over once it has been read anew.
  const isFromCrawl = crawl?.isRunning || same.isFetching || !same.data;
  const crawled = isFromCrawl ? crawl?.results : undefined;
  return (
    <>
      <div className="progress">
        <p role="status" data-running={crawl?.isRunning}>
          {same.data && (
            <>
              For <DocumentLink {...same.data.document} />.{" "}
            </>
          )}
          {progressOf(crawl, isUnread)}
        </p>
        {canFetch && (
          <Button onClick={crawl?.isRunning ? stop : start}>{crawl?.isRunning ? "Stop" : "Search the web"}</Button>
        )}
      </div>
      <FormError error={crawl?.error ?? null} />
      {crawl?.isRunning && !crawled?.length ? (
        <Loading />
      ) : crawled ? (
        <>
          <Hits kind="same-event" items={crawled.filter((hit) => hit.isSameEvent)} />
          <Hits kind="related" items={crawled.filter((hit) => !hit.isSameEvent)} />
        </>
      ) : same.data ? (
        <>
          <Hits kind="same-event" {...same.data} />
          <Loaded query={related}>{(page) => <Hits kind="related" {...page} />}</Loaded>
        </>
      ) : (
        !crawl && !isUnread && <Loaded query={same}>{() => null}</Loaded>
      )}
    </>
  );
}

function progressOf(crawl: Crawl | undefined, isUnread: boolean): string {
  if (!crawl) return isUnread ? "This page has not been read yet." : "From the pages that are stored already.";
  return `${crawl.isRunning ? "Searching" : "Search ended"}: ${count(crawl.pages, "page")} fetched.`;
}

function useStored(url: string, only: Kind, enabled: boolean): UseQueryResult<Answer<typeof api.crossref.$get>> {
  const query = { url, only, ...usePage(only) };
  return useQuery({
    queryKey: ["crossref", query],
    queryFn: () => ask(api.crossref.$get({ query })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    enabled,
  });
}
