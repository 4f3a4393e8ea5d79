import { useEffect, useState } from "react";
import type { CrossrefUpdate } from "../../../server/api/crossref.js";
import { ApiError, accepted, api, type ItemOf } from "../../api/client.js";

export type Hit = ItemOf<typeof api.crossref.$get>;

const HITS_WANTED = 20;

export interface Crawl {
  isRunning: boolean;
  pages: number;
  results?: Hit[];
  error?: Error;
}

/** A crawl for other reports of `url`. It ends when it is stopped, or when the page is left. */
export function useCrawl(url: string, startsAtOnce: boolean): { crawl?: Crawl; start(): void; stop(): void } {
  const [crawl, setCrawl] = useState<Crawl | undefined>(startsAtOnce ? { isRunning: true, pages: 0 } : undefined);
  const isRunning = crawl?.isRunning;
  useEffect(() => {
    if (!isRunning) return;
    const leave = new AbortController();
    const report = (change: Partial<Crawl>): void => {
      if (!leave.signal.aborted) setCrawl((known) => known && { ...known, ...change });
    };
    follow(url, leave.signal, report).then(
      () => report({ isRunning: false }),
      (error) => report({ isRunning: false, error }),
    );
    return () => leave.abort();
  }, [url, isRunning]);
  return {
    crawl,
    start: () => setCrawl({ isRunning: true, pages: 0, results: crawl?.results }),
    stop: () => setCrawl(crawl && { ...crawl, isRunning: false }),
  };
}

async function follow(url: string, signal: AbortSignal, report: (progress: Partial<Crawl>) => void): Promise<void> {
  const { body } = await accepted(api.crossref.$post({ json: { url, limit: HITS_WANTED } }, { init: { signal } }));
  for await (const line of linesOf(body as ReadableStream<BufferSource>)) {
    const update: CrossrefUpdate = JSON.parse(line);
    if (update.state === "done") return;
    if (update.state === "failed") throw new ApiError(400, update.error);
    report({ results: update.results, pages: update.pages });
  }
  throw new ApiError(0, "the monitor stopped before the search was done");
}

async function* linesOf(bytes: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
