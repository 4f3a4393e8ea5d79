import { describe, expect, test } from "vitest";
import { digest } from "../../src/core/hash.js";
import { DocumentStore } from "../../src/corpus/document-store.js";
import { packSource } from "../../src/text/packed-source.js";
import { runCommand } from "../support/cli.js";
import { testMonitor } from "../support/monitor.js";
import { prose } from "../support/news.js";
import { scratchDatabase, scratchFolder } from "../support/scratch.js";
import { problemsIn, row } from "./upkeep/support.js";

function page(design, name) {
  const menu = Array.from({ length: 200 }, (_, at) => `<link rel="preload" href="/${digest(design + at)}">`);
  return `<title>Report ${name}</title>${menu.join("")}<article><p>${prose(name)}</p></article>`;
}

function scratchSources() {
  const database = scratchDatabase();
  const documents = new DocumentStore(database);
  const stored = new Map();
  let last = 0;
  const pack = (site, design = site) => {
    const [url, name] = [`https://${site}.example/${++last}`, `n${last}`];
    const source = page(design, name);
    const packed = packSource(source, { text: prose(name), dictionary: documents.dictionaryFor(url) });
    return { document: { id: last, revision: last, url, aliases: [], fingerprints: {} }, source, packed };
  };
  const put = (tx, one) => {
    documents.putRevision(tx, one.document, one.packed);
    stored.set(one.document.id, one);
  };
  const add = (count, site, design) =>
    database.write((tx) => {
      for (let number = 0; number < count; number++) put(tx, pack(site, design));
    });
  const remove = (from, through) =>
    database.write((tx) => {
      for (let id = from; id <= through; id++) {
        documents.removeRevision(tx, stored.get(id).document, id);
        stored.delete(id);
      }
    });
  const problems = () => [...documents.strayRows((revision) => stored.has(revision))];
  const expectSound = () => {
    const reader = new DocumentStore(database);
    for (const [id, { source }] of stored) expect(reader.sourceOf(id)).toBe(source);
    expect(problems()).toEqual([]);
  };
  const bytesOf = (revision) => database.table("contents.sources").get(revision)[1];
  const dictionaries = database.table("contents.dictionaries");
  return { database, pack, put, add, remove, problems, expectSound, bytesOf, dictionaries };
}

describe("a site's dictionary", () => {
  test("makes its later pages small, also after a redesign, and no other site's", () => {
    const { add, bytesOf, expectSound } = scratchSources();
    add(9, "daily");
    add(56, "daily", "redesigned");
    add(1, "weekly", "daily");
    for (const revision of [1, 10, 66]) expect(bytesOf(revision)).toBeGreaterThan(3000);
    for (const revision of [9, 65]) expect(bytesOf(revision)).toBeLessThan(200);
    expectSound();
  });

  test("outlives its last user, and no longer", () => {
    const { database, add, remove, dictionaries, expectSound } = scratchSources();
    add(10, "daily");
    add(55, "daily", "redesigned");
    remove(1, 63);
    expect(dictionaries.size).toBe(2);
    expectSound();
    remove(64, 64);
    expect(dictionaries.size).toBe(1);
    expectSound();
    remove(65, 65);
    expect(database.allTables().filter(([name, { size }]) => name.startsWith("contents.") && size > 0)).toEqual([]);
  });

  test("comes back with a page that was being packed while retention took it", () => {
    const { database, pack, put, add, remove, dictionaries, expectSound } = scratchSources();
    add(8, "daily");
    const underWay = pack("daily");
    remove(1, 8);
    expect(dictionaries.size).toBe(0);
    database.write((tx) => put(tx, underWay));
    expectSound();
  });

  test.each([
    ["contents.dictionaries", (tx, table) => table.remove(tx, table.lastKey()), /is lost or damaged/],
    ["contents.dictionary-users", (tx, table) => table.put(tx, table.lastKey(), 1), /has 2 users, and counts others/],
    ["contents.origins", (tx, table) => table.remove(tx, 1), /sites count 9 sources, and have 8/],
  ])("is verified, and damage to %s is found", (name, damage, finding) => {
    const { database, add, problems } = scratchSources();
    add(9, "daily");
    database.write((tx) => damage(tx, database.table(name)));
    expect(problems().join("\n")).toMatch(finding);
  });

  test("is used by a run, goes with its site under a retention, and is in a compacted backup", async () => {
    const monitor = await testMonitor({ retention: { maxAge: "20d" } });
    const rowsOf = (site, from, to) =>
      Array.from({ length: to - from }, (_, at) => {
        const { date } = row("", from + at);
        return { url: `https://${site}.example/${from + at}`, date, html: page(site, `n${from + at}`) };
      });
    const weekly = rowsOf("weekly", 20, 45);
    for (const rows of [rowsOf("daily", 0, 10), rowsOf("daily", 10, 20), weekly.slice(0, 10), weekly.slice(10)])
      await monitor.ingestRows(rows);
    expect(monitor.tables.database.table("contents.dictionaries").size).toBe(1);
    expect(monitor.tables.database.table("contents.sources").get(45)[1]).toBeLessThan(200);
    await monitor.close();

    const copy = scratchFolder();
    expect((await runCommand(["backup", copy, "--data", monitor.data])).code).toBe(0);
    expect((await runCommand(["compact", "--data", copy])).code).toBe(0);
    const restored = await testMonitor({}, copy);
    expect(restored.tables.documents.sourceOf(45)).toBe(weekly.at(-1).html);
    expect(problemsIn(restored)).toEqual([]);
  });
});
