import { describe, expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { problemsIn } from "../../corpus/upkeep/support.js";
import { day, page, URL, watchedPage } from "../../stages/edits/support.js";
import { listConfig, listRow, OTHERS, SEEDS } from "../../stages/lists/support.js";
import { CARS, CATS } from "../../stages/topics/rows.js";
import { served } from "./support.js";

const TOPICS = {
  cats: { query: "rangers", match: "mention" },
  shop: { query: "dealers", match: "mention", pages: [URL] },
};
const PLANS = ["Basic", "Team", "Fleet", "Harbour", "Ocean"];

async function shop(config = {}) {
  const api = await served({ topics: TOPICS, ...config });
  let version = 0;
  const edit = (url = URL) =>
    api.monitor.ingestRows([
      { url, date: day(version), html: page(...PLANS.slice(0, ++version).map((plan) => `The ${plan} plan`)) },
    ]);
  await edit();
  return { ...api, edit, items: async (query = "") => (await api.get(`/inbox?${query}`)).items };
}

describe("a watched page", () => {
  it("has one entry, which sums up its edits since it was last read", async () => {
    const { edit, items, send } = await shop();
    expect(await items()).toEqual([]);
    await edit();
    await edit();
    const [entry, ...others] = await items();
    expect(others).toEqual([]);
    expect(entry).toMatchObject({
      kind: "page",
      url: URL,
      state: "changed",
      topics: ["shop"],
      edits: { count: 2, from: 1, to: 3 },
    });
    await send("PUT", `/inbox/${entry.id}`, { isRead: true });
    await edit();
    expect(await items()).toMatchObject([{ isRead: false, edits: { count: 1, from: 3, to: 4 } }]);
  });

  it("stays unread if it changed after the list was shown", async () => {
    const { edit, items, get, send } = await shop();
    await edit();
    const { asOf, items: shown } = await get("/inbox");
    await edit();
    expect(await get(`/inbox?since=${asOf}`)).toMatchObject({ arrived: 1 });
    await send("PUT", `/inbox/${shown[0].id}`, { isRead: true, arrival: shown[0].arrival });
    expect(await send("POST", "/inbox/read", { asOf })).toMatchObject({ marked: 0 });
    expect(await items()).toMatchObject([{ isRead: false }]);
  });

  it("gets its earlier edits back from an undo, beside a newer one", async () => {
    const { edit, items, send } = await shop();
    await edit();
    const { sweep } = await send("POST", "/inbox/read", {});
    await edit();
    await edit();
    expect(await send("DELETE", `/inbox/read/${sweep}`)).toMatchObject({ restored: 1, unread: 1 });
    expect(await send("DELETE", `/inbox/read/${sweep}`)).toMatchObject({ restored: 0 });
    expect(await items()).toMatchObject([{ edits: { count: 3, from: 1, to: 4 } }]);
  });

  it("keeps an unread edit in sight when it then fails, is gone or is back", async () => {
    const { monitor, show } = await watchedPage(page("Team: $12"));
    const entries = () => inboxPage(monitor.views, { limit: 9 }).entries;
    await show(page("Team: $14"));
    await expect.poll(entries).toMatchObject([{ state: "changed" }]);
    await show(() => ({ status: 403 }));
    await expect.poll(entries).toMatchObject([{ state: "failing", edits: { count: 1 } }]);
    await show(() => ({ status: 404 }));
    await expect.poll(entries).toMatchObject([{ state: "gone", edits: { count: 1 } }]);
    await show(page("Team: $14"));
    await expect.poll(entries).toMatchObject([{ state: "back", edits: { count: 1 } }]);
  });

  it("is the only kind of page whose edits come in", async () => {
    const { edit, items, monitor } = await shop();
    await edit("https://other.example/article");
    await edit("https://other.example/article");
    expect([monitor.logged("document.changed").length, await items()]).toEqual([1, []]);
  });

  it("leaves the inbox when retention's time has passed", async () => {
    const { edit, items, monitor } = await shop({ retention: { maxAge: "3d" } });
    await edit();
    expect(await items()).toHaveLength(1);
    const { database, inbox } = monitor.tables;
    database.write((tx) => inbox.expire(tx, Date.parse(day(1))));
    expect(await items()).toHaveLength(1);
    database.write((tx) => inbox.expire(tx, Date.parse(day(2))));
    expect([await items(), problemsIn(monitor)]).toEqual([[], []]);
  });
});

it("a list has one entry with its new names, and none for what the user decides", async () => {
  const { monitor, get, send } = await served(listConfig());
  await monitor.ingestRows([0, 1, 2].map((site) => listRow(site, [...SEEDS, ...OTHERS])));
  const [entry, ...others] = (await get("/inbox?kind=list")).items;
  expect([entry.list, entry.topics, others]).toEqual(["makers", ["batteries"], []]);
  expect(entry.names.map(({ name, change }) => `${change} ${name}`).sort()).toEqual(
    OTHERS.map((name) => `added ${name}`).sort(),
  );
  await send("PUT", `/inbox/${entry.id}`, { isRead: true });
  await monitor.reject("makers", [OTHERS[0]]);
  expect(monitor.subjects("list.item-removed")).toEqual([OTHERS[0]]);
  expect(await get("/inbox?kind=list")).toMatchObject({ unread: 0 });
});

it("a story that develops is unread again, and shows the report that moved it", async () => {
  const { monitor, items, send } = await shop();
  await monitor.ingestRows([CATS[0], CARS[0]]);
  const [{ story }] = await items("topic=cats");
  await send("POST", "/inbox/read", {});
  const { database, events } = monitor.tables;
  const data = { story, url: CARS[0].url, topics: ["cats"], reason: "It has news.", excerpt: "The news." };
  database.write((tx) => {
    monitor.views.readings.add(
      tx,
      Number(story),
      { topic: "cats", document: monitor.tables.documents.find(CARS[0].url).id, isAnnounced: true },
      Date.now(),
    );
    events.append(tx, { type: "story.developed", time: Date.now(), data });
  });
  expect(await items("state=unread")).toMatchObject([
    { story, title: CARS[0].title, development: "It has news.", excerpt: "The news." },
  ]);
});

it("counts by kind and topic, and a topic that leaves takes its entries along until it is back", async () => {
  const { monitor, edit, get, send, items } = await shop();
  await edit();
  await monitor.ingestRows([CATS[0], CARS[0]]);
  expect(await get("/inbox?topic=shop")).toMatchObject({
    unread: 2,
    unreadByKind: { story: 1, page: 1, list: 0 },
    unreadByTopic: { cats: 1, shop: 2 },
  });
  await send("POST", "/inbox/read", { topic: "shop", kind: "story" });
  const before = await items("topic=shop");
  expect(before.map(({ kind, isRead }) => [kind, isRead])).toEqual([
    ["page", false],
    ["story", true],
  ]);

  const change = (topics) =>
    monitor.reload(loadSettings({ topics, server: { port: 0 } })).then(() => monitor.ingest([]));
  await change({ cats: TOPICS.cats });
  expect(await get("/inbox")).toMatchObject({ items: [{ url: CATS[0].url }], unread: 1 });
  expect(await get("/status")).toMatchObject({ unread: 1 });
  expect(await get(`/inbox/entries?ids=${before.map(({ id }) => id)}`)).toMatchObject({ items: [] });
  expect(await send("POST", "/inbox/read", {})).toMatchObject({ marked: 1 });
  await change(TOPICS);
  expect([await items("topic=shop"), problemsIn(monitor)]).toEqual([before, []]);
});
