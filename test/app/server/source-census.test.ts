import { expect, it, onTestFinished, vi } from "vitest";
import { censusOf } from "../../../src/app/queries/source-census.js";
import { EntryLedger } from "../../../src/crawl/sources/entry-ledger.js";
import { SourceTable } from "../../../src/crawl/sources/source-table.js";
import { scratchDatabase } from "../../support/scratch.js";

function storeOf(count) {
  const database = scratchDatabase();
  const tables = { corpus: { database }, sources: new SourceTable(database), ledger: new EntryLedger(database) };
  const put = (tx, number, isFailing) => {
    const url = `https://example.org/feed/${number}`;
    tables.sources.put(tx, { url, interval: 1000, dueAt: Date.now(), lastSuccess: 1000 + number, isFailing });
  };
  database.write((tx) => {
    for (let number = 0; number < count; number++) put(tx, number, false);
  });
  return { tables, fail: (number) => database.write((tx) => put(tx, number, true)) };
}

it("counts a few sources anew each time, and puts those in trouble first", async () => {
  const { tables, fail } = storeOf(5);
  expect(await censusOf(tables)).toMatchObject({ byState: { ok: 5 }, lastSuccess: 1004 });
  fail(3);
  const { sources, byState } = await censusOf(tables);
  expect([sources[0].url, byState]).toEqual(["https://example.org/feed/3", { failing: 1, ok: 4 }]);
});

it("keeps a count of many sources, but for half a minute at most", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { tables, fail } = storeOf(450);
  await censusOf(tables);
  fail(3);
  expect((await censusOf(tables)).byState).toEqual({ ok: 450 });
  await new Promise(setImmediate);
  vi.advanceTimersByTime(30_000);
  expect((await censusOf(tables)).byState).toEqual({ failing: 1, ok: 449 });
});
