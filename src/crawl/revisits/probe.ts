import { digest } from "../../core/hash.js";
import { type Doubt, reachOf } from "../../stages/edits/doubt.js";
import type { RevisitTable } from "../../stages/edits/revisit-table.js";
import type { Crawl } from "../crawl.js";
import { contentOf, type Job } from "../job.js";

/**
 * Asks the site of a page in doubt for an address that it cannot have. If that brings the same, the site is down or hides
 * a "not found". If it brings something else, the site works.
 * Nothing of it is stored, and the page's second look follows at once.
 */
export function probe(crawl: Crawl, revisits: RevisitTable, url: string): Omit<Job, "key"> {
  const address = new URL(`/no-such-page-${digest(url).slice(0, 8)}`, url).href;
  return {
    kind: "poll",
    url,
    fetch: (signal) => crawl.fetch({ url: address }, signal),
    taskOf: (answer) => (answer.kind === "fetched" ? { content: contentOf(answer), isCrawled: false } : undefined),
    record(tx, answer, analysis): [] {
      const [page, time] = [revisits.get(url), crawl.clock()];
      if (!page?.doubt) return [];
      const isNotFound = answer.kind === "refused" && (answer.status === 404 || answer.status === 410);
      const shown = analysis?.kind === "document" ? reachOf(page.doubt, { ...analysis, url, time }) : undefined;
      const doubt: Doubt = { ...page.doubt, needsProbe: false, reach: isNotFound ? "address" : shown };
      revisits.put(tx, { ...page, doubt, dueAt: time });
      return [];
    },
    postpone(tx, dueAt): void {
      const page = revisits.get(url);
      if (page) revisits.put(tx, { ...page, dueAt });
    },
  };
}
