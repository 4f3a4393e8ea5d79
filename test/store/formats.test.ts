import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { Corpus } from "../../src/corpus/corpus.js";
import { leftToGather } from "../../src/stages/stories/affairs/backfill.js";
import { Database, FORMAT_VERSION } from "../../src/store/database.js";
import { dailyRows, problemsIn } from "../corpus/upkeep/support.js";
import { DISPUTE } from "../stages/stories/matters.js";
import { runCli, runCommand } from "../support/cli.js";
import { rowsFile, testMonitor } from "../support/monitor.js";
import { scratchFolder } from "../support/scratch.js";

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

function storeOf(format) {
  const fixture = (extension) =>
    readFileSync(new URL(`../fixtures/store-format-${format}.${extension}`, import.meta.url));
  const { config, answers } = JSON.parse(fixture("json"));
  const data = scratchFolder();
  writeFileSync(join(data, "store.mdb"), brotliDecompressSync(fixture("mdb.br")));
  writeFileSync(join(data, "crosscurrent.yaml"), JSON.stringify(config));
  return { data, config, answers };
}

// If this fails, a change misreads the stores that users have. Migrate them; make-fixture.mjs is only for a new format.
test.each(FORMATS)("a store of format %i gives the answers that it gave, and takes more", async (format) => {
  const { data, config, answers } = storeOf(format);
  const monitor = await testMonitor(config, data);
  expect(problemsIn(monitor)).toEqual([]);
  for (const { args, lines } of answers) {
    expect(
      (await runCommand([...args, "--json", "--data", data], { cwd: data })).lines(),
      args.join(" "),
    ).toMatchObject(lines);
  }
  const [prices] = config.topics.batteries.pages;
  expect((await monitor.search("module delivery euros"))[0].url).toBe(prices);

  const [known] = monitor.documents();
  const before = monitor.logged().length;
  const summary = await monitor.ingestRows([
    known,
    { ...known, url: "https://mirror.example/copy" },
    { url: prices, html: "<title>Prices</title><p>One battery module costs 80 euros, with delivery included.</p>" },
  ]);
  expect(summary).toMatchObject({ unchanged: 1, added: 1, revised: 1 });
  expect(monitor.documents().at(-1).story).toBe(known.story);
  expect(monitor.logged().slice(before)).toContainEqual(expect.objectContaining({ type: "document.changed" }));
  expect(monitor.status().totals.failed).toEqual({});
  expect(problemsIn(monitor)).toEqual([]);
});

test("a store of format 1 is gone through for affairs, along with the reports that come meanwhile", async () => {
  const { data, config } = storeOf(1);
  const before = new Database(data, "read");
  const { journal } = new Corpus(before, { gamma: 1 }, Date.now);
  expect(leftToGather({ corpus: { database: before, journal } })).toBe(journal.head);
  await before.close();

  const monitor = await testMonitor(config, data);
  await monitor.ingestRows(DISPUTE);
  await monitor.ingest([]);
  expect((await monitor.stories.timeline(DISPUTE[0].url)).stories).toHaveLength(DISPUTE.length);
  expect([leftToGather(monitor.views), problemsIn(monitor)]).toEqual([0, []]);
});

/** All that the store says of its first revisions, and its postings for their terms. It is only read. */
async function contentsOf(data, through) {
  const database = new Database(data, "read");
  const { journal, documents, index } = new Corpus(database, { gamma: 1 }, Date.now);
  const head = journal.head;
  const revisions = journal.between(0, through ?? head).map(({ revision }) => ({
    text: documents.textOf(revision),
    source: documents.sourceOf(revision),
    terms: index.termsOf(revision),
  }));
  const keys = new Set(revisions.flatMap(({ terms }) => terms.map(({ key }) => key)));
  const postings = [...keys].map((key) =>
    [...index.postings(key)].filter(({ revision }) => revision <= (through ?? head)),
  );
  const tables = Object.fromEntries(database.allTables().map(([name, { size }]) => [name, size]));
  await database.close();
  return { head, tables, held: { revisions, postings } };
}

test("a store of format 1 loses nothing when it is killed again and again while its index is converted", async () => {
  const { data, config } = storeOf(1);
  const before = await contentsOf(data);
  expect(Object.keys(before.tables)).toEqual(expect.arrayContaining(["inlinks", "postings.layouts"]));
  // A turn of 256 changes reaches each partition of the index.
  const rows = dailyRows(0, 270);
  const ingest = ["ingest", rowsFile(rows), "--data", data];
  const NODE_OPTIONS = `--import ${new URL("die-in-commit.mjs", import.meta.url)}`;

  for (const revision of [before.head, before.head + 1, before.head + 130]) {
    const { code } = await runCli(ingest, { cwd: data, env: { NODE_OPTIONS, DIE_AT_REVISION: revision } });
    const { head, held } = await contentsOf(data, before.head);
    expect([code, head]).toEqual([null, revision > before.head + 1 ? before.head + 128 : before.head]);
    expect(held).toEqual(before.held);
  }

  const monitor = await testMonitor(config, data);
  expect(problemsIn(monitor)).toEqual([]);
  expect(await monitor.ingestRows(rows)).toMatchObject({ unchanged: 128, added: rows.length - 128 });
  expect(monitor.subjects("document.added").slice(-rows.length)).toEqual(rows.map(({ url }) => url));
  expect(problemsIn(monitor)).toEqual([]);
  await monitor.close();
  const { tables, held } = await contentsOf(data, before.head);
  expect(held).toEqual(before.held);
  expect([tables.inlinks, tables["lifted-pages"], tables["postings.journal"]]).toEqual([undefined, undefined, 0]);
}, 90_000);
