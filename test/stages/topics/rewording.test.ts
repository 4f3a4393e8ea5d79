import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { Recorder } from "../../../src/stages/topics/recorder.js";
import { Reviewer } from "../../../src/stages/topics/reviewer.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { CARS, CATS, row } from "./rows.js";
import { newsroom, season } from "./world.js";

const topic = (query) => ({ topics: { news: { query } } });
const inbox = ({ tables }) =>
  inboxPage(tables, { limit: 100 }).entries.map(({ url, isRead, isBacklog, time }) => ({
    url,
    isRead,
    isBacklog,
    time,
  }));
const matching = (monitor) => monitor.documents().flatMap(({ url, topics }) => (topics.length > 0 ? url : []));

async function reworded(monitor, query) {
  await monitor.reload(loadSettings(topic(query)));
  await monitor.ingest([]);
}

it("a new wording takes back what no longer matches, and its undoing restores the inbox without an alert", async () => {
  const monitor = await testMonitor(topic("jaguar"));
  await monitor.ingestRows([
    { ...CARS[0], date: "2020-01-01" },
    { ...CATS[0], date: "2020-06-01" },
  ]);
  monitor.tables.database.write((tx) => monitor.tables.inbox.setRead(tx, 1, true));
  const before = inbox(monitor);
  await reworded(monitor, "jaguar -dealers");
  expect(matching(monitor)).toEqual([CATS[0].url]);
  expect(inbox(monitor)).toEqual([before[0]]);
  expect(monitor.tables.counters.get("matches", "news")).toBe(1);
  await reworded(monitor, "jaguar");
  expect(inbox(monitor)).toEqual(before);
  expect(monitor.subjects("topic.matched")).toEqual([CARS[0].url, CATS[0].url]);
  expect((await runCommand(["verify", "--data", monitor.data])).code).toBe(0);
});

it("a story stays in the inbox while one of its reports still matches", async () => {
  const monitor = await testMonitor(topic("jaguar"));
  const second = row(CATS[0].title, CATS[0].text.replace("caiman", "fish"));
  await monitor.ingestRows([CATS[0], second]);
  expect(inbox(monitor)).toMatchObject([{ url: CATS[0].url }]);
  await reworded(monitor, "jaguar -caiman");
  expect(inbox(monitor)).toMatchObject([{ url: second.url, isBacklog: false }]);
});

it.each([
  ["an alert", "jaguar"],
  ["a backlog", "sodium"],
])("%s has its first report again, after each of them was taken back in turn", async (_, first) => {
  const monitor = await testMonitor(topic(first));
  await monitor.ingestRows(
    ["caiman", "fish", "turtles"].map((prey) => row(CATS[0].title, CATS[0].text.replace("caiman", prey))),
  );
  await reworded(monitor, "jaguar");
  const before = inbox(monitor);
  await reworded(monitor, "jaguar -caiman -fish");
  await reworded(monitor, "jaguar");
  expect(inbox(monitor)).toEqual(before);
});

it("an undoing brings back an alert that the vocabulary has since learned to pass over", async () => {
  const write = newsroom(2);
  const early = write("market", { word: "flood", times: 3 });
  const monitor = await testMonitor(topic("flood"));
  await monitor.ingestRows([early, ...season(write)]);
  const before = inbox(monitor);
  expect(matching(monitor)).toContain(early.url);
  await reworded(monitor, "flood -toys");
  expect(matching(monitor)).not.toContain(early.url);
  await reworded(monitor, "flood");
  expect(inbox(monitor)).toEqual(before);
});

it("a stop leaves the rest of the store to the next run, however far back it lies", async () => {
  const monitor = await testMonitor(topic("sodium"));
  const notes = Array.from({ length: 200 }, (_, at) => row(`Note ${at}`, `Memo number ${at}.`));
  await monitor.ingestRows([CATS[0], ...notes, CARS[0]]);
  await monitor.reload(loadSettings(topic("jaguar")));
  const { views } = monitor;
  const deps = { ...views, settings: monitor.settings };
  views.corpus.database.write((tx) => views.reviews.setBacklog(tx, "news", views.corpus.journal.head));
  const stop = new AbortController();
  const reviewer = new Reviewer(deps, new Recorder(deps), stop.signal);
  const work = reviewer.catchUp();
  stop.abort();
  await work;
  expect(reviewer.isBehind()).toBe(false);
  expect(matching(monitor)).toEqual([CARS[0].url]);
  await monitor.ingest([]);
  expect(matching(monitor)).toEqual([CATS[0].url, CARS[0].url]);
  expect(views.reviews.backlogOf("news")).toBe(0);
});

it("many new topics judge few revisions in a transaction, and a mark does not wait for them all", async () => {
  const monitor = await testMonitor({
    topics: Object.fromEntries([..."abcdefghijkl"].map((name) => [name, { query: "jaguar" }])),
  });
  await monitor.ingestRows(Array.from({ length: 40 }, (_, at) => row(`Note ${at}`, `Memo number ${at}.`)));
  const { views, settings } = monitor;
  const { corpus, reviews, feedback } = views;
  corpus.database.write((tx) => {
    for (const name of Object.keys(settings.topics)) reviews.setBacklog(tx, name, 40);
  });
  const deps = { ...views, settings };
  const work = new Reviewer(deps, new Recorder(deps), undefined).catchUp();
  expect(reviews.backlogOf("a")).toBe(24);
  corpus.database.write((tx) => feedback.mark(tx, 1, "a", { verdict: "relevant", gist: [] }));
  while (!views.matches.get(1, "a") && reviews.backlogOf("a") > 0) await setImmediate();
  expect(reviews.backlogOf("a")).toBeGreaterThan(0);
  await work;
});
