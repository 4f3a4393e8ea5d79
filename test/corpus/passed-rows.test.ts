import { appendFileSync } from "node:fs";
import { expect, it } from "vitest";
import { rowsFile, testMonitor } from "../support/monitor.js";

const rowOf = (state, day) => ({
  url: "https://port.example/ferry",
  text: `The ferry to Skarra is ${state} this week. Ask at the harbour office for more.`,
  date: day && `2024-03-0${day}`,
});
const STATES = ["running", "running", "cancelled", "running", "late"];

it.each([
  ["without dates", STATES.map((state) => rowOf(state))],
  ["with one date", STATES.map((state) => rowOf(state, 1))],
  ["with dates out of order", STATES.map((state, at) => rowOf(state, 9 - at))],
])("a file of versions %s changes nothing when it is ingested again", async (_, rows) => {
  const [monitor, path] = [await testMonitor(), rowsFile(rows)];
  expect(await monitor.ingest([path])).toMatchObject({ added: 1, revised: 3 });
  expect(await monitor.ingest([path])).toMatchObject({ unchanged: rows.length });
});

it("nor does an old file undo a later one, though a new file may bring its text back", async () => {
  const [monitor, old] = [await testMonitor(), rowsFile([rowOf("running")])];
  await monitor.ingest([old, rowsFile([rowOf("late")])]);
  expect(await monitor.ingest([old])).toMatchObject({ unchanged: 1 });
  expect(await monitor.ingestRows([rowOf("running")])).toMatchObject({ revised: 1 });
});

it("dated rows are known in a file that has grown", async () => {
  const [monitor, path] = [await testMonitor(), rowsFile(STATES.map((state, at) => rowOf(state, at + 1)))];
  await monitor.ingest([path]);
  appendFileSync(path, JSON.stringify(rowOf("running", 6)));
  expect(await monitor.ingest([path])).toMatchObject({ unchanged: STATES.length, revised: 1 });
});
