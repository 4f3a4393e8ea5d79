import fc from "fast-check";
import { expect, test } from "vitest";
import { summarise } from "../../src/briefs/summary/summarise.js";
import { DAY } from "../../src/core/time.js";
import { Query } from "../../src/text/query/query.js";
import { plantFire } from "../support/plant-fire.js";

const LEAD = "A fire closed the Nordcell battery plant in Halvik on Monday, and 300 workers left the site unhurt.";
const FIRE = ["wire", "post", "mail", "sun"].map((source) => ({ ...plantFire(source), language: "en", source }));

function report(source, paragraphs, more = {}) {
  const title = "Fire closes Halvik battery plant";
  return { url: `https://${source}.example/`, source, language: "en", title, text: paragraphs.join("\n\n"), ...more };
}
const told = (reports) => summarise(reports).summary.map(({ text }) => text);

test("says what the sources share, and not what one source says often", () => {
  const aside = ["The harbour festival in Halvik drew record crowds of sailors on Sunday."];
  const many = [1, 2, 3, 4, 5].map((n) =>
    report("blog", aside, { url: `https://blog.example/${n}`, title: "Festival" }),
  );
  const summary = told([...many, ...FIRE]).join(" ");
  expect(summary).toMatch(/battery plant.*Monday/);
  expect(summary).not.toContain("festival");
});

test("tells the news once, though each report opens with it", () => {
  expect(told(FIRE).filter((sentence) => sentence.includes("Monday"))).toHaveLength(1);
});

test.each([
  "He said that the fire at the Nordcell battery plant in Halvik sent 300 workers home on Monday.",
  "But the fire at the Nordcell battery plant in Halvik sent 300 workers home on Monday.",
  "Nordcell also sent 300 workers home from the fire at its battery plant in Halvik on Monday.",
  "MEMBERS ONLY T he fire at the Nordcell battery plant in Halvik sent 300 workers home on Monday.",
  "On Monday, it sent 300 workers home from the fire at the Nordcell battery plant in Halvik.",
  "If you’re near the Nordcell battery plant in Halvik, Monday's fire and its 300 workers are no news.",
  "Did a fire close the Nordcell battery plant in Halvik on Monday, with 300 workers inside?",
])("does not open with: %s", (leaning) => {
  const plain = "Nordcell has shut its plant in Halvik after a fire.";
  expect(told([report("a", [leaning]), report("b", [plain])])).toEqual([plain]);
});

test("takes a sentence that points back only right after what it points to", () => {
  const next = "It began in a drying room, where lithium cells are kept before they are shipped.";
  expect(told([report("a", [LEAD, next])])).toEqual([LEAD, next]);
  expect(told([report("a", [LEAD, "Click here for a map.", next])])).toEqual([LEAD]);
});

test("does not pass off a quotation without marks as the report's own words", () => {
  const speech = "Careless Nordcell managers let the drying room burn for hours. I will have them sacked.";
  expect(told([report("a", [LEAD, speech])])).toEqual([LEAD]);
});

test("tells what happened rather than what an earlier report foretold, under a headline that agrees", () => {
  const before = report(
    "a",
    ["The Halvik council will vote on Tuesday on the permit for the Nordcell battery plant."],
    {
      title: "Halvik council to vote on Nordcell battery plant permit",
      time: 0,
    },
  );
  const after = report(
    "b",
    ["The Halvik council refused the permit for the Nordcell battery plant in a vote on Tuesday."],
    {
      title: "BREAKING: Halvik council refuses Nordcell permit",
      time: DAY,
    },
  );
  expect(summarise([before, after])).toMatchObject({
    title: "Halvik council refuses Nordcell permit",
    summary: [{ text: after.text, url: after.url }],
  });
});

test("keeps to the language of most reports", () => {
  const german = report("de", ["Ein Brand hat am Montag das Werk von Nordcell in Halvik zerstört."], {
    language: "de",
  });
  const { language, summary } = summarise([german, ...FIRE]);
  expect(language).toBe("en");
  expect(summary.map(({ url }) => url)).not.toContain(german.url);
});

test("has a headline and no summary where there is no whole sentence", () => {
  expect(summarise([report("a", ["Fire at plant"], { title: "" })])).toMatchObject({
    title: "Fire at plant",
    summary: [],
  });
});

const word = fc.constantFrom(
  ..."fire plant Halvik Nordcell workers closed the a of he said Monday cells 300 smoke police".split(" "),
);
const sentence = fc
  .tuple(
    fc.constantFrom("A", "He", "Nordcell", "But", "“The"),
    fc.array(word, { maxLength: 100, size: "max" }),
    fc.constantFrom(".", "?", ".”", ""),
  )
  .map(([first, words, stop]) => `${[first, ...words].join(" ")}${stop}`);

test("any summary has at most 80 words, each sentence once and as it stands in the report that it cites", () => {
  const property = fc.property(
    fc.array(fc.array(sentence, { maxLength: 8 }), { minLength: 1, maxLength: 5 }),
    (texts) => {
      const reports = texts.map((paragraphs, at) => report(`source${at}`, paragraphs));
      const { summary } = summarise(reports);
      expect(summary.flatMap(({ text }) => text.split(" ")).length).toBeLessThanOrEqual(80);
      expect(new Set(summary.map(({ text }) => text)).size).toBe(summary.length);
      for (const { text, url } of summary) {
        expect(reports.find((one) => one.url === url).text.replace(/\s+/g, " ")).toContain(text);
      }
    },
  );
  fc.assert(property, { seed: 18, numRuns: 150 });
});

test("opens with the report that is on the reader's topic, under a headline that the summary bears out", () => {
  const drones = "Drones from Skyhaul watched the fire at the Halvik plant through Monday night.";
  const reports = [report("a", [LEAD]), report("b", [drones], { title: "Skyhaul drones watch over Halvik" })];
  expect(told(reports)[0]).toBe(LEAD);
  expect(summarise(reports, new Query("drone"))).toMatchObject({
    title: reports[1].title,
    summary: [{ text: drones }],
  });
});

test("may open with a sentence that points at the calendar", () => {
  const dated = "This weekend a fire closed the Nordcell battery plant in Halvik, and 300 workers left the site.";
  expect(told([report("a", [dated]), report("b", ["Nordcell has shut a plant for some days."])])[0]).toBe(dated);
});
