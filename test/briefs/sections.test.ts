import { expect, test } from "vitest";
import { sectionsOf } from "../../src/briefs/sections.js";
import { TimeZone } from "../../src/core/days.js";

const url = "https://www.nordcell.example/pricing";
const rise = (subject, documents) => ({
  type: "term.trending",
  subject,
  time: "2026-03-02T12:00:00Z",
  data: { url, reason: "Up.", documents, expected: 1 },
});
const name = (type, subject, more) => ({
  type: `list.item-${type}`,
  subject,
  data: { list: "makers", pages: 2, ...more },
});
const edit = (text) => ({
  type: "document.changed",
  subject: url,
  data: { url, title: "Pricing", diff: [{ parts: [{ kind: "added", text }] }] },
});
const titlesOf = (events) => sectionsOf(events).sections.flatMap(({ items }) => items.map(({ title }) => title));

test("a page's edits are one item, with its site and the latest of them", () => {
  expect(sectionsOf([edit("first"), edit("second")]).sections[0].items).toMatchObject([
    { text: "nordcell.example · Edited 2 times. The latest edit:", lines: [{ parts: [{ text: "second" }] }] },
  ]);
});

test("a name is new unless it has left again, or the user added it", () => {
  const events = [name("added", "A"), name("added", "B"), name("removed", "A"), name("added", "C", { isByUser: true })];
  expect(titlesOf(events)).toEqual(["B"]);
});

test("rising subjects come steepest first, each under its full name and with a headline", () => {
  const events = [
    rise("smoke", 9),
    rise("Lind", 5),
    rise("Ana Lind", 4),
    rise("FSA", 7),
    rise("Fire Safety Agency", 6),
  ];
  expect(titlesOf(events)).toEqual(["smoke", "Fire Safety Agency", "Ana Lind"]);
  expect(
    sectionsOf(events, { headlineAt: () => "Plant burns", zone: new TimeZone("UTC") }).sections[0].items[0].text,
  ).toBe("9 reports by 2 March 2026, up from about 1: “Plant burns”");
});

test("what does not fit is counted", () => {
  const events = Array.from({ length: 12 }, (_, at) => name("added", `Maker ${at}`));
  expect(sectionsOf(events)).toMatchObject({ sections: [{ items: { length: 10 } }], leftOut: ["2 more new names"] });
});
