import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listStories } from "../../../src/app/queries/stories.js";
import { timeFactor } from "../../../src/stages/stories/likeness.js";
import { demoRows } from "../../support/demo-rows.mjs";
import { testMonitor, watching } from "../../support/monitor.js";
import { serveOutlet } from "../../support/news.js";
import { article } from "../../support/site.js";
import { caughtUp } from "../../support/waiting.js";
import { FLOODS } from "./languages.js";
import { at, merger, otherQuake, quake, storyAt } from "./reports.js";

async function ingested(rows, config = {}) {
  const monitor = await testMonitor(config);
  await monitor.ingestRows(rows);
  return monitor;
}

/** The rows' stories, numbered in order of appearance. */
async function grouping(rows, config = {}) {
  const monitor = await ingested(rows, config);
  const stories = rows.map((row) => storyAt(monitor, row));
  return stories.map((story) => [...new Set(stories)].indexOf(story));
}

const corroborations = (monitor) => monitor.logged("story.corroborated");
const originals = (monitor) => monitor.documents().map(({ copyOf }) => copyOf);

describe("grouping", () => {
  test("reports of one event share a story, and a look-alike event has its own", async () => {
    expect(await grouping([quake(0, "a"), merger, otherQuake, quake(1, "b"), quake(2, "c")])).toEqual([0, 1, 2, 0, 0]);
  });

  test("in a new store, events that share only the topic's words stay apart", async () => {
    const rows = [
      ["Solid-state battery plant opens in Norvik", "The solid-state battery plant will employ 300 people."],
      ["Solid-state battery catches fire in test", "Engineers blame a crack in the solid-state battery."],
      ["Ferry tries a solid-state battery", "Its solid-state battery lasts for six crossings, the captain says."],
    ].map(([title, text], place) => ({ url: `https://site${place}.example/`, title, text, date: at(0) }));
    const topics = { cells: { query: "solid-state battery" } };
    expect(await grouping(rows, { topics })).toEqual([0, 1, 2]);
  });

  test("a like report a year later opens a new story", async () => {
    expect(await grouping([quake(0, "a"), quake(1, "b", { date: at(24 * 365) })])).toEqual([0, 1]);
  });

  test("an earlier report that arrives later still joins", async () => {
    expect(await grouping([quake(0, "a", { date: at(30) }), quake(1, "b")])).toEqual([0, 0]);
  });

  test("undated items are grouped, with each other and with dated ones", async () => {
    const undated = (row) => ({ ...row, date: undefined });
    expect(await grouping([quake(0, "a"), otherQuake, quake(1, "b")].map(undated))).toEqual([0, 1, 0]);
    expect(await grouping([quake(0, "a"), undated(quake(1, "b"))])).toEqual([0, 0]);
    expect(await grouping([undated(quake(1, "b")), quake(0, "a")])).toEqual([0, 0]);
  });

  test("undated items that turn up weeks apart must be more alike than those seen together", () => {
    const seen = (days) => ({ time: days * 86_400_000, isDated: false });
    expect(timeFactor(seen(0), seen(30))).toBeLessThan(0.7 * timeFactor(seen(0), seen(0)));
  });

  test.each(Object.entries(FLOODS))(
    "two accounts in %s share a story, and other news has its own",
    async (_, texts) => {
      const rows = texts.map((text, place) => ({ url: `https://site${place}.example/`, text, date: at(place) }));
      const monitor = await ingested(rows);
      expect(listStories(monitor.tables).stories).toMatchObject([
        { sources: 2, first: { url: rows[0].url } },
        { sources: 1 },
      ]);
    },
  );

  test("a one-line summary joins the full reports", async () => {
    const summary = quake(3, "c", { text: "A magnitude 6.4 earthquake has hit the port." });
    expect(await grouping([quake(0, "a"), merger, quake(1, "b"), summary])).toEqual([0, 1, 0, 0]);
  });

  test("documents without a single term stay apart", async () => {
    const rows = ["the", "and"].map((text) => ({ url: `https://${text}.example/`, text }));
    expect(await grouping(rows)).toEqual([0, 1]);
  });

  test("a higher threshold splits stories", async () => {
    expect(await grouping([quake(0, "a"), quake(1, "b")], { stories: { threshold: 1 } })).toEqual([0, 1]);
  });

  test("an edit leaves a report in its story, but a lone teaser moves once it has its text", async () => {
    const teaser = quake(2, "c", { title: "Breaking", text: "More to follow." });
    const edited = quake(1, "b", { text: merger.text, title: merger.title });
    const monitor = await ingested([quake(0, "a"), quake(1, "b"), teaser, quake(2, "c"), edited]);
    expect(listStories(monitor.tables).stories).toMatchObject([{ reports: 3, sources: 3 }]);
  });

  test("a lone document keeps its story's id and its time through an edit", async () => {
    const undated = { ...merger, date: undefined };
    const monitor = await ingested([undated]);
    const before = listStories(monitor.tables);
    await monitor.ingestRows([{ ...undated, text: `${merger.text} Shares rose.` }]);
    expect(listStories(monitor.tables)).toEqual(before);
  });
});

describe("copies", () => {
  const wire = quake(0, "wire");

  test.each([
    ["a mirror", wire.text],
    ["a credit and an edit", `VALDERA (Wire) - ${wire.text.replace("on Tuesday", "today")} All rights reserved.`],
    ["a trimmed text", wire.text.slice(0, wire.text.indexOf(", where"))],
    ["other case and punctuation", wire.text.toUpperCase().replaceAll(",", " —")],
  ])("%s is marked and is no source", async (_, text) => {
    const monitor = await ingested([
      wire,
      quake(0, "paper", { title: "Port in ruins", text, date: at(1) }),
      quake(1, "b"),
    ]);
    expect(originals(monitor)).toEqual([undefined, wire.url, undefined]);
    expect(listStories(monitor.tables).stories).toMatchObject([{ reports: 2, copies: 1, sources: 2 }]);
    expect(corroborations(monitor)).toEqual([]);
  });

  test("the earlier date makes the original, whichever was seen first", async () => {
    const monitor = await ingested([quake(0, "paper", { date: at(5) }), wire]);
    expect(originals(monitor)).toEqual([wire.url, undefined]);
    expect(listStories(monitor.tables).stories).toMatchObject([{ sourceNames: ["wire.example"], updated: at(0) }]);
  });

  test("a shared quotation does not make a copy", async () => {
    const quoting = (row) => ({ ...row, text: `${row.text} "We will rebuild every house, stone by stone," she said.` });
    expect(originals(await ingested([quake(0, "a"), quake(1, "b")].map(quoting)))).toEqual([undefined, undefined]);
  });

  test("a feed's summary of an article is a copy of it", async () => {
    const article = { ...wire, text: [wire.text, otherQuake.text, merger.text].join("\n\n") };
    const summary = quake(0, "digest", { text: `${wire.text.slice(0, 110)}…`, date: at(1) });
    expect(originals(await ingested([article, summary]))).toEqual([undefined, wire.url]);
  });

  test("a report that goes on to quote a statement in full is not its copy", async () => {
    const text = "Valdera will rebuild its lighthouse and fish market after the earthquake, says Mayor Ines Carvalho.";
    const report = [...[1, 2, 3].map((account) => quake(account, "b").text), text].join(" ");
    const rows = [quake(0, "town-hall", { text }), quake(1, "b", { text: report })];
    expect(originals(await ingested(rows))).toEqual([undefined, undefined]);
  });

  test("a paywall's notice under unrelated headlines makes neither copies nor one story", async () => {
    const text = "This article is for subscribers. Sign in, or choose a monthly plan to get unlimited digital access.";
    const walled = ({ title, date }, place) => ({ url: `https://walled.example/${place}`, title, date, text });
    const rows = [otherQuake, merger, wire].map(walled);
    expect(originals(await ingested(rows))).toEqual([undefined, undefined, undefined]);
    expect(await grouping([...rows, quake(2, "c")])).toEqual([0, 1, 2, 2]);
  });

  test("a site's own reprint under a new headline is a copy", async () => {
    const reprint = { ...wire, url: `${wire.url}-updated`, title: "Lighthouse toppled by earthquake" };
    expect(originals(await ingested([wire, reprint]))).toEqual([undefined, wire.url]);
  });

  test("a form that is filled in anew weeks later is no copy", async () => {
    const text = wire.text.replace("6.4", "5.2").replace("Tuesday", "Friday").replace("23", "4");
    const monitor = await ingested([wire, quake(0, "b", { text, date: at(24 * 40) })]);
    expect(originals(monitor)).toEqual([undefined, undefined]);
  });

  test("a report that is replaced by wire copy no longer counts", async () => {
    const replaced = quake(1, "paper", { text: `${wire.text} Additional reporting by our staff.` });
    const monitor = await ingested([wire, quake(1, "paper"), replaced, quake(2, "c")]);
    expect(originals(monitor)).toEqual([undefined, wire.url, undefined]);
    expect(corroborations(monitor)).toEqual([]);
  });

  test("a copy that is rewritten counts from then on", async () => {
    const rewritten = quake(2, "paper", { url: quake(0, "paper").url });
    const monitor = await ingested([wire, quake(0, "paper"), quake(1, "b"), rewritten]);
    expect(corroborations(monitor)).toHaveLength(1);
  });
});

describe("story.corroborated", () => {
  test("fires once, at the third source, and names the earliest report", async () => {
    const first = quake(0, "a");
    const topics = { quakes: { query: "earthquake" }, food: { query: "cheese" } };
    const monitor = await ingested([quake(1, "b"), first, merger, quake(2, "c"), quake(3, "d")], { topics });
    const story = storyAt(monitor, first);
    expect(corroborations(monitor)).toMatchObject([
      {
        subject: story,
        time: at(2),
        data: {
          reason: "3 independent sources report it: first a.example, then b.example, c.example.",
          story,
          url: first.url,
          topics: ["quakes"],
          sources: 3,
          first: { url: first.url, source: "a.example", date: at(0) },
          reports: [{ source: "a.example" }, { source: "b.example" }, { source: "c.example" }],
        },
      },
    ]);
  });

  test("is silent for a story that no topic matches, until a report of it does", async () => {
    const monitor = await ingested([quake(0, "a"), quake(1, "b"), quake(2, "c")], {
      topics: { grief: { query: "mourns" } },
    });
    expect(corroborations(monitor)).toEqual([]);
    await monitor.ingestRows([quake(3, "d")]);
    expect(corroborations(monitor)).toMatchObject([{ data: { topics: ["grief"], sources: 4 } }]);
  });

  test.each([
    ["the first report of the same batch", "earthquake", [0, 1, 2]],
    ["the very report that corroborates", "mourns", [0, 1, 3]],
  ])("comes after an alert for %s", async (_, query, wordings) => {
    const rows = wordings.map((wording, at) => quake(wording, "abc"[at]));
    const monitor = await ingested(rows, { topics: { quakes: { query } } });
    const [[alert], [corroboration]] = [monitor.logged("topic.matched"), corroborations(monitor)];
    expect(Number(corroboration.id)).toBeGreaterThan(Number(alert.id));
  });

  test("fires if only a source's second report matches", async () => {
    const rows = [quake(0, "a"), quake(3, "a"), quake(1, "b"), quake(2, "c")];
    expect(corroborations(await ingested(rows, { topics: { grief: { query: "mourns" } } }))).toHaveLength(1);
  });

  test("is not set off by a source's backlog, but by its next report", async () => {
    const outlet = await serveOutlet();
    const publish = ({ title, text }) =>
      outlet.publish(`quake-${outlet.entries.length}`, article(title, text), { title });
    publish(quake(2, "c"));
    const config = { topics: { quakes: { query: "earthquake", sources: [outlet.feed] } } };
    const before = await ingested([quake(0, "a", { date: undefined }), quake(1, "b", { date: undefined })], config);
    await before.close();
    const monitor = await watching(config, before.data);
    await caughtUp(monitor, outlet);
    expect(listStories(monitor.tables).stories).toMatchObject([{ sources: 3 }]);
    expect(corroborations(monitor)).toEqual([]);

    publish(quake(3, "c"));
    await caughtUp(monitor, outlet);
    expect(corroborations(monitor)).toHaveLength(1);
  });

  test("hosts of one domain are one source", async () => {
    const monitor = await ingested([quake(0, "a"), quake(1, "world.a"), quake(2, "b")]);
    expect(listStories(monitor.tables).stories).toMatchObject([{ reports: 3, sources: 2 }]);
    expect(corroborations(monitor)).toEqual([]);
  });

  test("the number of sources can be set", async () => {
    expect(corroborations(await ingested([quake(0, "a"), quake(1, "b")], { stories: { sources: 2 } }))).toHaveLength(1);
  });
});

test("restarts change neither the stories nor their events", async () => {
  const news = demoRows({ minutes: 2 }).slice(-70);
  const edits = news.slice(0, 20).map((row) => ({ ...row, text: `${row.text}\n\nThis report was corrected.` }));
  const rows = [...news.slice(0, 40), ...edits, ...news.slice(40)];
  const resultOf = (monitor) => ({
    stories: monitor.documents().map(({ story, copyOf }) => [story, copyOf]),
    // Labels are the ontology's as of the batch, and a restart moves the batches.
    events: corroborations(monitor).map(({ subject, time, data }) => ({ subject, time, ...data, labels: [] })),
  });
  const expected = resultOf(await ingested(rows));
  expect(expected.events.length).toBeGreaterThan(0);

  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: rows.length - 1 }), { minLength: 1, maxLength: 2 });
  const survivesRestarts = fc.asyncProperty(cuts, async (unsorted) => {
    const starts = [0, ...unsorted.sort((a, b) => a - b)];
    let monitor = await testMonitor();
    for (const [part, start] of starts.entries()) {
      await monitor.ingestRows(rows.slice(start, starts[part + 1]));
      await monitor.close();
      monitor = await testMonitor({}, monitor.data);
    }
    expect(resultOf(monitor)).toEqual(expected);
  });
  await fc.assert(survivesRestarts, { seed: 4, numRuns: 2 });
});
