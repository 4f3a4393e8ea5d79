import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, it } from "vitest";
import { testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";

const fixture = (extension) => readFileSync(new URL(`../../fixtures/store-format-1.${extension}`, import.meta.url));

/** A store of format 1 whose texts are not what today's rules make of its sources. */
async function upgraded() {
  const data = scratchFolder();
  writeFileSync(join(data, "store.mdb"), brotliDecompressSync(fixture("mdb.br")));
  const monitor = await testMonitor(JSON.parse(fixture("json")).config, data);
  const { database, documents, journal } = monitor.tables;
  const pages = [...documents.all()].filter(
    ({ revision }) => journal.get(revision).mediaType === "text/html" && !journal.get(revision).standIn,
  );
  database.write((tx) => {
    for (const page of pages) {
      const { revision, fingerprints } = page;
      const stale = { ...page, fingerprints: { ...fingerprints, content: "of an older extractor" } };
      database.table("documents").put(tx, page.id, stale);
      database.longValues("texts").put(tx, revision, `Skip to content\n\n${documents.textOf(revision)}`);
      journal.append(tx, { ...journal.get(revision), title: `${journal.get(revision).title} | The Site` });
    }
    journal.append(tx, [...journal.all()].at(-1));
  });
  const seen = monitor.logged().length;
  return {
    monitor,
    rows: pages.map(({ url, revision }) => ({ url, html: documents.sourceOf(revision) })),
    news: () =>
      monitor
        .logged()
        .slice(seen)
        .filter(({ type }) => type.startsWith("document.")),
  };
}

it("a page whose source is the same gives no event after an upgrade", async () => {
  const { monitor, rows, news } = await upgraded();
  expect(await monitor.ingestRows(rows)).toMatchObject({ revised: 0, unchanged: rows.length });
  expect([rows.length > 0, news()]).toEqual([true, []]);
});

it("nor does one whose source differs only in what nobody sees", async () => {
  const { monitor, rows, news } = await upgraded();
  const served = rows.map(({ url, html }) => ({ url, html: `${html}<!-- served by b -->` }));
  expect(await monitor.ingestRows(served)).toMatchObject({ revised: rows.length });
  expect(news()).toEqual([]);
});

it("an edit that comes with the upgrade shows only itself", async () => {
  const { monitor, rows, news } = await upgraded();
  const prices = rows.find(({ url }) => url.endsWith("/prices"));
  await monitor.ingestRows([{ ...prices, html: prices.html.replace(/\d+ euros/, "7 euros") }]);
  expect(news()).toMatchObject([
    { type: "document.changed", data: { changes: 1, excerpt: expect.stringContaining("{+7+} euros") } },
  ]);
});

it("a page that comes back under a new address, and names its old one, is the same document", async () => {
  const { monitor, rows, news } = await upgraded();
  const { url, html } = rows.find(({ url }) => url.endsWith("/prices"));
  const { database, documents } = monitor.tables;
  // As if an older extractor had found another text.
  const twins = database.table("twins");
  database.write((tx) => {
    for (const key of [...twins.keys()]) twins.remove(tx, key);
  });
  const claiming = `<link rel="canonical" href="${url}">${html}`;
  expect(documents.twinsOf(documents.find(url).fingerprints.body, url)).toEqual([]);
  expect(await monitor.ingestRows([{ url: `${url}/print`, html: claiming }])).toMatchObject({ added: 0 });
  expect(news()).toEqual([]);
  const other = claiming.replace(/\d+ euros/, "7 euros");
  expect(await monitor.ingestRows([{ url: `${url}/2`, html: other }])).toMatchObject({ added: 1 });
});
