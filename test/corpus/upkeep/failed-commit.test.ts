import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { testMonitor, watching } from "../../support/monitor.js";
import { serveOutlet, topicOn } from "../../support/news.js";
import { scratchFolder } from "../../support/scratch.js";
import { caughtUp } from "../../support/waiting.js";
import { problemsIn } from "./support.js";

/** What a program does that opens the store while two commits pass: the lock file's number of the last one goes back. */
function setCommitNumberBack({ path, lastCommit }) {
  const script = `const fs = require("node:fs");
    fs.writeSync(fs.openSync(process.argv[1], "r+"), new BigUint64Array([BigInt(process.argv[2])]), 0, 8, 8);`;
  execFileSync(process.execPath, ["-e", script, `${path}-lock`, String(lastCommit - 2)]);
}

/** Has the commit of a new document fail as LMDB would, after all else in it has been done. */
function failInCommit({ activity }, error) {
  const { record } = activity;
  vi.spyOn(activity, "record").mockImplementation((tx, outcomes) => {
    if (outcomes.some(({ kind }) => kind === "added")) throw error;
    record.call(activity, tx, outcomes);
  });
}

test("watch goes on from what is on disk after LMDB has lost track of its file", async () => {
  const outlet = await serveOutlet();
  const monitor = await watching(topicOn(outlet.feed));
  const before = outlet.publish("before");
  await caughtUp(monitor, outlet);
  const { database, counters } = monitor.tables;
  const count = () => database.write((tx) => counters.add(tx, "polls", "test"));
  count();
  setCommitNumberBack(database);
  expect(count).toThrow(/a commit to .* failed \(MDB_BAD_TXN: .*no parent/);

  const after = outlet.publish("after");
  await expect.poll(() => monitor.subjects("document.added")).toEqual([before, after]);
  expect(problemsIn(monitor)).toEqual([]);
});

test.each([
  ["inside LMDB", { code: -30782 }, []],
  ["for lack of room", { code: "ENOSPC" }, ["disk.recovered"]],
])("a commit that fails %s is made again, once", async (_, { code }, events) => {
  const outlet = await serveOutlet();
  const monitor = await watching(topicOn(outlet.feed));
  await caughtUp(monitor, outlet);
  failInCommit(monitor.tables, Object.assign(new Error("refused"), { code }));
  const url = outlet.publish("news");
  await expect.poll(() => monitor.subjects("topic.matched")).toEqual([url]);
  expect(monitor.subjects("document.added")).toEqual([url]);
  expect(monitor.logged().flatMap(({ type }) => (type.startsWith("disk.") ? type : []))).toEqual(events);
  expect(problemsIn(monitor)).toEqual([]);
});

test("a crawl goes on after a commit that fails inside LMDB, and stores each page once", async () => {
  const outlet = await serveOutlet();
  const seeds = ["one", "two"].map((name) => outlet.publish(name));
  const monitor = await testMonitor({ fetch: { delay: "0ms", scope: "site" } });
  failInCommit(monitor.tables, Object.assign(new Error("refused"), { code: -30782 }));
  expect(await monitor.crawl({ query: "battery", seeds, maxPages: 2 })).toMatchObject({ added: 2, failed: 0 });
  expect(monitor.subjects("document.added").sort()).toEqual(seeds.toSorted());
  expect(problemsIn(monitor)).toEqual([]);
});

test.each([
  ["documents", "activity", "record"],
  ["a stage", "journal", "advance"],
])("an ingest from a pipe goes on after a commit of %s fails, and counts each row once", async (_, table, method) => {
  const rows = Array.from({ length: 150 }, (_, row) => ({
    url: `https://news.example/${row % 100}`,
    text: `Report number ${row} on the harvest.`,
  }));
  const monitor = await testMonitor();
  const [owner, original] = [monitor.tables[table], monitor.tables[table][method]];
  vi.spyOn(owner, method).mockImplementation((...input) => {
    if (monitor.tables.journal.head > 110) throw Object.assign(new Error("refused"), { code: -30782 });
    return original.apply(owner, input);
  });
  const reopen = vi.spyOn(monitor.tables.database, "reopen");
  const pipe = join(scratchFolder(), "rows.jsonl");
  execFileSync("mkfifo", [pipe]);
  const [summary] = await Promise.all([
    monitor.ingest([pipe]),
    writeFile(pipe, rows.map((row) => JSON.stringify(row)).join("\n")),
  ]);
  expect(reopen).toHaveBeenCalledOnce();
  expect(summary).toMatchObject({ added: 100, revised: 50, unchanged: 0, failed: 0 });
  expect(monitor.tables.journal.head).toBe(150);
  expect(problemsIn(monitor)).toEqual([]);
});

test("a damaged store still ends the watch", async () => {
  const outlet = await serveOutlet(["news"]);
  const monitor = await testMonitor(topicOn(outlet.feed));
  failInCommit(monitor.tables, Object.assign(new Error("MDB_CORRUPTED"), { code: -30796 }));
  await expect(monitor.watch()).rejects.toMatchObject({ code: "store-damaged" });
});
