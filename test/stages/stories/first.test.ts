import { describe, expect, test } from "vitest";
import { listStories, storyTimeline } from "../../../src/app/queries/stories.js";
import { firstAmong } from "../../../src/stages/stories/first.js";
import { testMonitor } from "../../support/monitor.js";
import { at, quake, storyAt } from "./reports.js";

async function ingested(rows) {
  const monitor = await testMonitor();
  await monitor.ingestRows(rows);
  return monitor;
}

describe("first to report", () => {
  const dated = (date) => ({ date: new Date(date).toISOString(), isDated: true });
  const seen = (date) => ({ ...dated(date), isDated: false });

  test.each([
    ["a minute apart", [dated("2025-03-04T09:00Z"), dated("2025-03-04T09:01Z")], 1],
    ["the same minute", [dated("2025-03-04T09:00Z"), dated("2025-03-04T09:00Z")], 2],
    ["the same day", [dated("2025-03-04"), dated("2025-03-04"), dated("2025-03-05")], 2],
    ["a day, and a time on it", [dated("2025-03-04"), dated("2025-03-04T09:00Z")], 2],
    ["a day, and its evening in California", [dated("2025-03-04"), dated("2025-03-05T05:00Z")], 2],
    ["a day, and its morning in Tokyo", [dated("2025-03-03T22:00Z"), dated("2025-03-04")], 2],
    ["a day, and a time well after it", [dated("2025-03-04"), dated("2025-03-05T13:00Z")], 1],
    ["two without dates in one round of polls", [seen("2025-03-04T09:00Z"), seen("2025-03-04T09:01Z")], 2],
    ["one seen before the other was published", [seen("2025-03-04T09:00Z"), dated("2025-03-04T09:01Z")], 1],
  ])("%s", (_, reports, firsts) => {
    expect(firstAmong(reports.map((report, place) => ({ ...report, source: `s${place}` })))).toHaveLength(firsts);
  });

  test("a source is not tied with itself", () => {
    expect(firstAmong([0, 1].map(() => ({ ...dated("2025-03-04"), source: "a" })))).toHaveLength(1);
  });

  test("a tie is shown in the event, the summary and the timeline", async () => {
    const rows = ["2025-03-04", "2025-03-04", "2025-03-05"].map((date, place) => quake(place, "abc"[place], { date }));
    const monitor = await ingested(rows);
    const tie = { first: { source: "a.example" }, tied: [{ source: "b.example" }] };
    const reason = "3 independent sources report it: a.example, b.example (tied for first), then c.example.";
    expect(monitor.logged("story.corroborated")).toMatchObject([{ data: { ...tie, reason } }]);
    expect(listStories(monitor.tables).stories).toMatchObject([tie]);
    const { reports } = storyTimeline(monitor.tables, storyAt(monitor, rows[0]));
    expect(reports.map(({ standing }) => standing)).toEqual(["tied", "tied", undefined]);
  });
});

describe("the original of a text", () => {
  const { text } = quake(0, "a");
  const ORDERS = ["012", "120", "201"];

  describe.each([
    ["an agency's own page", "reuters", text, text],
    ["the site in a reprint's dateline", "coastwire", text, `VALDERA (Coastwire) - ${text}`],
    ["the site in its own dateline", "coastwire", `VALDERA (Coastwire) - ${text}`, text],
    ["the paper where it first appeared", "courier", text, `${text} This report first appeared in The Courier.`],
    ["the credited one of two agencies", "apnews", text, `VALDERA (AP) - ${text}`, "upi"],
  ])("is %s", (_, site, own, reprinted, mirror = "mirror") => {
    test.each(ORDERS)("though it has the latest date, in the order %s", async (order) => {
      const rows = [
        quake(0, site, { text: own, date: at(3) }),
        quake(0, "paper", { text: reprinted, date: at(2) }),
        quake(0, mirror, { date: at(1) }),
      ];
      const monitor = await ingested([...order].map((place) => rows[place]));
      const originals = new Map(monitor.documents().map(({ url, copyOf }) => [url, copyOf]));
      expect(rows.map(({ url }) => originals.get(url))).toEqual([undefined, rows[0].url, rows[0].url]);
      expect(listStories(monitor.tables).stories).toMatchObject([
        { sourceNames: [`${site}.example`], copies: 2, tied: [] },
      ]);
    });
  });

  test("is not announced as the copy of a reprint that came before it", async () => {
    const rows = [quake(0, "paper"), quake(0, "reuters")];
    const copiesIn = async (order) => (await ingested(order)).logged("document.added").map(({ data }) => data.copyOf);
    expect(await copiesIn(rows)).toEqual([undefined, undefined]);
    expect(await copiesIn(rows.toReversed())).toEqual([undefined, rows[1].url]);
  });

  test("is the earliest again once the agency's page is forgotten", async () => {
    const rows = [
      quake(0, "paper", { date: at(1) }),
      quake(0, "mirror", { date: at(2) }),
      quake(0, "afp", { date: at(3) }),
    ];
    const monitor = await ingested(rows);
    const { database, stories, documents } = monitor.tables;
    database.write((tx) => stories.forget(tx, documents.find(rows[2].url).id));
    expect(listStories(monitor.tables).stories).toMatchObject([{ sourceNames: ["paper.example"], copies: 1 }]);
    expect([...stories.verify(() => true)]).toEqual([]);
  });
});
