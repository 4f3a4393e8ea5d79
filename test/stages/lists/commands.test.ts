import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../support/cli.js";
import { rowsFile, testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { article, serveSite } from "../../support/site.js";
import { listConfig, listHtml, listRow, OTHERS, SEEDS } from "./support.js";

const itemsOf = ({ lines }) =>
  lines()
    .map(({ item }) => item)
    .sort();

/** A folder with this config, and a function that runs a command in it. */
function project(config = {}) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "crosscurrent.yaml"), JSON.stringify(config));
  return { cwd, run: (...args) => runCommand(args, { cwd }) };
}

test("expand finds seeds that stand only in a menu, and bootstraps to pages without them", async () => {
  const { run } = project();
  const menu = [...SEEDS, ...OTHERS].map((name) => `<option value="${name}"></option>`).join("");
  const html = article("Weather", "It rained all day on the coast.", { after: `<nav><select>${menu}</select></nav>` });
  await run("ingest", rowsFile([{ url: "https://a.example/", html }, listRow(1, [...OTHERS, "Quorvex"])]));
  expect(itemsOf(await run("expand", ...SEEDS, "--iterations", 1, "--json"))).toEqual(OTHERS.toSorted());
  const rows = (await run("expand", ...SEEDS, "--json")).lines();
  expect(rows[OTHERS.length]).toMatchObject({
    item: "Quorvex",
    pages: 1,
    evidence: [{ url: "https://site1.example/makers" }],
  });
});

test("CSV holds no formula and keeps its columns", async () => {
  const file = rowsFile([listRow(0, [...SEEDS, "+Plus", "@Home", "Washington, D.C."])]);
  const { stdout } = await runCommand(["expand", ...SEEDS, "--format", "csv", "--from", file]);
  const [header, ...rows] = stdout.trim().split("\r\n");
  expect(header).toBe('"item","score","confidence","pages","url","wrapper"');
  expect(rows.map((row) => /^"[^"]*"/.exec(row)[0]).sort()).toEqual([`"'+Plus"`, `"'@Home"`, '"Washington, D.C."']);
});

test.each([
  { args: ["Voltara"], code: 2, advice: "add another member" },
  { args: ["--pairs", "Ford=USA", "Kia"], code: 2, advice: "as in Ford=USA" },
  { args: ["Voltara", "Nobody"], code: 1, advice: "try members that are better known" },
])("expand $args says what to try", async ({ args, code, advice }) => {
  const result = await runCommand(["expand", ...args, "--from", rowsFile([listRow(0, [...SEEDS, ...OTHERS])])]);
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(advice) });
});

test("expand fetches what the search provider finds, each page once, unless it is offline", async () => {
  const site = await serveSite({ "/makers": listHtml([...SEEDS, ...OTHERS]) });
  const results = ["/makers", "/gone"].map((path) => ({ url: site.url + path }));
  const search = await serveSite({ "*": JSON.stringify({ results }) });
  const { run } = project({ searchProvider: { searxng: search.url }, fetch: { delay: 0, allowPrivate: true } });
  expect((await run("expand", ...SEEDS, "--offline")).code).toBe(1);
  expect(search.requests).toEqual([]);

  const result = await run("expand", ...SEEDS, "--json");
  expect(itemsOf(result)).toEqual(OTHERS.toSorted());
  expect(result.stderr).toContain("/gone");
  expect(site.hits("/makers")).toHaveLength(1);
  expect(new URL(search.requests[0].path, search.url).searchParams.get("q")).toBe('"Voltara" "Ionhaven"');
});

/** The same, with a store in which the list has grown. */
async function grownProject(topic = {}) {
  const config = listConfig(SEEDS, topic);
  const { cwd, run } = project(config);
  const monitor = await testMonitor(config, join(cwd, "crosscurrent-data"));
  await monitor.ingestRows([listRow(0, [...SEEDS, ...OTHERS])]);
  return { run, monitor };
}

test("lists shows members and their evidence", async () => {
  const { run } = await grownProject();
  expect((await run("lists")).stdout).toMatch(/batteries\/makers[\s\S]*Ampford +confident/);
  expect((await run("lists", "why", "makers", "Ampford")).stdout).toContain("https://site0.example/makers");
});

test("why says when a name has left", async () => {
  const { run, monitor } = await grownProject();
  const pages = monitor.documents().map((_, site) => listRow(site, [...SEEDS, "Cellwright", "Lithora"]));
  await monitor.ingestRows(pages);
  expect((await run("lists", "why", "makers", "Ampford")).stderr).toMatch(/any more\.\nIt left the list at \d{4}-/);
});

test("a verdict takes effect with no writer running", async () => {
  const { run, monitor } = await grownProject();
  await monitor.close();
  await run("lists", "accept", "makers", "Ampford");
  const rows = (await run("lists", "makers", "--all", "--json")).lines();
  expect(rows.find(({ item }) => item === "Ampford").status).toBe("accepted");
});

test("a verdict reaches a running watch", async () => {
  const site = await serveSite({ "/": article("Home", "Nothing yet.") });
  const { run, monitor } = await grownProject({ sources: [site.url] });
  const watch = monitor.watch();
  await run("lists", "reject", "batteries/makers", "Lithora");
  await expect.poll(() => monitor.subjects("list.item-removed")).toEqual(["Lithora"]);
  await monitor.close();
  await watch;
});

test("an unknown list, a rejected seed and a list of one seed are usage errors", async () => {
  const { run } = project(listConfig());
  expect(await run("lists", "cars")).toMatchObject({ code: 2, stderr: expect.stringContaining("batteries/makers") });
  expect(await run("lists", "reject", "makers", "voltara")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is a seed"),
  });
  expect(await project(listConfig(["Voltara"])).run("lists")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("two different seeds"),
  });
});
