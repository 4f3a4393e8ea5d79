import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { dailyRows, TOPIC, urlOf } from "../../corpus/upkeep/support.js";
import { runCommand } from "../../support/cli.js";
import { scratchFolder } from "../../support/scratch.js";
import { fetchSignedIn } from "../../support/token.js";
import { served } from "./support.js";

it("gives all rows of any list as CSV, under its filters", async () => {
  const { monitor, get, url } = await served(TOPIC);
  await monitor.ingestRows(dailyRows(0, 110));
  const text = async (route) => (await fetchSignedIn(`${url}/api${route}`)).text();
  const lines = async (route) => (await text(route)).split("\r\n").slice(0, -1);

  const { unread } = await get("/inbox");
  expect(unread).toBeGreaterThan(100);
  expect(await lines("/inbox?format=csv&limit=5")).toHaveLength(unread + 1);
  expect(await lines("/inbox?format=csv&kind=page")).toEqual([expect.stringMatching(/"time \(UTC\)","title"/)]);
  for (const route of ["/search?", "/export/documents?", "/coverage?by=source&to=2024-01-05&"]) {
    const [header] = await lines(`${route}format=csv&q=battery`);
    // A column without values is not known to hold times.
    const plain = (line) => line.replaceAll(" (UTC)", "");
    expect((await lines(`${route}format=csv&q=quasar`)).map(plain)).toEqual([plain(header)]);
  }
  expect(await lines("/search?q=battery&format=csv")).toHaveLength(111);
  const period = "from=2024-01-02&to=2024-01-03&timeZone=UTC";
  const [header, row] = await lines(`/search?q=battery&sort=newest&${period}&format=csv&decimal=comma`);
  expect(header).toContain('"url";"title";"score";"date (UTC)";"day"');
  expect(row).toMatch(
    /^"https:\/\/day2.example\/story";"Solid-state battery day2";0,\d+;2024-01-03 00:00:00;2024-01-03;/,
  );
  expect(await lines(`/export/documents?${period}&format=csv`)).toHaveLength(3);
  expect(JSON.parse(await text(`/export/documents?q=battery -day1&${period}`))).toMatchObject({ url: urlOf("day2") });

  expect(await get("/search?format=csv&topic=none")).toMatchObject({ status: 404, field: "topic" });
  expect(await get("/stories?format=csv&minSource=2")).toMatchObject({ status: 400, field: "minSource" });
  expect(await get("/stories?format=xlsx")).toMatchObject({ status: 400, field: "format" });
  expect((await fetch(`${url}/api/stories?format=csv`)).status).toBe(401);
  const { parameters } = (await get("/openapi.json")).paths["/stories"].get;
  expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(["minSources", "format", "decimal"]));
});

it("prints all rows from the command line, and no summary among them", async () => {
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, "rows.jsonl"),
    dailyRows(0, 25)
      .map((row) => JSON.stringify(row))
      .join("\n"),
  );
  const lines = async (...args) => (await runCommand(args, { cwd })).stdout.split("\r\n").slice(0, -1);
  await lines("ingest", "rows.jsonl");
  expect(await lines("search", "battery", "--csv")).toHaveLength(26);
  expect(await lines("search", "quasar", "--csv")).toEqual((await lines("search", "battery", "--csv")).slice(0, 1));
  expect(await lines("search", "battery", "--csv", "--limit", "3")).toHaveLength(4);
  for (const listing of [["stories"], ["stories", urlOf("day3")]]) {
    const { stdout } = await runCommand([...listing, "--json", "--limit", "99"], { cwd });
    expect(await lines(...listing, "--csv")).toHaveLength(stdout.trim().split("\n").length + 1);
  }
  expect(await lines("search", "battery", "--counts", "--csv")).toContain('"sources","day3.example",1');
  expect(await lines("export", "documents", "battery", "-day1", "--to", "2024-01-03", "--csv")).toHaveLength(3);
});
