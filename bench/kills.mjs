// Kills `watch` at random moments while pages come out, and then audits its store and its log. See README.md.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "../dist/src/core/hash.js";
import { Installation } from "./support/crosscurrent.mjs";
import { linesOf, onLines, stop, whileAlive } from "./support/processes.mjs";
import { atMost, readFlags, report } from "./support/report.mjs";
import { startSubscriber } from "./support/subscriber.mjs";
import { watchConfig } from "./support/watch-config.mjs";
import { Random } from "./web/random.mjs";
import { startWeb } from "./web/start-web.mjs";

const HOSTS = 20;
const ONE_AT_START_UP_IN = 5;
/** A kill comes after up to so many events and milliseconds, so that a life does as much work on any machine. */
const MOST_EVENTS = 20;
const LONGEST_PAUSE = 300;
const PATIENCE = 5 * 60_000;
/** These happen once to their subject. Others, such as a label's birth, may rightly come again. */
const ONCE_ONLY = ["document.added", "topic.matched"];

const flags = readFlags({ kills: 1000, rate: 5, seed: 1 });
const random = new Random(flags.seed, "kills");
// The feeds keep every entry, so a page that is missing cannot have come and gone between two polls.
const web = await startWeb({ pagesPerSecond: flags.rate, hosts: HOSTS, seed: flags.seed });
const subscriber = await startSubscriber();
const installation = new Installation(
  watchConfig({ feeds: web.feeds, topics: 2, webhook: subscriber.url, fetch: { delay: "0ms" } }),
);

const fingerprintOf = (event) => digest(JSON.stringify(event));
/** Each event that any of the processes printed, and so called committed. */
const announced = [];
let failedCommits = 0;

/** How long the last start took until its first event. The early kills are spread over that time. */
let startUp = 1500;

function startWatch() {
  const watch = installation.start("watch", "--interval", "1s");
  onLines(watch, (event) => announced.push(fingerprintOf(event)));
  // `watch` outlives such a commit, so only its log tells of it.
  createInterface(watch.stderr).on("line", (line) => line.includes('"commit-failed"') && failedCommits++);
  return watch;
}

/** Most kills wait for the first event, so that they meet the monitor at work however slowly it starts. */
async function killOnce() {
  const watch = startWatch();
  const isEarly = random.below(ONE_AT_START_UP_IN) === 0;
  if (!isEarly) {
    const [started, enough] = [performance.now(), announced.length + random.below(MOST_EVENTS)];
    const nextEvents = () => whileAlive(watch, once(watch.stdout, "data", { signal: AbortSignal.timeout(PATIENCE) }));
    await nextEvents();
    startUp = performance.now() - started;
    while (announced.length < enough) await nextEvents();
  }
  await whileAlive(watch, sleep(random.below(isEarly ? startUp : LONGEST_PAUSE)));
  const { code, stderr } = await stop(watch, "SIGKILL");
  if (watch.signalCode !== "SIGKILL")
    throw new Error(`watch ended by itself (${watch.signalCode ?? code}):\n${stderr}`);
}

/** Runs until all is stored and delivered, or nothing moves any more. Gives the number of events by then. */
async function finishWork(pages) {
  const watch = startWatch();
  let [progress, movedAt] = [0, performance.now()];
  for (;;) {
    await whileAlive(watch, sleep(2000));
    const [{ documents, events }] = await linesOf(installation.start("status"));
    const { size: delivered } = subscriber.received;
    if (documents + delivered > progress) [progress, movedAt] = [documents + delivered, performance.now()];
    if ((documents >= pages && delivered >= events) || performance.now() - movedAt > PATIENCE) {
      // It may have died since the last look, with all of its work done.
      const { code, stderr } = await stop(watch);
      if (code !== 0) throw new Error(`the last run of watch ended with code ${code}:\n${stderr}`);
      return events;
    }
  }
}

async function verify() {
  const command = installation.start("verify");
  const [findings, { code, stderr }] = await Promise.all([text(command.stdout), command.ended]);
  if (code !== 0) console.error(findings, stderr);
  return code ?? 1;
}

function repeatsAmong(keys) {
  return keys.length - new Set(keys).size;
}

for (let kill = 1; kill <= flags.kills; kill++) {
  await killOnce();
  if (kill % 10 === 0) console.error(`${kill} kills, ${announced.length} events…`);
}
const verifiedAfterKill = await verify();
const published = await web.stopPublishing();
const deliverable = await finishWork(published);

const log = await linesOf(installation.start("events"));
const logged = new Set(log.map(fingerprintOf));
const added = new Set(log.filter(({ type }) => type === "document.added").map(({ subject }) => subject));
const onceOnly = log.filter(({ type }) => ONCE_ONLY.includes(type));
const holds = report(flags, { totals: [{ kills: flags.kills, pages: published, events: log.length }] }, [
  atMost("exit code of verify", Math.max(verifiedAfterKill, await verify()), 0),
  atMost("commits that failed", failedCommits, 0),
  atMost("pages without an event", published - added.size, 0),
  atMost("printed events lost", announced.filter((event) => !logged.has(event)).length, 0),
  atMost("ids out of sequence", log.filter(({ id }, index) => id !== String(index + 1)).length, 0),
  atMost(
    "events repeated",
    repeatsAmong(announced) +
      repeatsAmong(onceOnly.map(({ type, subject, data }) => [type, subject, data.topic].join())),
    0,
  ),
  atMost("events undelivered", log.slice(0, deliverable).filter(({ id }) => !subscriber.received.has(id)).length, 0),
]);
process.exit(holds ? 0 : 1);
