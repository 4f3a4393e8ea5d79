import { execFileSync } from "node:child_process";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { runCommand, startCli } from "../../support/cli.js";
import { rowsFile } from "../../support/monitor.js";
import { link, offTopic, onTopic, QUERY } from "../../support/news.js";
import { scratchFolder } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";

const row = (n) => ({ url: `urn:doc:${n}`, text: `Report number ${n}.` });

describe("ingest", () => {
  it("reports a bad row with its place on stderr, and takes the rest", async () => {
    const { code, stderr, lines } = await runCommand(["ingest", rowsFile([row(1), { text: "A." }, row(2)]), "--json"]);
    expect(code).toBe(0);
    expect(lines()).toMatchObject([{ added: 2, skipped: 1 }]);
    expect(stderr).toMatch(/rows\.jsonl:2: .*url/);
  });

  it("fails if nothing could be read", async () => {
    const { code, stderr } = await runCommand(["ingest", rowsFile([{ text: "A." }])]);
    expect(code).toBe(1);
    expect(stderr).toContain("nothing could be read");
  });

  it("reads standard input", async () => {
    const { child, done } = startCli(["ingest", "-"]);
    child.stdin.end(JSON.stringify(row(1)));
    expect(await done).toMatchObject({ code: 0, stdout: "1 document added\n" });
  });

  it("stops at SIGINT while its input is still open, keeps what it read, and says so", async () => {
    const cwd = scratchFolder();
    const { child, printed, done } = startCli(["ingest", "-", "--json"], { cwd });
    const rows = [{}, ...Array.from({ length: 150 }, (_, n) => row(n))];
    child.stdin.write(rows.map((one) => `${JSON.stringify(one)}\n`).join(""));
    await expect.poll(() => printed.stderr).toContain("standard input:1");
    child.kill("SIGINT");
    const { code, stderr, lines } = await done;
    expect(code).toBe(1);
    expect(stderr).toContain("stopped early");
    expect((await runCommand(["status", "--json"], { cwd })).lines()).toMatchObject([{ documents: lines()[0].added }]);
  });

  it("stops at SIGINT while a named pipe is still open", async () => {
    const path = join(scratchFolder(), "rows.jsonl");
    execFileSync("mkfifo", [path]);
    const { child, printed, done } = startCli(["ingest", path]);
    const pipe = await open(path, "w");
    onTestFinished(() => pipe.close());
    await pipe.write(
      [{}, ...Array.from({ length: 150 }, (_, n) => row(n))].map((one) => `${JSON.stringify(one)}\n`).join(""),
    );
    await expect.poll(() => printed.stderr).toContain("rows.jsonl:1");
    child.kill("SIGINT");
    expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining("stopped early") });
  });
});

describe("crawl", () => {
  it("prints each page with its relevance, promising ones first, up to --max-pages", async () => {
    const site = await serveSite({
      "/": offTopic("home", { after: `<p>${link("/jobs", "Jobs")}</p><p>${link("/cell")}</p>` }),
      "/jobs": offTopic("jobs"),
      "/cell": onTopic("cell"),
    });
    const { code, lines } = await runCommand(["crawl", QUERY, site.url, "--max-pages", 2, "--delay", 0, "--json"]);
    expect(code).toBe(0);
    expect(lines().map(({ url }) => url)).toEqual([`${site.url}/`, `${site.url}/cell`]);
    expect(lines()[1].relevance).toBeGreaterThan(lines()[0].relevance);
  });

  it("fails, with the cause, if no page could be fetched", async () => {
    const site = await serveSite();
    const { code, stdout, stderr } = await runCommand(["crawl", QUERY, site.url, "--delay", 0]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain("404");
  });
});
