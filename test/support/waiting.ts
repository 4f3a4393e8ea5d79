import { expect } from "vitest";
import { topicsView } from "../../src/stages/topics/view.js";

const LONG_WAIT = 10_000;

/** Waits until every source has been polled, nothing is queued or about to be tried again, and every document has been judged. */
export async function settled(monitor) {
  const { journal, sources, database } = monitor.tables;
  const retries = database.table("frontier-retries");
  const pending = () => ({
    sources: sources.active().filter(({ lastSuccess, failures }) => !lastSuccess && failures === 0).length,
    pages: monitor.status().frontier - [...retries.keys({ start: ["watch", Date.now() + LONG_WAIT] })].length,
    documents: journal.head - journal.positionOf(topicsView.name),
  });
  await expect.poll(pending).toEqual({ sources: 0, pages: 0, documents: 0 });
}

/** Waits until a poll that starts after this call has been committed: the one after it has then begun. */
export async function polledAgain(site, path = "/feed.xml") {
  const before = site.hits(path).length;
  await expect.poll(() => site.hits(path).length).toBeGreaterThanOrEqual(before + 2);
}

/** Waits until all that the source lists now has been read and judged. */
export async function caughtUp(monitor, site, path) {
  await polledAgain(site, path);
  await settled(monitor);
}
