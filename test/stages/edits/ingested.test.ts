import { describe, expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { article } from "../../support/site.js";
import { day, INTRO, ingested, page, URL } from "./support.js";

const CHALLENGE = article("Just a moment...", "Checking your browser before you go on.");
const QUOTES = [
  "Superb service",
  "Would buy again",
  "Fast and friendly",
  "Never a fault",
  "Five stars",
  "Good value",
].map((words) => `“${words}”`);

describe("document.changed", () => {
  it("ignores a new order and aged times, then shows the one figure that changed", async () => {
    const monitor = await ingested([
      page("Posted 1 day ago", "Range: 400 km", "Weight: 90 kg"),
      page("Weight: 90 kg", "Posted 2 days ago", "Range: 400 km"),
      page("Range: 450 km", "Weight: 90 kg", "Posted 3 days ago"),
    ]);
    expect(monitor.logged("document.changed")).toMatchObject([
      {
        subject: URL,
        time: day(2),
        data: {
          reason: "It was edited: 1 line changed.",
          url: URL,
          title: "Pricing",
          topics: [],
          excerpt: expect.stringContaining("Range: [-400-]{+450+} km"),
          from: 2,
          to: 3,
          since: day(1),
          changes: 1,
        },
      },
    ]);
  });

  const flapping = ["A", "B", "A", "B", "C"].map((name) => page(`The contact is team ${name}`));
  const timesOf = (monitor) => monitor.logged("document.changed").map(({ time, data }) => [time, data.isReturn]);

  it("fires only for the first B and for C in A, B, A, B, C, if returns are turned off", async () => {
    expect(timesOf(await ingested(flapping, { edits: { reportReturns: false } }))).toEqual([
      [day(1), false],
      [day(4), false],
    ]);
  });

  it("reports each return", async () => {
    const monitor = await ingested(flapping);
    expect(timesOf(monitor)).toEqual([
      [day(1), false],
      [day(2), true],
      [day(3), true],
      [day(4), false],
    ]);
  });

  it("knows a return through noise, but not after half a year", async () => {
    const monitor = await testMonitor();
    const row = (days, price) => ({ url: URL, date: day(days), html: page(price, `${days} days ago`) });
    await monitor.ingestRows([row(0, "$1"), row(1, "$2"), row(2, "$1"), row(200, "$2")]);
    expect(timesOf(monitor)).toEqual([
      [day(1), false],
      [day(2), true],
      [day(200), false],
    ]);
  });

  it("reports a new headline, and the topics that the page matches", async () => {
    const topics = { cells: { query: "solid-state battery" } };
    const monitor = await ingested([article("Plant opens", INTRO), article("Plant closes", INTRO)], { topics });
    expect(monitor.logged("document.changed")).toMatchObject([
      { data: { excerpt: "Plant [-opens-]{+closes+}", topics: ["cells"] } },
    ]);
  });

  it("shows a short line under its label, but not under a counter", async () => {
    const monitor = await ingested([page("Team", "$1", "4 views", "Sold out"), page("Team", "$2", "9 views", "Sold")]);
    expect(monitor.excerpts()).toEqual(["Team: [-$1-]{+$2+}\nSold[- out-]"]);
  });

  it("never takes a block page for the baseline", async () => {
    const monitor = await ingested([
      CHALLENGE,
      page("$1"),
      CHALLENGE,
      article("Error", "Oops"),
      page("$1"),
      CHALLENGE,
      page("$2"),
    ]);
    expect(monitor.logged("document.changed")).toMatchObject([{ data: { from: 5, to: 7, changes: 1 } }]);
    expect(monitor.logged("document.blocked").map(({ time }) => time)).toEqual([day(2), day(5)]);
  });

  it("does not schedule visits to ingested addresses", async () => {
    const monitor = await ingested([page()], { topics: { cells: { query: "solid-state battery" } }, edits: {} });
    expect(monitor.edits.page(URL)).toMatchObject({ state: "idle", topics: ["cells"], dueAt: undefined });
  });
});

describe("restless lines", () => {
  it("learns a rotating line, and still reports an edit beside it", async () => {
    const versions = QUOTES.map((quote) => page(quote, "Reviews", "Range: 400 km"));
    const monitor = await ingested([...versions, page("“Highly recommended”", "Reviews", "Range: 450 km")]);
    expect(monitor.logged("document.changed").map(({ time }) => time)).toEqual([1, 2, 3, 6].map(day));
    expect(monitor.excerpts().at(-1)).toMatch(/^[^\n]*Range: \[-400-\]\{\+450\+\} km$/);
    expect(monitor.edits.page(URL).restless).toEqual(["“Highly recommended”"]);
  });

  it("learns one number in a line, and not the other", async () => {
    const line = (queue, desks) => page(`Served: ${queue}, desks open: ${desks}`);
    const monitor = await ingested([...[105, 108, 113, 121, 134, 155].map((queue) => line(queue, 2)), line(155, 3)]);
    expect(monitor.logged("document.changed").map(({ time }) => time)).toEqual([1, 2, 3, 6].map(day));
  });

  it("reports a line that is added next to a restless one", async () => {
    const monitor = await ingested([...QUOTES.map((quote) => page(quote)), page("Recall of all packs", "Lovely")]);
    expect(monitor.excerpts().at(-1)).toContain("Recall of all packs");
  });

  it.each([
    ["a price", (n) => page(`Team: $${n} a month`)],
    ["a bare price", (n) => page("Team", `${n},99 €`)],
    ["new entries", (n) => page(...QUOTES.slice(0, n).reverse())],
    ["a list that moves on", (n) => page(...[n + 2, n + 1, n].map((entry) => `Release ${entry} is out`))],
    ["the only line", (n) => article("Now", `The pack is at station ${n}`)],
    ["all of the text", (n) => article("Now", QUOTES[n])],
  ])("never learns %s", async (_, version) => {
    expect((await ingested([0, 1, 2, 3, 4, 5].map(version))).excerpts()).toHaveLength(5);
  });

  it("learns nothing if that is turned off", async () => {
    const monitor = await ingested(
      QUOTES.map((quote) => page(quote)),
      { edits: { learn: false } },
    );
    expect(monitor.excerpts()).toHaveLength(5);
  });
});

describe("reading", () => {
  const versions = [
    page("Old line", "Team", "$1"),
    page("Old line", "Team", "$2"),
    page("Team", "$2", "New words here"),
  ];

  it("pages through versions and edited pages", async () => {
    const monitor = await ingested(versions);
    const other = "https://maker.example/other";
    await monitor.ingestRows(["one", "two"].map((text) => ({ url: other, text })));
    const { edits } = monitor;
    const first = edits.versions(URL, { limit: 2 });
    expect(first.items).toMatchObject([
      { version: 3, kind: "edit", changes: 2 },
      { version: 2, time: day(1) },
    ]);
    expect(edits.versions(URL, { cursor: first.next })).toMatchObject({
      items: [{ version: 1, kind: "baseline" }],
      next: undefined,
    });
    const newest = edits.edited({ limit: 1 });
    expect(newest.items).toMatchObject([{ url: other, edits: 1 }]);
    expect(edits.edited({ cursor: newest.next })).toEqual({ items: [expect.objectContaining({ url: URL, edits: 2 })] });
    expect(edits.edited({ topic: "absent" }).items).toEqual([]);
  });

  it("gives rows for any two versions", async () => {
    const { edits } = await ingested(versions);
    expect(edits.diff(URL, { from: 1, to: 3 }).rows.map(({ kind }) => kind)).toEqual([
      "same",
      "same",
      "removed",
      "same",
      "changed",
      "added",
    ]);
    expect(() => edits.diff(URL, { from: 9 })).toThrow("it has had 3 versions");
  });

  it("shows a diff on the command line", async () => {
    const { data } = await ingested(versions);
    const diff = (...args) => runCommand(["diff", ...args, "--data", data]);
    expect((await diff("maker.example/pricing", "--to", 2)).stdout).toContain("  Team\n~ [-$1-]{+$2+}");
    expect((await diff(URL, "--json")).lines()).toMatchObject([
      { from: { version: 2 }, to: { version: 3 }, changes: 2 },
    ]);
    expect((await diff(URL, "--list", "--json")).lines()).toHaveLength(3);
    expect(await diff("https://maker.example/none")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("no version"),
    });
  });
});

it("reports an edit that was made while a page's options were out of the config", async () => {
  const prices = (price) => page(`<b id="price">A cell costs ${price} crowns.</b>`);
  const configWith = (options) => ({ topics: { t: { query: "zeppelin", pages: [{ url: URL, ...options }] } } });
  const monitor = await ingested([prices("ten")], configWith({ select: ["#price"] }));
  for (const [options, price] of [
    [{}, "twelve"],
    [{ select: ["#price"] }, "twelve"],
  ]) {
    await monitor.reload(loadSettings(configWith(options)));
    await monitor.ingestRows([{ url: URL, html: prices(price) }]);
  }
  expect(monitor.excerpts()).toEqual([expect.stringMatching(/ten.*twelve/s)]);
});
