import { describe, expect, it, onTestFinished, vi } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { markingOf } from "../../../src/app/queries/feedback.js";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { findList, listDecision, listItems } from "../../../src/app/queries/lists.js";
import { DAY } from "../../../src/core/time.js";
import { LIST_STAGE } from "../../../src/stages/lists/living/list-state.js";
import { TopicHistory } from "../../../src/stages/topics/look-back.js";
import { topicsView } from "../../../src/stages/topics/view.js";
import { testMonitor } from "../../support/monitor.js";
import { prose } from "../../support/news.js";
import { listConfig, listRow, OTHERS, SEEDS } from "../lists/support.js";
import { CARS, CATS, row } from "./rows.js";

const topic = (query) => ({ topics: { news: { query } } });
const about = (word, name) => row(`The ${word} ${name}`, `It is a ${word}. ${prose(name)}`);
const filler = (count) => Array.from({ length: count }, (_, at) => row(`Note ${at}`, `Memo number ${at}.`));
const inbox = ({ tables }) => inboxPage(tables, { limit: 200 }).entries;

async function reloaded(monitor, config) {
  await monitor.reload(loadSettings(config));
  await monitor.ingest([]);
  return monitor;
}

async function restarted(monitor, config) {
  await monitor.close();
  const next = await testMonitor(config, monitor.data);
  await next.ingest([]);
  return next;
}

function skip(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + time, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe.each([
  ["a reload", reloaded],
  ["a restart", restarted],
])("a topic that is taken out and put back with %s", (_, changed) => {
  it("announces what it missed in a week, in order and once", async () => {
    const [before, first, last] = ["before", "first", "last"].map((name) => about("sodium", name));
    let monitor = await testMonitor(topic("sodium"));
    await monitor.ingestRows([before]);
    monitor = await changed(monitor, {});
    await monitor.ingestRows([first, ...filler(70), row(first.title, first.text)]);
    skip(7 * DAY);
    monitor = await changed(monitor, {});
    await monitor.ingestRows([last]);
    for (const config of [topic("sodium"), {}, topic("sodium")]) monitor = await changed(monitor, config);
    expect(monitor.subjects("topic.matched")).toEqual([before.url, first.url, last.url]);
    expect(inbox(monitor).map(({ isBacklog }) => isBacklog)).toEqual([false, false, false]);
  });

  it("has its inbox and its marks, and heeds them in what it missed", async () => {
    let monitor = await testMonitor(topic("jaguar"));
    await monitor.ingestRows([CATS[0], CARS[0]]);
    const marking = markingOf(monitor.tables, monitor.settings, { url: CARS[0].url, verdict: "not-relevant" });
    await monitor.decide("relevance", marking);
    monitor.tables.database.write((tx) => monitor.tables.inbox.setRead(tx, Number(inbox(monitor)[0].story), true));
    const entries = inbox(monitor);
    monitor = await changed(monitor, {});
    await monitor.ingestRows([CARS[1]]);
    monitor = await changed(monitor, topic("jaguar"));
    const own = ({ url, isRead, matches }) => ({ url, isRead, matches });
    expect(inbox(monitor).map(own)).toEqual(entries.map(own));
    expect(monitor.subjects("topic.matched")).toEqual([CATS[0].url, CARS[0].url]);
  });

  it("has its list with the verdicts, and announces only the members that are new", async () => {
    let monitor = await testMonitor(listConfig());
    await monitor.ingestRows([0, 1, 2].map((site) => listRow(site, [...SEEDS, ...OTHERS])));
    await decide(monitor, "reject", "Ampford");
    monitor = await changed(monitor, {});
    const news = row("Lithora opens a plant", "Lithora has opened a plant, and Lithora is hiring.");
    await monitor.ingestRows([...[3, 4, 5].map((site) => listRow(site, [...SEEDS, ...OTHERS, "Novacell"])), news]);
    monitor = await changed(monitor, listConfig());
    expect(monitor.subjects("list.item-added").slice(OTHERS.length)).toEqual(["Novacell"]);
    expect(statuses(monitor)).toMatchObject({ Ampford: "rejected", Lithora: "confident" });
    expect(monitor.subjects("topic.matched")).toContain(news.url);
  });
});

it("a topic that comes back reworded has news from its absence, and backlog from before", async () => {
  const [before, meanwhile] = [CATS[0], CARS[0]];
  const monitor = await testMonitor(topic("sodium"));
  await monitor.ingestRows([before]);
  await (await reloaded(monitor, {})).ingestRows([meanwhile]);
  await reloaded(monitor, topic("jaguar"));
  expect(monitor.subjects("topic.matched")).toEqual([meanwhile.url]);
  expect(inbox(monitor).find(({ url }) => url === before.url).isBacklog).toBe(true);
});

it.each([
  ["is news when that is undone at once", 0, true],
  ["is backlog when it is widened days later", 2 * DAY, false],
])("what a narrowed query let pass %s", async (_, time, isNews) => {
  const missed = about("cobalt", "missed");
  const monitor = await reloaded(await testMonitor(), topic("sodium, cobalt"));
  await (await reloaded(monitor, topic("sodium"))).ingestRows([missed]);
  skip(time);
  await reloaded(monitor, topic("sodium, cobalt"));
  expect(monitor.subjects("topic.matched")).toEqual(isNews ? [missed.url] : []);
  expect(inbox(monitor)).toMatchObject([{ url: missed.url, isBacklog: !isNews }]);
});

it("a topic that is gone again after a kill in its catching up still gets its news", async () => {
  const missed = about("sodium", "missed");
  const monitor = await reloaded(await testMonitor(), topic("sodium"));
  await (await reloaded(monitor, {})).ingestRows([missed]);
  // All that a run has committed when it is killed right after its start.
  const { database, journal, decisions } = monitor.tables;
  database.write((tx) => {
    const due = new TopicHistory(database, monitor.tables.reviews).adopt(
      tx,
      loadSettings(topic("sodium")).topics,
      journal.head,
      Date.now(),
    );
    for (const lookBack of due) decisions.post(tx, topicsView.name, lookBack);
  });
  await reloaded(monitor, {});
  expect(monitor.subjects("topic.matched")).toEqual([]);
  await reloaded(monitor, topic("sodium"));
  expect(monitor.subjects("topic.matched")).toEqual([missed.url]);
});

it("a list's verdicts return with its seeds", async () => {
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([0, 1, 2].map((site) => listRow(site, [...SEEDS, ...OTHERS])));
  await decide(monitor, "reject", "Ampford");
  await decide(monitor, "accept", "Unlisted");
  await reloaded(monitor, listConfig(["Voltara=Norway", "Ionhaven=Chile"]));
  await reloaded(monitor, listConfig());
  expect(statuses(monitor)).toMatchObject({ Ampford: "rejected", Unlisted: "accepted" });
});

function decide(monitor, verdict, item) {
  return monitor.decide(
    LIST_STAGE,
    listDecision(monitor.tables, findList(monitor.tables, monitor.settings, "makers"), [item], verdict),
  );
}

function statuses({ tables, settings }) {
  const items = listItems(tables, findList(tables, settings, "makers"));
  return Object.fromEntries(items.map(({ item, status }) => [item, status]));
}
