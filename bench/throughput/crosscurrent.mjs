// The whole pipeline on a new store. A page is done when its `document.added` is on disk and has reached a subscriber.
import { tuneV8 } from "../../dist/src/app/cli/tune-v8.js";
import { openMonitor } from "../../dist/src/index.js";
import { course, Lap } from "./lap.mjs";

const { config, seeds, pages, tunesV8 } = course;
if (tunesV8) tuneV8();
const lap = new Lap();
const monitor = await openMonitor({ config });
monitor.events$.subscribe(({ type, subject }) => type === "document.added" && lap.done(subject));
await monitor.crawl({ query: config.topics.bench.query, seeds, maxPages: pages });
lap.finish(monitor.views.corpus.database.sizeInBytes);
const { failed } = monitor.status().totals;
await monitor.close();
// A stage that throws is only counted, and would make the run look faster.
if (Object.keys(failed).some((reason) => reason.startsWith("stage-"))) throw new Error(JSON.stringify(failed));
