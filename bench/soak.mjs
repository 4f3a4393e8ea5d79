// A long `watch` over many hosts and topics, with failing servers and slow subscribers. See README.md.
import { setTimeout as sleep } from "node:timers/promises";
import { apiOf, Installation, usageOf } from "./support/crosscurrent.mjs";
import { onLines, stop } from "./support/processes.mjs";
import { atLeast, atMost, mean, percentile, readFlags, report } from "./support/report.mjs";
import { startSubscriber } from "./support/subscriber.mjs";
import { watchConfig } from "./support/watch-config.mjs";
import { times } from "./web/random.mjs";
import { startWeb } from "./web/start-web.mjs";

const SUBSCRIBER_DELAY = 1000;
const API_PATHS = ["/healthz", "/api/status", "/metrics"];
const API_PATIENCE = 5000;
const ASK_EVERY = 500;
/** Each reading forces a full collection, which holds up the monitor. */
const READ_HEAP_EVERY = 15_000;

const flags = readFlags({ minutes: 30, hosts: 2000, topics: 50, rate: 20, seed: 1 });
const { hosts, topics, rate, seed } = flags;
const duration = flags.minutes * 60_000;
const web = await startWeb({ pagesPerSecond: rate, feedLength: 20, oneFailingIn: 10, hosts, seed });
const subscriber = await startSubscriber(SUBSCRIBER_DELAY);
const config = watchConfig({
  feeds: web.feeds,
  topics,
  webhook: subscriber.url,
  fetch: { concurrency: 128, timeout: "10s" },
});
const installation = new Installation(config);
const watch = installation.start("watch", "--interval", "30s");
const api = await apiOf(watch);
const { signedIn } = installation;

const started = performance.now();
const thirds = times(3, () => ({ usages: [], answerTimes: [], documents: 0, unanswered: 0 }));
/** Kept, or the garbage collector would close them. */
const stalled = [];
const currentThird = () => thirds[Math.min(2, Math.floor(((performance.now() - started) / duration) * 3))];

async function repeat(pause, work) {
  for (let turn = 0; performance.now() - started < duration; turn++) await Promise.all([work(turn), sleep(pause)]);
}

async function askApi(turn) {
  const asked = performance.now();
  try {
    const response = await fetch(api + API_PATHS[turn % API_PATHS.length], {
      headers: signedIn,
      signal: AbortSignal.timeout(API_PATIENCE),
    });
    await response.arrayBuffer();
    if (!response.ok) currentThird().unanswered++;
  } catch {
    currentThird().unanswered++;
  }
  currentThird().answerTimes.push(performance.now() - asked);
}

/** It opens the event stream and never reads, until it is dropped or two minutes are over. */
function stallOnEvents() {
  fetch(`${api}/api/events?after=0`, { headers: signedIn, signal: AbortSignal.timeout(120_000) }).then(
    (response) => stalled.push(response),
    () => currentThird().unanswered++,
  );
}

onLines(watch, ({ type }) => type === "document.added" && currentThird().documents++);
await Promise.all([
  repeat(ASK_EVERY, askApi),
  repeat(duration / 30, stallOnEvents),
  repeat(READ_HEAP_EVERY, async () => {
    const usage = await usageOf(watch, { collectGarbage: true });
    currentThird().usages.push(usage);
  }),
]);
const published = await web.stopPublishing();
const { code } = await stop(watch);

const rows = thirds.map(({ usages, answerTimes, documents, unanswered }, index) => ({
  third: index + 1,
  documents,
  heapMb: mean(usages.map(({ heapMb }) => heapMb)),
  privateMb: mean(usages.map(({ privateMb }) => privateMb)),
  cpuSeconds: (usages.at(-1).cpuMs - usages[0].cpuMs) / 1000,
  apiP50Ms: percentile(answerTimes, 0.5),
  apiSlowestMs: percentile(answerTimes, 1),
  unanswered,
}));
const total = (figure) => rows.reduce((sum, row) => sum + row[figure], 0);
const answerTimes = thirds.flatMap((third) => third.answerTimes);
const holds = report(flags, { thirds: rows, totals: [{ published, delivered: subscriber.received.size }] }, [
  atMost("heap of the last third against the middle, %", Math.abs(rows[2].heapMb / rows[1].heapMb - 1) * 100, 10),
  atMost("API's median, ms", percentile(answerTimes, 0.5), 20),
  atMost("API's slowest, ms", percentile(answerTimes, 1), 500),
  atMost("API requests unanswered", total("unanswered"), 0),
  // A monitor that had stopped working would have a very steady heap.
  atLeast("documents in the last third, share of those published", rows[2].documents / (published / 3), 0.8),
  atMost("exit code", code ?? 1, 0),
]);
process.exit(holds ? 0 : 1);
