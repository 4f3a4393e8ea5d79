import { expect, it } from "vitest";
import { requestRetry } from "../../../src/crawl/sources/retry-requests.js";
import { sourceId } from "../../../src/crawl/sources/source-table.js";
import { watching } from "../../support/monitor.js";
import { prose, serveOutlet, topicOn } from "../../support/news.js";
import { article, rss } from "../../support/site.js";

it("reports no edit as walls give way to the article, and then reports the article's own", async () => {
  const title = "Solid-state battery plant opens";
  const outlet = await serveOutlet();
  const url = outlet.publish("a", article(title, "Bitte aktivieren Sie JavaScript, um diese Seite zu nutzen."), {
    title,
  });
  const monitor = await watching({ ...topicOn(outlet.feed), edits: { followFor: "1h" } });
  const text = () => monitor.documents()[0]?.text;
  const serve = async (...paragraphs) => {
    outlet.pages["/a"] = article(title, paragraphs);
    requestRetry(monitor.views.corpus.database, [sourceId(outlet.feed)]);
    await expect.poll(text).toContain(paragraphs.at(-1));
  };
  await expect.poll(text).toContain("JavaScript");
  await serve("Einen Augenblick bitte, die Seite wird geladen.");
  await serve(`${title} today.`, prose("a"));
  await serve(`${title} today.`, prose("a"), "Correction: it makes cells for boats, and not for cars.");
  await expect
    .poll(() => monitor.logged("document.changed"))
    .toMatchObject([{ subject: url, data: { excerpt: expect.stringContaining("Correction") } }]);
});

it("reports no edit when a lone wall, which passed for the page, gives way to the article", async () => {
  const title = "Solid-state battery plant opens";
  const outlet = await serveOutlet();
  const pages = [article(title, "Zanim przejdziesz dalej, prosimy o zgodę na przetwarzanie danych. ".repeat(5))];
  outlet.publish("a", () => pages.pop() ?? article(title, ["one", "two", "three"].map(prose)), { title, summary: "" });
  const monitor = await watching({ ...topicOn(outlet.feed), edits: { followFor: "1h" } });
  await expect.poll(() => monitor.documents()[0]?.text).toContain(prose("two"));
  await expect.poll(() => monitor.tables.journal.positionOf("edits")).toBe(2);
  expect([monitor.tables.journal.get(1).standIn, monitor.logged("document.changed")]).toEqual([false, []]);
});

it("reports the update of a notice that has no page but its feed", async () => {
  const outlet = await serveOutlet();
  const listing = (...texts) => ({
    headers: { "content-type": "application/rss+xml" },
    body: rss(
      texts.map((summary, n) => ({ link: `${outlet.url}/status#n${n}`, title: `Incident ${"AB"[n]}`, summary })),
    ),
  });
  const path = new URL(outlet.feed).pathname;
  outlet.pages[path] = listing("Payments with a solid-state battery are failing.", "Search is slow for some users.");
  const monitor = await watching(topicOn(outlet.feed));
  await expect.poll(() => monitor.documents().length).toBeGreaterThan(0);
  outlet.pages[path] = listing(
    "Payments with a solid-state battery are working again.",
    "Search is slow for some users.",
  );
  await expect
    .poll(() => monitor.logged("document.changed"))
    .toMatchObject([{ data: { excerpt: expect.stringContaining("{+working again+}") } }]);
});
