import type { FetchRequest, Refused } from "../net/outcome.js";
import type { AnalysisTask, Readable } from "../text/analyse.js";
import { type Answer, contentOf } from "./job.js";
import type { FrontierEntry } from "./target.js";

/** The answer for an entry that `hasNoPage`. It takes no request. */
export const NO_PAGE: Refused = { kind: "refused", reason: "no-page", message: "it has no page of its own" };

/** Entries that differ only by fragment share one page, so each one's summary is all that is its own. */
export function hasNoPage(entry: FrontierEntry): boolean {
  return entry.url.includes("#") && summaryOf(entry) !== undefined;
}

/** What an answer leaves to be read: the page, its feed entry's summary, both or neither. */
export function taskFor(entry: FrontierEntry, answer: Answer): AnalysisTask | undefined {
  const standIn = summaryOf(entry);
  if (answer.kind === "fetched") return { content: contentOf(answer), standIn, isCrawled: true };
  // One quick retry comes first. After that the news should not wait, though the page is still tried for.
  const isTime = answer.kind === "refused" || (answer.kind === "failed" && (entry.attempts >= 1 || answer.retryAt));
  return standIn && isTime ? { standIn, isCrawled: true } : undefined;
}

/** What `taskFor` will ask of a page that arrives, for a worker that fetches and reads it in one go. */
export function taskAhead(entry: FrontierEntry, dictionary: Uint8Array | undefined): FetchRequest["task"] {
  return { standIn: summaryOf(entry), isCrawled: true, dictionary };
}

function summaryOf({ url, origin }: FrontierEntry): Readable | undefined {
  if (origin.kind !== "feed") return undefined;
  const { title, summary = "" } = origin.entry;
  return title || summary ? { raw: { url, type: "text/html", body: summary }, title } : undefined;
}
