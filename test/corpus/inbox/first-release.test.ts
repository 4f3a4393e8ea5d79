import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { Inbox } from "../../../src/corpus/inbox/inbox.js";
import { Database } from "../../../src/store/database.js";
import { scratchFolder } from "../../support/scratch.js";

it("takes over the stories of a store of format 1 once, with their order and what was read", () => {
  const folder = scratchFolder();
  const fixture = readFileSync(new URL("../../fixtures/store-format-1.mdb.br", import.meta.url));
  writeFileSync(join(folder, "store.mdb"), brotliDecompressSync(fixture));
  const database = new Database(folder, "write");
  onTestFinished(() => database.close());
  const readings = database.table("readings");
  const [first] = readings.values();
  database.write((tx) => readings.put(tx, first.story, { ...first, isRead: true }));
  const before = readings.values().toSorted((a, b) => a.isRead - b.isRead || b.time - a.time);
  expect(before[0].isRead).toBe(false);

  const inbox = new Inbox(database);
  const after = inbox
    .page({}, 1000)
    .map(({ id, time, isRead, news }) => ({ story: id, time, isRead, leads: news.leads }));
  expect([after, [...inbox.verify()]]).toEqual([before, []]);
  database.write((tx) => inbox.setRead(tx, first.story, false));
  expect(new Inbox(database).get(first.story).isRead).toBe(false);
});
