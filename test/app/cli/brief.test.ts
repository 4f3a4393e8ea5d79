import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../support/cli.js";
import { rowsFile } from "../../support/monitor.js";
import { FERRY, NEWS_WEEK } from "../../support/news-week.js";
import { scratchFolder } from "../../support/scratch.js";

test("brief prints Markdown or a line for each story, and writes the format that a file's name asks for", async () => {
  const cwd = scratchFolder();
  const brief = (...args) => runCommand(["brief", ...args], { cwd });
  await runCommand(["ingest", rowsFile(NEWS_WEEK)], { cwd });

  expect(await brief("--limit", 1)).toMatchObject({
    stdout: expect.stringMatching(/^# News brief\n.*### Fire closes.*Left out: 1 more story\.\n$/s),
    stderr: "Raise --limit for 1 more story.\n",
  });
  expect((await brief("--json")).lines()).toMatchObject([
    { sources: 3, reports: { length: 4 } },
    { title: FERRY.title, summary: [{ text: FERRY.text, url: FERRY.url }] },
  ]);
  for (const [file, start] of Object.entries({ "week.DOCX": "PK", "week.html": "<!doctype", "week.md": "# News" })) {
    expect(await brief("-o", file)).toMatchObject({ code: 0, stdout: "", stderr: `Wrote 2 stories to ${file}.\n` });
    expect(readFileSync(join(cwd, file), "latin1").slice(0, start.length)).toBe(start);
  }
  expect(await brief("-o", "week.pdf")).toMatchObject({ code: 2, stderr: expect.stringContaining("print the .html") });
  expect(await brief("--format", "docx")).toMatchObject({ code: 2, stdout: "" });
  expect(await brief("--from", "soon")).toMatchObject({ code: 2, stdout: "" });
});
