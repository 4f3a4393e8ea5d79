import { expect, test } from "vitest";
import { dailyRows, problemsIn, row, TOPIC } from "../../corpus/upkeep/support.js";
import { testMonitor } from "../../support/monitor.js";

const UTC = { timeZone: "UTC" };
const countsOf = ({ series }) => Object.fromEntries(series.map(({ name, counts }) => [name, counts]));

test("every point equals its search, in any zone and across a change of the clocks", async () => {
  const lists = { makers: ["Veltrane", "Solid Power"] };
  const monitor = await testMonitor({
    topics: { batteries: { ...TOPIC.topics.batteries, lists }, ferries: { query: "ferry" } },
  });
  const says = ["It is by Veltrane.", "It has solid power.", "Veltrane sued Solid Power."];
  await monitor.ingestRows(
    Array.from({ length: 18 }, (_, at) => {
      const one = row(`r${at}`, 88 + (at * 5) / 24);
      return { ...one, url: `https://site${at % 2}.example/${at}`, text: `${one.text} ${says[at % 3]}` };
    }),
  );
  for (const timeZone of ["Europe/Berlin", "America/Los_Angeles", "Asia/Kathmandu"]) {
    for (const [by, per] of [
      ["topic", "day"],
      ["source", "week"],
      ["member", "month"],
      ["member", "day"],
    ]) {
      const { periods, series, outside } = await monitor.coverage("", { by, per, timeZone });
      expect([periods.reduce((sum, { documents }) => sum + documents, 0), outside]).toEqual([18, 0]);
      for (const { name, counts } of series) {
        const found = periods.map(({ from, to }) => monitor.search("", { [by]: name, from, to, timeZone, limit: 99 }));
        expect((await Promise.all(found)).map(({ length }) => length)).toEqual(counts);
      }
    }
  }
  const voices = await monitor.coverage("", { by: "member", per: "week", ...UTC });
  expect(voices.periods.map(({ from, to }) => `${from} ${to}`)).toEqual([
    "2024-03-25 2024-03-31",
    "2024-04-01 2024-04-07",
  ]);
  expect(voices.series).toMatchObject([
    { name: "Veltrane", total: 12, share: 0.666667 },
    { name: "Solid Power", total: 6, share: 0.333333 },
  ]);
  expect(countsOf(await monitor.coverage("sued", { per: "month", ...UTC }))).toEqual({
    batteries: [5, 1],
    ferries: [0, 0],
  });
});

test("cuts periods to the dates asked for, and sets a stray date apart", async () => {
  const monitor = await testMonitor(TOPIC);
  await monitor.ingestRows([row("stray", -9000), ...dailyRows(0, 10)]);
  expect(await monitor.coverage("", UTC)).toMatchObject({ outside: 1, series: [{ counts: [7, 3] }] });
  expect((await monitor.coverage("", { from: "2024-01-06", to: "2024-01-14", ...UTC })).periods).toMatchObject([
    { from: "2024-01-06", to: "2024-01-07", documents: 2, isPartial: true },
    { from: "2024-01-08", to: "2024-01-14", documents: 3, isPartial: true },
  ]);
  expect((await monitor.coverage("", UTC)).periods.map(({ isPartial }) => isPartial)).toEqual([false, true]);
  await expect(monitor.coverage("", { from: "1999", per: "day" })).rejects.toMatchObject({ code: "too-many-periods" });
});

test("tells a period without data from one in which nothing was found", async () => {
  const monitor = await testMonitor(TOPIC);
  await monitor.ingestRows([...dailyRows(0, 7), ...dailyRows(14, 21)]);
  const counted = await monitor.coverage("day3", { from: "2023-12-25", to: "2024-01-28", ...UTC });
  expect(countsOf(counted)).toEqual({ batteries: [null, 1, null, 0, null] });
  expect(counted.periods.map(({ hasData }) => hasData)).toEqual([false, true, false, true, false]);
  await expect(monitor.search("battery", { list: "makers" })).rejects.toMatchObject({ code: "no-member" });
});

test("tells what retention has emptied from a period that never had data", async () => {
  const monitor = await testMonitor({ ...TOPIC, retention: { maxAge: "20d" } });
  await monitor.ingestRows([...dailyRows(0, 7), ...dailyRows(14, 40)]);
  const states = async () =>
    (await monitor.coverage("", { from: "2024-01-01", ...UTC })).periods.map(({ retention }) => retention);
  expect(countsOf(await monitor.coverage("", UTC))).toEqual({ batteries: [null, null, 2, 7, 7, 5] });
  expect((await states()).slice(0, 4)).toEqual(["emptied", undefined, "thinned", undefined]);
  expect(problemsIn(monitor)).toEqual([]);

  // A store that lost documents before their days were recorded.
  const { database } = monitor.tables;
  const days = database.table("removed-days");
  database.write((tx) => [...days.keys()].map((key) => days.remove(tx, key)));
  expect((await states()).slice(0, 4)).toEqual(["emptied", "emptied", "thinned", undefined]);
});
