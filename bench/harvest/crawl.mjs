import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { serialize } from "node:v8";
import { LRUCache } from "lru-cache";
import { checkConfig } from "../../dist/src/app/config/read-config.js";
import { settingsSchema } from "../../dist/src/app/config/settings.js";
import { retentionOf } from "../../dist/src/app/library/runs.js";
import { openViews } from "../../dist/src/app/queries/views.js";
import { silentLogger as logger } from "../../dist/src/core/logger.js";
import { Crawl } from "../../dist/src/crawl/crawl.js";
import { WATCH_CRAWL } from "../../dist/src/crawl/frontier.js";
import { seedTarget } from "../../dist/src/crawl/seeds.js";
import { Walk } from "../../dist/src/crawl/walk.js";
import { BUSY } from "../../dist/src/crawl/work.js";
import { Database } from "../../dist/src/store/database.js";
import { learnWrappers, rankLayers } from "../../dist/src/workers/tasks.js";
import { JobIntake } from "../../dist/streams/job-intake.js";
import { dataflow } from "../../dist/streams/monitor.js";
import { scratchFolder } from "../support/processes.mjs";

/** Nothing that the others learn is read by a crawl. */
const STAGES = ["ontology", "lists", "relevance"];
/** The variants of a crawl meet mostly the same pages, and wrappers are costly to learn. */
const answers = new LRUCache({ max: 2000 });
const pool = {
  capacity: 1,
  async run(name, ...input) {
    if (name === "rankLayers") return rankLayers(...input);
    const key = createHash("sha1").update(serialize(input)).digest("hex");
    if (!answers.has(key)) answers.set(key, learnWrappers(...input));
    return structuredClone(answers.get(key));
  },
};

/**
 * One crawl of a new store by the product's own dataflow, a page at a time, with `site` in place of the network. Lists are
 * ranked in step with the pages, as `ingest` does, so that a run can be repeated. `isWatch` follows links by the rules of `watch`.
 */
export async function crawl(site, { topic, seed, maxPages, isWatch, strategy }) {
  const data = scratchFolder();
  const settings = checkConfig({ crawl: { strategy }, topics: { topic }, fetch: { concurrency: 1 } }, settingsSchema);
  const database = new Database(data, "write");
  const { views, stages: all } = openViews(database, settings);
  const stages = all.filter(({ name }) => STAGES.includes(name));
  const deps = { ...views, settings, logger, clock: Date.now };
  const crawl = new Crawl(isWatch ? WATCH_CRAWL : "crawl", views.topics(), deps, site.fetcher);
  database.write((tx) => crawl.frontier.requeue(tx, seedTarget(seed)));

  const { signal } = new AbortController();
  const intake = Object.assign(new JobIntake(untilIdle(new Walk(crawl, { maxPages })), signal), { isReplay: true });
  const retention = retentionOf({ settings, views, stages, logger });
  const fetched = [];
  await dataflow(intake, { pool, stages, views, retention, signal }).forEach(({ document, url, topics }) => {
    if (document) fetched.push({ url, isMatch: topics.length > 0 });
  });
  await database.close();
  rmSync(data, { recursive: true });
  return fetched;
}

/** A watch never ends by itself. */
function untilIdle(walk) {
  const next = () => {
    const job = walk.next();
    return job?.kind === "idle" && job !== BUSY ? undefined : job;
  };
  return { next, release: (job, outcomes) => walk.release(job, outcomes), close() {} };
}
