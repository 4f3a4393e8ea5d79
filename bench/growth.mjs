// What ten times the documents cost in one growing store: a page, a search, a cross-reference, a restart and the heap. See README.md.

import { loadSettings } from "../dist/src/app/config/load-settings.js";
import { CrossReference } from "../dist/src/app/queries/crossref.js";
import { searchDocuments } from "../dist/src/app/queries/search.js";
import { openViews } from "../dist/src/app/queries/views.js";
import { Database } from "../dist/src/store/database.js";
import { costBetween, crawlConfig, Installation, progressOf, usageOf } from "./support/crosscurrent.mjs";
import { stop } from "./support/processes.mjs";
import { atMost, percentile, readFlags, report } from "./support/report.mjs";
import { QUERY } from "./web/prose.mjs";
import { Random, times } from "./web/random.mjs";
import { startWeb } from "./web/start-web.mjs";

const QUERIES = 300;
const RESTARTS = 5;

const flags = readFlags({ documents: 100_000, hosts: 200, seed: 1 });
// So large that most links still lead somewhere new at the end. A web that ran dry would flatter the larger store.
const pages = 10 * flags.documents;
const web = await startWeb({ pages, hosts: flags.hosts, seed: flags.seed });
const installation = new Installation(crawlConfig());
const settings = loadSettings(installation.config);
const sizes = [Math.ceil(flags.documents / 10), flags.documents];
/** The cost at each size is that of so many pages before it. */
const MEASURED = Math.ceil(flags.documents / 20);

function startCrawl() {
  const crawl = installation.start("crawl", QUERY, ...web.seeds, "--max-pages", pages);
  return { crawl, reach: progressOf(crawl) };
}

async function reading(work) {
  const database = new Database(installation.data, "read");
  try {
    return await work(openViews(database, settings).views);
  } finally {
    await database.close();
  }
}

/** It ends in a kill, so that the restarts find no checkpoint of a clean stop. */
async function growTo(size) {
  const missing = size - (await reading(({ corpus }) => corpus.documents.size));
  const { crawl, reach } = startCrawl();
  const { usage } = await costBetween({ usage: () => usageOf(crawl) }, reach, missing - MEASURED, missing);
  const { heapMb, privateMb } = await usageOf(crawl, { collectGarbage: true });
  await stop(crawl, "SIGKILL");
  return { cpuMs: usage.cpuMs, mainThreadMs: usage.mainThreadMs, heapMb, privateMb };
}

/** Until the first page has passed every stage, so catching up counts. */
async function restartTime() {
  const durations = [];
  for (let round = 0; round < RESTARTS; round++) {
    const started = performance.now();
    const { crawl, reach } = startCrawl();
    await reach(1);
    durations.push(performance.now() - started);
    await stop(crawl, "SIGKILL");
  }
  return percentile(durations, 0.5);
}

async function p95(inputs, work) {
  const durations = [];
  for (const input of inputs) {
    const started = performance.now();
    await work(input);
    durations.push(performance.now() - started);
  }
  // The first half warms the compiler, whose time would count against the smaller store alone.
  return percentile(durations.slice(inputs.length / 2), 0.95);
}

async function queryTimes(views) {
  const { journal, documents, database } = views.corpus;
  const random = new Random(flags.seed, "queries");
  const revisions = times(2 * QUERIES, () => journal.get(1 + random.below(journal.head)));
  const wordsOf = ({ title }) => times(3, () => random.pick(title.match(/\w{6,}/g))).join(" ");
  return {
    documents: documents.size,
    searchP95Ms: await p95(revisions.map(wordsOf), (words) => searchDocuments(views, settings, words, {})),
    crossrefP95Ms: await p95(revisions, ({ url }) => new CrossReference(views, settings, url).best()),
    diskKb: database.sizeInBytes / documents.size / 1024,
  };
}

const stores = [];
for (const size of sizes) {
  console.error(`Crawling to ${size} documents…`);
  const usage = await growTo(size);
  stores.push({ ...(await reading(queryTimes)), ...usage, restartMs: await restartTime() });
}

const growthOf = (figure) => stores[1][figure] / stores[0][figure];
const holds = report(flags, { stores }, [
  atMost("cost a document, times", growthOf("cpuMs"), 1.2),
  atMost("search p95, times", growthOf("searchP95Ms"), 3),
  atMost("cross-reference p95, times", growthOf("crossrefP95Ms"), 3),
  atMost("restart, times", growthOf("restartMs"), 3),
  atMost("heap MB", stores[1].heapMb, 1024),
]);
process.exit(holds ? 0 : 1);
