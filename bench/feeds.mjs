// What a monitor mostly does: poll many feeds, nearly all unchanged, and wait. See README.md.
import { setTimeout as sleep } from "node:timers/promises";
import { apiOf, Installation, usageOf } from "./support/crosscurrent.mjs";
import { nextMessage, startNode, stop, whileAlive } from "./support/processes.mjs";
import { atMost, percentile, readFlags, report } from "./support/report.mjs";
import { startSubscriber } from "./support/subscriber.mjs";
import { QUERY } from "./web/prose.mjs";

const TICK = 250;
const API_PATHS = ["/api/status", "/api/sources", "/metrics"];
/** For the pages that the last polls have listed. */
const GRACE = 15_000;

const flags = readFlags({ feeds: 20_000, hosts: 4000, interval: 60, rest: 60 });
const server = startNode(new URL("feeds/server.mjs", import.meta.url), [JSON.stringify(flags)]);
const sources = await nextMessage(server);
const subscriber = await startSubscriber();
const installation = new Installation({
  topics: { news: { query: QUERY, sources } },
  subscriptions: { alerts: { webhook: subscriber.url, types: ["topic.matched"] } },
  // A story gives one alert, and generated entries can be alike by chance. So only a copy may join one.
  stories: { threshold: 1 },
  edits: { followFor: 0 },
  fetch: { scope: "site" },
  server: { port: 0 },
});

function served() {
  server.send("counts");
  return nextMessage(server);
}

/** Starts `watch` on the one store, and waits for its API's first answer. */
async function startWatch(interval) {
  const [{ polls: pollsBefore }, began] = [await served(), performance.now()];
  const watch = installation.start("watch", "--interval", interval);
  watch.stdout.resume();
  const api = await apiOf(watch);
  await fetch(`${api}/healthz`);
  return { watch, api, pollsBefore, startSeconds: (performance.now() - began) / 1000 };
}

/** What a phase costs, from now until `isOver` holds of the polls since the start and of its own seconds. */
async function measure(phase, { watch, pollsBefore, startSeconds }, isOver, eachTick = () => {}) {
  const [began, before, { polls: earlier }] = [performance.now(), await usageOf(watch), await served()];
  let [polls, seconds] = [0, 0];
  while (!isOver(earlier + polls - pollsBefore, seconds)) {
    await whileAlive(watch, Promise.all([sleep(TICK), eachTick(seconds)]));
    [polls, seconds] = [(await served()).polls - earlier, (performance.now() - began) / 1000];
  }
  const { cpuMs, privateMb } = await usageOf(watch);
  const used = cpuMs - before.cpuMs;
  const perPoll = polls > 0 ? used / polls : undefined;
  return {
    phase,
    startSeconds,
    polls,
    pollsPerSecond: polls / seconds,
    cpuMsAPoll: perPoll,
    cpuPercent: used / seconds / 10,
    privateMb,
  };
}

async function inWatch(interval, work) {
  const running = await startWatch(interval);
  await work(running);
  const { code, stderr } = await stop(running.watch);
  if (code !== 0) throw new Error(`watch ended with code ${code}:\n${stderr}`);
}

const phases = [];
await inWatch("12h", async (running) => {
  phases.push(await measure("first round", running, (polls) => polls >= flags.feeds));
  await sleep(GRACE);
});
await inWatch("1s", async (running) => {
  phases.push(await measure("all due, unchanged", running, (polls) => polls >= 2 * flags.feeds));
});

const answerTimes = [];
await inWatch(`${flags.interval}s`, async (running) => {
  async function publishAndAsk(seconds) {
    if (seconds < flags.interval && answerTimes.length % 4 === 0) server.send("publish");
    const asked = performance.now();
    const response = await fetch(running.api + API_PATHS[answerTimes.length % API_PATHS.length], {
      headers: installation.signedIn,
    });
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    await response.arrayBuffer();
    answerTimes.push(performance.now() - asked);
  }
  const length = 2 * flags.interval + GRACE / 1000;
  phases.push(await measure("on schedule", running, (_, seconds) => seconds >= length, publishAndAsk));
});
await inWatch("12h", async (running) => {
  // Each feed keeps its place in the last schedule, so all are polled once more before the rest begins.
  await measure("last round", running, (polls) => polls >= flags.feeds);
  await sleep(GRACE);
  phases.push(await measure("at rest", running, (_, seconds) => seconds >= flags.rest));
});

const { published } = await served();
const alertedAt = new Map(Array.from(subscriber.received.values(), ({ url, at }) => [url, at]));
const alerted = published.filter(({ url }) => alertedAt.has(url));
function delaysFrom(from, moment) {
  const seconds = alerted.map((entry) => (alertedAt.get(entry.url) - entry[moment]) / 1000);
  return {
    from,
    alerts: seconds.length,
    medianSeconds: percentile(seconds, 0.5),
    slowestSeconds: percentile(seconds, 1),
  };
}
const delays = [delaysFrom("publication", "publishedAt"), delaysFrom("the poll that listed it", "listedAt")];
const api = { apiMedianMs: percentile(answerTimes, 0.5), apiSlowestMs: percentile(answerTimes, 1) };
const holds = report(flags, { phases, delays, api: [api] }, [
  atMost("entries without an alert", published.length - alerted.length, 0),
  atMost("private MB at rest", phases.at(-1).privateMb, 200),
]);
process.exit(holds ? 0 : 1);
