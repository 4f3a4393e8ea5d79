import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../support/cli.js";
import { serve } from "../../support/loopback.js";
import { testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { article, serveSite } from "../../support/site.js";
import { at, merger, newsSite, quake } from "./reports.js";

const [first, second] = [quake(0, "a"), quake(1, "b")];
const mirror = quake(1, "mirror", { date: at(9) });
const ONLINE = ["--delay", 0, "--scope", "site"];

/** The monitor stays open: these commands only read. */
async function stored() {
  const monitor = await testMonitor({ topics: { food: { query: "cheese" } } });
  await monitor.ingestRows([first, merger, second, mirror]);
  return (...args) => runCommand([...args, "--data", monitor.data]);
}

describe("stories", () => {
  test("shows a tie for first as a tie", async () => {
    const monitor = await testMonitor();
    await monitor.ingestRows([first, second].map((row) => ({ ...row, date: "2025-03-04" })));
    const { stdout } = await runCommand(["stories", "--data", monitor.data]);
    expect(stdout).toContain(`tied for first: ${first.url} with b.example`);
  });

  test("lists stories, and shows one by the address of any of its documents", async () => {
    const cli = await stored();
    const [list, ofTopic, one, unknown] = await Promise.all([
      cli("stories", "--min-sources", 2),
      cli("stories", "--topic", "food", "--json"),
      cli("stories", mirror.url, "--json"),
      cli("stories", "99"),
    ]);
    expect(list.stdout).toMatch(/^#1 {2}Earthquake kills 23 in Valdera\n {4}2 sources, 2 reports, 1 copy; latest /);
    expect(list.stdout).not.toContain(merger.title);
    expect(ofTopic.lines()).toMatchObject([{ title: merger.title }]);
    expect(one.lines()).toMatchObject([{ url: first.url }, { url: second.url, copies: [{ url: mirror.url }] }]);
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("neither a story's id nor") });
  });
});

describe("crossref --offline", () => {
  test("answers each address that it can, and says why not the others", async () => {
    const cli = await stored();
    const run = await cli("crossref", "https://new.example/", first.url, merger.url, "--offline", "--json");
    expect(run.lines()).toMatchObject([{ query: first.url, url: second.url, rank: 1, copies: [mirror.url] }]);
    expect(run.stderr).toContain("cannot cross-reference https://new.example/: it is not in the store");
    expect(run.stderr).toContain(`No other source in the store reports ${merger.url}.`);
    expect(run.code).toBe(1);
  });

  test("takes an ingested file by its bare name", async () => {
    const [cwd, monitor] = [scratchFolder(), await testMonitor()];
    writeFileSync(join(cwd, "notes.txt"), second.text);
    await monitor.ingestRows([quake(0, "a", { date: undefined })]);
    await monitor.ingest([join(cwd, "notes.txt")]);
    const { stdout } = await runCommand(["crossref", "notes.txt", "--offline", "--data", monitor.data], { cwd });
    expect(stdout).toMatch(/^0\.\d\d {2}Earthquake kills 23 in Valdera\n +a\.example, seen .*\n +names: .*Valdera/);
  });

  test("words in place of an address are bad usage", async () => {
    expect(await runCommand(["crossref", "port earthquake", "--offline"])).toMatchObject({ code: 2, stdout: "" });
  });
});

describe("crossref", () => {
  test("fetches the item, tells of finds as they come, and ends with the best", async () => {
    const { url } = await newsSite();
    const run = await runCommand(["crossref", `${url}/0`, "--limit", 2, "--json", ...ONLINE]);
    const hits = run.lines();
    expect(hits).toMatchObject(
      [1, 2].map((rank) => ({ rank, query: `${url}/0`, isSameEvent: true, isSameSource: true })),
    );
    expect(hits[0].score).toBeGreaterThanOrEqual(hits[1].score);
    expect(run.stderr).toMatch(/Found: 0\.\d\d {2}http/);
    expect(run.stderr).toContain(`No other source was found to report ${url}/0 (4 pages fetched)`);
    expect(run.code).toBe(0);
  });

  test("--stream prints each result once, and --max-pages ends the crawl", async () => {
    const { url, requests } = await newsSite();
    const run = await runCommand(["crossref", `${url}/0`, "--stream", "--max-pages", 1, "--json", ...ONLINE]);
    const [item, found, ...more] = requests.map(({ path }) => path).filter((path) => path !== "/robots.txt");
    expect([item, more]).toEqual(["/0", []]);
    expect(run.lines()).toMatchObject([{ url: url + found, rank: 1 }]);
  });

  test("says so if the item's host does not answer", async () => {
    const { url } = await serve((request) => request.socket.destroy());
    const run = await runCommand(["crossref", `${url}/story`, ...ONLINE]);
    expect(run).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/cannot cross-reference .*could not be reached/),
    });
  });

  test("says why an item cannot be had", async () => {
    const { url, hits } = await serveSite({
      "/robots.txt": { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /private" },
      "/private": article(first.title, first.text),
      "/empty": "<html><body><img src=a.png></body></html>",
    });
    const run = await runCommand([
      "crossref",
      ...["private", "empty", "missing"].map((path) => `${url}/${path}`),
      ...ONLINE,
    ]);
    expect(run.stderr).toMatch(/\/private: .*robots\.txt.*\n.*\/empty: .*no text.*\n.*\/missing: .*404.*\n.*3 of 3/);
    expect([run.code, run.stdout, hits("/private")]).toEqual([1, "", []]);
  });
});
