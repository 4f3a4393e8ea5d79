import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { HOUR } from "../../../src/core/time.js";
import { serve } from "../../support/loopback.js";
import { watching } from "../../support/monitor.js";
import { link, onTopic, prose, serveOutlet } from "../../support/news.js";
import { article, serveSite } from "../../support/site.js";
import { caughtUp } from "../../support/waiting.js";

const QUICK = { fetch: { delay: 0 }, revisit: { min: "100ms", max: "100ms" }, edits: { followFor: 0 } };

const FEED_LINK = '<link rel="alternate" type="application/rss+xml" href="/feed.xml">';

/** They share too little to be taken for one story. */
const STORIES = {
  recall: "Korvath has recalled its packs, because the battery may swell in hot cars.",
  factory: "Veltrane opened a battery factory near Tromsø on Monday, hiring ninety welders.",
  patent: "Judges in Lyon threw out the Quenlith patent on battery coatings after a long trial.",
  ferry: "Skarra island launches a ferry whose battery carries passengers across the sound.",
};
const publish = (outlet, name) => outlet.publish(name, article(name, STORIES[name]));

async function reloaded(monitor, config) {
  await monitor.reload(loadSettings({ ...QUICK, ...config }));
  return monitor;
}

async function restarted(monitor, config) {
  await monitor.close();
  return watching(config, monitor.data);
}

describe.each([
  ["a reload", reloaded],
  ["a restart", restarted],
])("a config that is cut off and made whole again with %s", (_, changed) => {
  it("tells the subscriber once of all that was published and edited meanwhile", async () => {
    const [own, home, shared] = [await serveOutlet(["old"]), await serveOutlet(["older"]), await serveOutlet()];
    home.pages["/"] = article("Home", "Welcome.", {
      head: FEED_LINK,
    });
    const prices = (price) => article("Prices", [prose("prices"), `A cell costs ${price} crowns.`]);
    const maker = await serveSite({ "/prices": prices("ten") });
    const events = [];
    const hook = await serve(async (request, response) => {
      events.push(await json(request));
      response.end();
    });
    const half = { topics: { other: { query: "zeppelin", sources: [shared.feed] } } };
    const batteries = { query: "battery", sources: [own.feed, home.url], pages: [`${maker.url}/prices`] };
    const whole = {
      topics: { ...half.topics, batteries },
      subscriptions: { team: { webhook: hook.url, types: ["topic.matched", "document.changed"] } },
    };
    const told = () => events.map(({ subject }) => subject).sort();

    let monitor = await watching(whole);
    await caughtUp(monitor, home);
    const news = [publish(own, "recall")];
    await expect.poll(() => monitor.status().subscriptions[0].delivered).toBe(1);

    monitor = await changed(monitor, half);
    await caughtUp(monitor, shared);
    news.push(publish(own, "factory"), publish(home, "patent"), publish(shared, "ferry"));
    maker.pages["/prices"] = prices("twelve");
    await caughtUp(monitor, shared);

    monitor = await changed(monitor, whole);
    const all = [...news, `${maker.url}/prices`].sort();
    await expect.poll(told).toEqual(all);
    await caughtUp(monitor, own);
    expect(told()).toEqual(all);
    const { entries } = inboxPage(monitor.tables, { kind: "story", limit: 20 });
    expect(entries.filter(({ isBacklog }) => !isBacklog)).toHaveLength(news.length);
  });

  it("goes on with the feeds that an OPML list named, and with one that it had adopted", async () => {
    const [listed, found, start] = [await serveOutlet(["old"]), await serveOutlet(), await serveOutlet()];
    start.pages["/list.opml"] = `<opml version="2.0"><body><outline xmlUrl="${listed.feed}"/></body></opml>`;
    const paths = ["/0", "/1", "/2"];
    for (const path of paths) found.pages[path] = onTopic(`page ${path}`, { head: FEED_LINK });
    start.publish("start", onTopic("start", { after: paths.map((path) => link(found.url + path)).join(" ") }));
    const fetch = { delay: 0, allowPrivate: true };
    const whole = {
      topics: { batteries: { query: "battery", sources: [start.feed, `${start.url}/list.opml`] } },
      fetch,
    };

    let monitor = await watching(whole);
    await caughtUp(monitor, found);
    monitor = await changed(monitor, { fetch });
    await expect.poll(() => monitor.tables.sources.active()).toEqual([]);
    const news = [publish(listed, "factory"), publish(found, "patent")];
    monitor = await changed(monitor, whole);
    await expect.poll(() => monitor.subjects("topic.matched")).toEqual(expect.arrayContaining(news));
  });

  it("announces an entry that was listed, but not yet read, when its topic left", async () => {
    const outlet = await serveOutlet(["old"]);
    const whole = { topics: { batteries: { query: "battery", sources: [outlet.feed] } } };
    let monitor = await watching(whole);
    await caughtUp(monitor, outlet);
    const news = outlet.publish("recall", { status: 500 });
    await expect.poll(() => outlet.hits("/recall").length).toBeGreaterThan(0);
    monitor = await changed(monitor, {});
    await expect.poll(() => monitor.tables.sources.active()).toEqual([]);
    outlet.pages["/recall"] = article("recall", STORIES.recall);
    outlet.entries.shift();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + HOUR, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    monitor = await changed(monitor, whole);
    await expect.poll(() => monitor.subjects("topic.matched")).toEqual([news]);
  });
});
