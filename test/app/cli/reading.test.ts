import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { openMonitor } from "../../../src/index.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { prose, topicOn } from "../../support/news.js";
import { scratchFolder } from "../../support/scratch.js";

const ROWS = [
  { url: "https://lab.example/cell", title: "A solid-state battery", text: `Solid-state batteries. ${prose("cell")}` },
  { url: "https://lab.example/red", title: "In \u001b[31mred", text: "Painters mix \u001b[31m their pigments." },
];

let data: string;
beforeAll(async () => {
  data = mkdtempSync(join(tmpdir(), "crosscurrent-test-"));
  const path = join(data, "rows.jsonl");
  writeFileSync(path, ROWS.map((row) => JSON.stringify(row)).join("\n"));
  const monitor = await openMonitor({ data, config: topicOn() });
  await monitor.ingest([path]);
  await monitor.close();
  return () => rmSync(data, { recursive: true });
});

async function json(...args) {
  const { code, stderr, lines } = await runCommand([...args, "--data", data, "--json"]);
  expect(code, stderr).toBe(0);
  return lines();
}

const text = async (...args) => (await runCommand(["--data", data, ...args])).stdout;

describe("search", () => {
  it("gives ranked hits as JSON Lines, and none for an unknown word", async () => {
    expect(await json("search", "battery", "--limit", 5)).toMatchObject([
      { url: ROWS[0].url, title: ROWS[0].title, score: expect.any(Number) },
    ]);
    expect(await json("search", "xylophone")).toEqual([]);
  });

  it("shows words as they are written, and no terminal commands", async () => {
    const shown = await text("search", "pigment");
    expect(shown).toContain("their pigments");
    expect(shown).not.toContain("\u001b");
  });
});

describe("events", () => {
  it("prints CloudEvents, oldest first", async () => {
    const events = await json("events");
    expect(events.map(({ id }) => id)).toEqual(events.map((_, index) => String(index + 1)));
    expect(events[0]).toMatchObject({ specversion: "1.0", type: "document.added", subject: ROWS[0].url });
  });

  it("starts after an id, and keeps to a type", async () => {
    expect(await json("events", "--after", 1, "--type", "document.added")).toMatchObject([{ subject: ROWS[1].url }]);
    expect(await text("events", "--type", "topic.matched")).toMatch(/topic\.matched {2}A solid-state battery/);
  });
});

it("exports documents as rows that ingest reads back", async () => {
  const rows = await json("export", "documents");
  expect(rows).toMatchObject(ROWS.map(({ url }) => ({ url, aliases: [] })));
  const copy = await testMonitor();
  await copy.ingestRows(rows);
  expect(copy.documents()).toMatchObject(rows.map(({ url, title, text, date }) => ({ url, title, text, date })));
});

it("explains a match, and an address that it never met", async () => {
  expect(await text("explain", ROWS[0].url)).toMatch(
    /Matches +It matches the topic "batteries": it mentions .*Announced/,
  );
  expect(await json("explain", "https://lab.example/else")).toMatchObject([{ known: false }]);
});

it("gives the status", async () => {
  expect(await json("status")).toMatchObject([{ documents: 2, matches: { batteries: 1 } }]);
  expect(await text("status")).toMatch(/Documents +2/);
});

it("says that there is no store, and makes none", async () => {
  const cwd = scratchFolder();
  const { code, stdout, stderr } = await runCommand(["events"], { cwd });
  expect({ code, stdout }).toEqual({ code: 0, stdout: "" });
  expect(stderr).toContain("no store");
  expect(readdirSync(cwd)).toEqual([]);
});
