import { expect, test } from "vitest";
import { renderBrief } from "../../../src/index.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { onTopic, QUERY, serveOutlet, topicOn } from "../../support/news.js";
import { FERRY, NEWS_WEEK } from "../../support/news-week.js";
import { article, serveSite } from "../../support/site.js";

async function archive() {
  const monitor = await testMonitor({ topics: { fires: { query: "fire" }, frost: { query: "frost" } } });
  await monitor.ingestRows(NEWS_WEEK);
  return monitor;
}

test("an archive's brief is of its last week, with the most widely reported story first and copies counted once", async () => {
  const brief = await (await archive()).brief({ timeZone: "UTC" });
  expect(brief).toMatchObject({ from: "2026-02-25", to: "2026-03-04", total: 2, warnings: [] });
  expect(brief.stories).toMatchObject([
    { sources: 3, reports: [{}, {}, {}, { source: "reprint.example", isCopy: true }] },
    { title: FERRY.title, sources: 1, summary: [{ text: FERRY.text, url: FERRY.url }] },
  ]);
});

test("a brief keeps to its topic and its days, in the reader's time zone", async () => {
  const monitor = await archive();
  const titles = async (options) =>
    (await monitor.brief({ timeZone: "UTC", ...options })).stories.map(({ title }) => title);
  expect(await titles({ topic: "Frost" })).toEqual(["Frost ruins apple harvest"]);
  expect(await titles({ offset: 1, limit: 1 })).toEqual([FERRY.title]);
  expect(await titles({ from: "2026-03-05", to: "2026-03-05", timeZone: "Pacific/Auckland" })).toEqual([FERRY.title]);
  expect(await monitor.brief({ from: "2026-03-05", to: "2026-03-05", timeZone: "UTC" })).toMatchObject({
    stories: [],
    warnings: ["There are no reports in this period. The latest is from 4 March 2026."],
  });
  await expect(monitor.brief({ topic: "floods" })).rejects.toThrow("the topics are fires, frost");
});

test("a muted story is left out and counted, until it is unmuted", async () => {
  const monitor = await archive();
  const before = await monitor.brief();
  const { story } = before.stories[0];
  await monitor.stories.mute({ story });
  expect(await monitor.brief()).toMatchObject({
    stories: [{ title: FERRY.title }],
    total: 1,
    leftOut: ["1 muted story"],
  });
  expect(await monitor.brief({ topic: "fires" })).toMatchObject({
    stories: [],
    warnings: [],
    leftOut: ["1 muted story"],
  });
  await monitor.stories.unmute({ story });
  expect(await monitor.brief()).toEqual(before);
});

test("a quiet week of a monitor is not filled with older news", async () => {
  const outlet = await serveOutlet();
  const head = '<meta property="article:published_time" content="2024-03-02T12:00:00Z">';
  outlet.publish("old", onTopic("old", { head }));
  const monitor = await watching(topicOn(outlet.feed));
  await expect
    .poll(() => monitor.brief({ topic: "batteries", timeZone: "UTC" }))
    .toMatchObject({ stories: [], latest: "2024-03-02", warnings: [expect.stringContaining("2 March 2024")] });
});

test.each(["/prices", "/prices?api_key=abcdef1234567890"])(
  "the watched page %s is no story, but its edit is told",
  async (path) => {
    const priced = (price) =>
      article("Solid-state battery prices", `Our solid-state battery costs ${price} euros a piece.`);
    const site = await serveSite({ [path]: priced(640) });
    const monitor = await watching({ topics: { batteries: { query: QUERY, pages: [site.url + path] } } });
    await expect.poll(() => monitor.subjects("topic.matched")).toHaveLength(1);
    site.pages[path] = priced(590);
    await expect
      .poll(() => monitor.brief({ topic: "batteries" }))
      .toMatchObject({
        stories: [],
        sections: [{ heading: "Edited pages", items: [{ url: expect.stringContaining(`${site.url}/prices`) }] }],
      });
  },
);

test("a brief says so while stored documents are still being matched against its topic", async () => {
  const monitor = await archive();
  const { corpus, reviews } = monitor.views;
  expect((await monitor.brief({ topic: "fires" })).isPartial).toBeUndefined();
  corpus.database.write((tx) => reviews.setBacklog(tx, "fires", corpus.journal.head / 2));
  expect(await monitor.brief({ topic: "fires", from: "2020-01-01", to: "2020-01-02" })).toMatchObject({
    isPartial: true,
    warnings: [expect.stringMatching(/not whole yet.*50% done/)],
  });
  expect((await monitor.brief({ topic: "frost" })).warnings).toEqual([]);
});

test("one event that became two stories is told once, unless the user has split it", async () => {
  const strict = await testMonitor({ stories: { threshold: 0.99 } });
  await strict.ingestRows(NEWS_WEEK);
  const usual = await archive();
  const [whole] = (await usual.brief()).stories;
  const originals = whole.reports.filter(({ isCopy }) => !isCopy);
  expect((await strict.stories.get(originals[0].url)).sources).toBe(1);
  const brief = await strict.brief();
  expect(brief).toMatchObject({ total: 2, stories: [{ sources: 3, reports: whole.reports }, { title: FERRY.title }] });
  await usual.stories.split([originals[1].url]);
  expect((await usual.brief()).total).toBe(3);
});

test("a brief tells the user's words from an outlet's", async () => {
  const brief = await (await archive()).brief();
  const edited = { ...brief, note: "- one\n- two", stories: [{ ...brief.stories[1], note: "Ask the port." }] };
  const text = String(await renderBrief(edited, "md"));
  expect(text).toContain(`in the words of ${brief.stories[1].reports[0].source}`);
  expect(text).toContain("\n- one\n- two\n");
  expect(text).toContain("> Note: Ask the port.");
});

test("a brief warns of a source that cannot be read, by its host alone", async () => {
  const site = await serveSite({});
  const monitor = await watching(topicOn(`${site.url}/feed.xml?key=canary`));
  await expect.poll(() => monitor.subjects("source.failing"), { timeout: 20_000 }).toHaveLength(1);
  expect((await monitor.brief()).warnings).toContain(
    `News may be missing: ${new URL(site.url).hostname} could not be read in full.`,
  );
});
