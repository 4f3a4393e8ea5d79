import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { rowsFile, testMonitor } from "../support/monitor.js";
import { scratchFolder } from "../support/scratch.js";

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

it("an archive's text of a capture is no edit of that capture, but that of a later one is", async () => {
  const record = (kind, type, day, block) =>
    `WARC/1.1\r\nWARC-Type: ${kind}\r\nWARC-Target-URI: https://port.example/\r\nWARC-Date: 2024-03-0${day}T00:00:00Z\r\n` +
    `Content-Type: ${type}\r\nContent-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`;
  const path = join(scratchFolder(), "port.warc");
  const page = record("resource", "text/html", 1, "<p>It sails.</p>");
  const texts = ["Menu\nIt sails.", "Menu\nIt stays."].map((text, at) =>
    record("conversion", "text/plain", at + 1, text),
  );
  writeFileSync(path, [page, ...texts].join(""));
  expect(await (await testMonitor()).ingest([path])).toMatchObject({ added: 1, unchanged: 1, revised: 1 });
});
