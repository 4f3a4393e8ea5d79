import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { FORMAT_VERSION } from "../../src/store/database.js";
import { problemsIn } from "../corpus/upkeep/support.js";
import { runCommand } from "../support/cli.js";
import { testMonitor } from "../support/monitor.js";
import { scratchFolder } from "../support/scratch.js";

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

// If this fails, a change misreads the stores that users have. Migrate them; make-fixture.mjs is only for a new format.
test.each(FORMATS)("a store of format %i gives the answers that it gave, and takes more", async (format) => {
  const fixture = (extension) =>
    readFileSync(new URL(`../fixtures/store-format-${format}.${extension}`, import.meta.url));
  const { config, answers } = JSON.parse(fixture("json"));
  const data = scratchFolder();
  writeFileSync(join(data, "store.mdb"), brotliDecompressSync(fixture("mdb.br")));
  writeFileSync(join(data, "crosscurrent.yaml"), JSON.stringify(config));

  const monitor = await testMonitor(config, data);
  expect(problemsIn(monitor)).toEqual([]);
  for (const { args, lines } of answers) {
    expect(
      (await runCommand([...args, "--json", "--data", data], { cwd: data })).lines(),
      args.join(" "),
    ).toMatchObject(lines);
  }
  const [prices] = config.topics.batteries.pages;
  expect((await monitor.search("module delivery euros"))[0].url).toBe(prices);

  const [known] = monitor.documents();
  const before = monitor.logged().length;
  const summary = await monitor.ingestRows([
    known,
    { ...known, url: "https://mirror.example/copy" },
    { url: prices, html: "<title>Prices</title><p>One battery module costs 80 euros, with delivery included.</p>" },
  ]);
  expect(summary).toMatchObject({ unchanged: 1, added: 1, revised: 1 });
  expect(monitor.documents().at(-1).story).toBe(known.story);
  expect(monitor.logged().slice(before)).toContainEqual(expect.objectContaining({ type: "document.changed" }));
  expect(monitor.status().totals.failed).toEqual({});
  expect(problemsIn(monitor)).toEqual([]);
});
