import { describe, expect, it } from "vitest";
import { searchPage } from "../../../src/app/queries/search.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, report, STANDING, withRobusta } from "./rows.js";

async function store() {
  const monitor = await testMonitor();
  const narrow = report("ferry", { day: 24, title: "Robusta", text: "Robusta is in the harbour, and more robusta." });
  await monitor.ingestRows([...daily(STANDING, 0, 24, withRobusta), narrow]);
  const page = (words, options) =>
    searchPage(monitor.tables, monitor.settings, words, { counts: true, timeZone: "UTC", ...options });
  return { monitor, narrow, page };
}

describe("search with filters", () => {
  it("keeps to a label and its narrower ones, and lists them newest first without words", async () => {
    const { narrow, page } = await store();
    expect((await page("harbour", { label: "Coffee" })).hits.map(({ url }) => url)).toEqual([narrow.url]);
    const all = await page("", { label: "coffee", limit: 3 });
    expect(all).toMatchObject({ total: 25, isTotalExact: true });
    expect(all.hits.map(({ date }) => date.slice(0, 10))).toEqual(["2024-01-25", "2024-01-24", "2024-01-23"]);
    expect(all.facets.labels).toEqual(
      expect.arrayContaining([
        { value: "coffee", count: 25 },
        { value: "robusta", count: 9 },
      ]),
    );
  });

  it("keeps to a site and to dates, and pages without gaps", async () => {
    const { page } = await store();
    const dated = await page("copper", { from: "3 Jan 2024", to: "2024-01-04" });
    expect(dated.hits.map(({ day }) => day).sort()).toEqual(["2024-01-03", "2024-01-04"]);
    const sited = await page("copper", { source: "https://WWW.site3.example/any" });
    expect(sited.facets.sources).toContainEqual({ value: "site3.example", count: sited.total });
    const pages = await Promise.all([0, 10, 20].map((offset) => page("copper", { offset })));
    expect(pages.flatMap(({ hits }) => hits)).toEqual((await page("copper", { limit: 100 })).hits);
    await expect(page("copper", { from: "1/2/2024" })).rejects.toMatchObject({ code: "bad-date" });
    await expect(page("copper", { label: "tea" })).rejects.toMatchObject({ code: "unknown-label" });
  });
});

it("prints the tree, a label and its export from the command line", async () => {
  const { monitor } = await store();
  const run = (...args) => runCommand([...args, "--data", monitor.data]);
  const [tree, label, exported] = await Promise.all([
    run("labels"),
    run("labels", "robusta"),
    run("export", "ontology"),
  ]);
  expect(tree.stdout).toMatch(/^25 {2}coffee.*\n 9 {2}└ robusta/);
  expect(label.stdout).toMatch(/Broader +coffee\n +Any one of +robusta\*/);
  expect(exported.lines().at(-2)).toMatchObject({
    label: "robusta",
    broader: ["coffee"],
    alpha: ["robusta"],
  });
});
