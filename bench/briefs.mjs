// Times the `brief` command, from its start to its file, over a week of generated reports. See README.md.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../dist/src/core/time.js";
import { Installation } from "./support/crosscurrent.mjs";
import { linesOf, scratchFolder } from "./support/processes.mjs";
import { atMost, percentile, readFlags, report } from "./support/report.mjs";
import { Prose, QUERY } from "./web/prose.mjs";
import { times } from "./web/random.mjs";

const START = Date.UTC(2026, 2, 2);
const SOURCES = 40;
const MOST_SECONDS = 2;

const flags = readFlags({ documents: 2000, rounds: 5, seed: 1 });
const folder = scratchFolder();
const installation = new Installation({ topics: { bench: { query: QUERY } } });

function rowOf(page) {
  const prose = new Prose(flags.seed, page);
  return JSON.stringify({
    url: `https://outlet${page % SOURCES}.example/${page}`,
    title: prose.headline(),
    date: new Date(START + (6 * DAY * page) / flags.documents),
    text: times(12, () => times(3, () => prose.sentence()).join(" ")).join("\n\n"),
  });
}

async function measure(name, ...args) {
  const seconds = [];
  let stories = [];
  for (let round = 0; round < flags.rounds; round++) {
    const start = performance.now();
    stories = await linesOf(installation.start("brief", ...args));
    seconds.push((performance.now() - start) / 1000);
  }
  return {
    brief: name,
    stories: stories.length,
    summarised: stories.filter(({ summary }) => summary.length > 0).length,
    reports: stories.flatMap(({ reports }) => reports).length,
    medianSeconds: percentile(seconds, 0.5),
    slowestSeconds: Math.max(...seconds),
  };
}

const rows = join(folder, "week.jsonl");
writeFileSync(rows, Array.from({ length: flags.documents }, (_, page) => rowOf(page)).join("\n"));
await linesOf(installation.start("ingest", rows));

const usual = [];
for (const format of ["md", "html", "docx"])
  usual.push(await measure(format, "--output", join(folder, `brief.${format}`)));
usual.push(await measure("one topic", "--topic", "bench"));
const whole = await measure("every story", "--limit", flags.documents);
const slowest = Math.max(...usual.map(({ medianSeconds }) => medianSeconds));
const holds = report(flags, { briefs: [...usual, whole] }, [atMost("seconds for a brief", slowest, MOST_SECONDS)]);
process.exitCode = holds ? 0 : 1;
