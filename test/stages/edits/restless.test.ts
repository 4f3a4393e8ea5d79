import { describe, expect, it } from "vitest";
import { DAY } from "../../../src/core/time.js";
import { eventsAmong, framed, product, URL } from "./support.js";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const line = (text) => product(`<p>${text}</p>`);
const status = (state) =>
  framed(
    "Service status",
    `<p>This page shows how our services are doing, and is updated by the engineer on duty.</p>
    <h2>Payments</h2><p>${state}</p><h2>Search</h2><p>Operational</p>`,
  );
const INCIDENT = ["Operational", "Investigating", "Identified", "Monitoring", "Resolved"];

describe("every change is told", () => {
  it.each([
    [
      "stock that runs out",
      range(0, 14)
        .toReversed()
        .map((n) => line(`Noch ${n} Stück`)),
    ],
    [
      "stock that runs out, in JSON",
      range(0, 14)
        .toReversed()
        .map((stock) => ({ name: "Trail boot with a waxed upper", stock })),
    ],
    ["stock that runs out and is filled", [9, 7, 4, 2, 0, 12, 11, 8].map((n) => line(`${n} left`))],
    ["a price", range(100, 115).map((n) => line(`${n},99 zł`))],
    ["a price in JSON", range(100, 115).map((preis) => ({ name: "Trail boot with a waxed upper", preis }))],
    ["an incident", [...INCIDENT, "Operational"].map(status)],
    ["a list that grows", range(1, 12).map((n) => range(1, n).map((id) => ({ id, title: `Pilot ${id}` })))],
    [
      "a list that moves on",
      range(1, 12).map((n) => ({
        site: "Vacancies at the port of Bergen, in all trades",
        jobs: [{ title: `Pilot ${"i".repeat(n)}` }],
      })),
    ],
  ])("of %s", async (_, versions) => {
    expect((await eventsAmong(versions)).told).toEqual(range(1, versions.length - 1));
  });

  it.each([
    ["two states", ["In stock", "Out of stock"]],
    ["three states", ["In stock", "Few left", "Sold out"]],
  ])("of %s that take turns from day to day", async (_, states) => {
    const versions = range(0, 14).map((n) => line(states[n % states.length]));
    expect((await eventsAmong(versions, { gap: DAY })).told).toEqual(range(1, 14));
  });

  it("of cards that sell out one after another", async () => {
    const cards = (n) =>
      product(
        range(1, 12)
          .map((size) => `<div><h3>Size ${size}</h3><p>${size <= n ? "Sold out" : "In stock"}</p></div>`)
          .join(""),
      );
    expect((await eventsAmong(range(0, 12).map(cards))).told).toEqual(range(1, 12));
  });
});

describe("a line that flaps", () => {
  const flaps = (n, more = "<p>In stock</p>") =>
    product(`<p>${n % 2 ? "Free returns" : "Ships today"}</p><h2>Red</h2>${more}`);

  it("is said to once, while the page is shown as it stands", async () => {
    const { changed, monitor } = await eventsAmong(range(0, 19).map((n) => flaps(n)));
    expect(changed.map(({ reason }) => reason.includes("back and forth"))).toEqual([...Array(5).fill(false), true]);
    expect(monitor.edits.page(URL)).toMatchObject({ heldBack: 13, restless: ["Free returns"] });
    expect(monitor.edits.diff(URL).to).toMatchObject({ version: 20, kind: "held" });
  });

  it("hides neither a third value nor the return of another line", async () => {
    const versions = [
      ...range(0, 9).map((n) => flaps(n)),
      flaps(10, "<p>Sold out</p>"),
      flaps(11),
      flaps(12).replace("Ships today", "Recalled"),
    ];
    expect((await eventsAmong(versions)).excerpts.slice(6)).toEqual([
      "Red: [-In stock-]{+Sold out+}",
      "Red: [-Sold out-]{+In stock+}",
      expect.stringContaining("{+Recalled+}"),
    ]);
  });

  it("may be one that comes and goes, or the whole of a long page", async () => {
    expect((await eventsAmong(range(0, 11).map((n) => product(n % 2 ? "<p>Sale</p>" : "")))).told).toEqual(range(1, 6));
    const long = (n) =>
      product(
        range(1, 120)
          .map((row) => `<p>Row ${row} of server ${"AB"[n % 2]}</p>`)
          .join(""),
      );
    expect((await eventsAmong(range(0, 11).map(long))).told).toEqual(range(1, 6));
  });
});

describe("a figure that always moves", () => {
  it("is held back once it counts upwards, in any language", async () => {
    const { told, monitor } = await eventsAmong(range(0, 9).map((n) => line(`Katsottu ${1200 + 7 * n} kertaa`)));
    expect(told).toEqual([1, 2, 3]);
    expect(monitor.edits.page(URL)).toMatchObject({ versions: 10, heldBack: 6 });
  });

  it("is told when it leaps, reaches zero or leaves it", async () => {
    const jitter = [40, 43, 41, 45, 42, 47, 44, 48, 39, 46, 38, 49, 37];
    const { told } = await eventsAmong([...jitter, 300, 290, 0, 35].map((n) => line(`Response time: ${n} ms`)));
    expect(told).toEqual([...range(1, 10), 13, 15, 16]);
  });
});

it("a few slogans that take turns at every visit are held back", async () => {
  const slogans = ["Go further", "Built to last", "Made in Norway", "Walk on"];
  expect((await eventsAmong(range(0, 19).map((n) => line(slogans[n % 4])))).told).toEqual(range(1, 10));
});
