// The heap and the store over a simulated year, with a retention. See README.md.

import { statSync } from "node:fs";
import { join } from "node:path";
import { article, rowsFile } from "./support/articles.mjs";
import { Installation, progressOf, usageOf } from "./support/crosscurrent.mjs";
import { stop } from "./support/processes.mjs";
import { atMost, mean, readFlags, report } from "./support/report.mjs";
import { queryOf } from "./web/prose.mjs";
import { times } from "./web/random.mjs";

const MONTHS = 12;
/** One row in this many is a new version of yesterday's, and one in this many has a tag. */
const ONE_IN = { edited: 20, tagged: 10 };
/** The rows after the year, which keep the process busy while it is measured. */
const MARGIN = 256;

const flags = readFlags({ daily: 100, keep: 30, topics: 20, seed: 1 });
const monthly = Math.round((365 * flags.daily) / MONTHS);

function rowOf(number) {
  const row = article(flags.seed, number, flags.daily);
  if (number % ONE_IN.tagged === 1) return { ...row, tags: [row.title.split(" ").at(-1)] };
  if (number % ONE_IN.edited > 0 || number < flags.daily) return row;
  const before = article(flags.seed, number - flags.daily + 2, flags.daily);
  return { ...before, date: row.date, text: `${row.title}. ${before.text}` };
}

const installation = new Installation({
  topics: Object.fromEntries(times(flags.topics, (subject) => [`topic${subject}`, { query: queryOf(subject) }])),
  retention: { maxAge: `${flags.keep}d` },
});
const ingest = installation.startIngest(rowsFile(times(MONTHS * monthly + MARGIN, rowOf)));
const reach = progressOf(ingest);
const months = [];
let last = { rows: 0, cpuMs: 0 };
for (let month = 1; month <= MONTHS; month++) {
  const rows = await reach(month * monthly);
  const { cpuMs, heapMb, privateMb } = await usageOf(ingest, { collectGarbage: true });
  const storeMb = statSync(join(installation.data, "store.mdb")).size / 2 ** 20;
  months.push({ month, rows, cpuMs: (cpuMs - last.cpuMs) / (rows - last.rows), heapMb, privateMb, storeMb });
  last = { rows, cpuMs };
}
await stop(ingest, "SIGKILL");

const quarter = (number, figure) => mean(months.slice(3 * number - 3, 3 * number).map((month) => month[figure]));
const riseOf = (figure) => quarter(4, figure) / quarter(3, figure);
const holds = report(flags, { months }, [
  atMost("heap, last quarter against the third", riseOf("heapMb"), 1.05),
  atMost("store, last quarter against the third", riseOf("storeMb"), 1.05),
]);
process.exit(holds ? 0 : 1);
