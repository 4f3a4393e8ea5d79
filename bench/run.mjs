// Throughput: Crosscurrent and its peers crawl the same loopback web, one after another. See README.md.
import { mkdirSync, mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { crawlConfig } from "./support/crosscurrent.mjs";
import { linesOf, scratchFolder } from "./support/processes.mjs";
import { atLeast, atMost, percentile, readFlags, report } from "./support/report.mjs";
import { lacksRedis, measureCoordinator } from "./throughput/coordinator.mjs";
import { CRAWLERS } from "./throughput/crawlers.mjs";
import { cpuByStage } from "./throughput/stages.mjs";
import { LIST_SEEDS } from "./web/generated-pages.mjs";
import { QUERY } from "./web/prose.mjs";
import { startWeb } from "./web/start-web.mjs";

const TARGETS = { times: { crawlee: 1.25, scrapy: 1 }, ceilingTimesCrawlee: 3, diskKb: 35, peakMb: 600 };

const flags = readFlags({
  pages: 3000,
  hosts: 20,
  concurrency: 64,
  rounds: 1,
  seed: 1,
  from: [],
  query: QUERY,
  list: LIST_SEEDS,
  only: [...Object.keys(CRAWLERS), "coordinator", "stages"],
  profiles: "",
});
const { pages, concurrency, seed } = flags;
const from = flags.from.length > 0 ? flags.from.map((path) => resolve(path)) : undefined;
const web = await startWeb({ pages, hosts: Math.min(flags.hosts, pages), seed, from, isPrepared: true });
const course = { seeds: web.seeds, origins: web.origins, pages, concurrency, config: crawlConfig(flags) };

async function takesPart(name, lacks) {
  if (!flags.only.includes(name)) return false;
  const remedy = await lacks?.();
  if (remedy) console.error(`${name} is left out. To have it, run: ${remedy}`);
  return !remedy;
}

async function runLap(crawler, nodeFlags) {
  console.error(`${crawler}${nodeFlags ? ", under the profiler" : ""}…`);
  const [{ doneAt, cpuMs, mainThreadMs, helpersMs, peakMb, diskBytes }] = await linesOf(
    CRAWLERS[crawler].start(course, nodeFlags),
  );
  const askedAt = await web.requestTimes();
  const latencies = Object.entries(doneAt).map(([url, time]) => time - askedAt[url]);
  const done = latencies.length;
  const elapsed = percentile(Object.values(doneAt), 1) - percentile(Object.values(askedAt), 0);
  return {
    crawler,
    pages: done,
    pagesPerSecond: (done / elapsed) * 1000,
    cpuMs: cpuMs / done,
    mainThreadMs: mainThreadMs / done,
    helpersMs: helpersMs / done,
    p50Ms: percentile(latencies, 0.5),
    p99Ms: percentile(latencies, 0.99),
    peakMb,
    diskKb: diskBytes && diskBytes / 1024 / done,
  };
}

/** A lap of its own, since the profiler slows it. */
async function profile(timed) {
  const parent = resolve(flags.profiles || scratchFolder());
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "profiles-"));
  await runLap("crosscurrent", ["--cpu-prof", `--cpu-prof-dir=${folder}`]);
  return cpuByStage(folder, timed);
}

const names = [];
for (const [name, { lacks }] of Object.entries(CRAWLERS)) if (await takesPart(name, lacks)) names.push(name);
const laps = [];
for (let round = 0; round < flags.rounds; round++) for (const name of names) laps.push(await runLap(name));

const crawlers = names.map((name) => {
  const own = laps.filter(({ crawler }) => crawler === name).sort((a, b) => a.pagesPerSecond - b.pagesPerSecond);
  return own[Math.floor((own.length - 1) / 2)];
});
const rowOf = (name) => crawlers.find(({ crawler }) => crawler === name);
const [ours, crawlee] = [rowOf("crosscurrent"), rowOf("crawlee")];
const withWorker = (await takesPart("coordinator", lacksRedis)) ? await measureCoordinator({ ...flags, from }) : {};
const stages = ours && flags.only.includes("stages") ? await profile(ours) : [];

const targets = [];
for (const [peer, times] of Object.entries(TARGETS.times)) {
  if (ours && rowOf(peer))
    targets.push(atLeast(`times ${peer}`, ours.pagesPerSecond / rowOf(peer).pagesPerSecond, times));
}
if (crawlee && withWorker.ceiling) {
  const times = withWorker.ceiling[0].ceilingPagesPerSecond / crawlee.pagesPerSecond;
  targets.push(atLeast("the coordinator's ceiling, times crawlee", times, TARGETS.ceilingTimesCrawlee));
}
if (ours)
  targets.push(
    atMost("KB of disk a page", ours.diskKb, TARGETS.diskKb),
    atMost("peak MB", ours.peakMb, TARGETS.peakMb),
  );

const served = { web: from ? "saved" : "generated", pages, distinct: web.distinct, meanKb: web.bytes / pages / 1024 };
const shown = crawlers.map(({ helpersMs, ...row }) => row);
report(flags, { served: [served], crawlers: shown, ...withWorker, stages }, targets);
process.exit(0);
