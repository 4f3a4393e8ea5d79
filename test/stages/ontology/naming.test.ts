import { describe, expect, it } from "vitest";
import { wholeNameOf } from "../../../src/stages/ontology/counts/whole-name.js";
import { meanTheSame } from "../../../src/stages/ontology/methods/namesakes.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, labelsOf, namesIn, report, STANDING } from "./rows.js";

describe("a whole name", () => {
  it.each([
    ["Quillon", "They met Foreign Minister Ysolde Quillon there. Quillon left.", "Ysolde Quillon"],
    ["Quillon", "They met the Secretary of State Ysolde Quillon there.", "Ysolde Quillon"],
    ["Haddani", "They met Abu Tarek al-Haddani there.", "Abu Tarek al-Haddani"],
    ["Veltrane", "They visited Norway's Veltrane today.", "Veltrane"],
    ["Veltrane", "They visited Oslo, Veltrane said.", "Veltrane"],
    ["Korvath", "They bought Korvathium and then Korvath Marine Holdings in May.", "Korvath Marine Holdings"],
    ["Quillon Resigns", "They say that Quillon will go.", undefined],
  ])("of %s in “%s”", (name, text, whole) => {
    expect(wholeNameOf(name, [text, text, text])).toBe(whole);
  });

  it("is not what a few texts happen to put beside it", () => {
    const texts = ["the Lisbon Police came", "in Lisbon today", "to Lisbon and back", "the Lisbon Police left"];
    expect(wholeNameOf("Lisbon", texts)).toBe("Lisbon");
  });
});

it("takes acronyms and synonyms for the same subject, and kinds for others", () => {
  expect([meanTheSame("IMF", "International Monetary Fund"), meanTheSame("cars", "automobile")]).toEqual([true, true]);
  expect([meanTheSame("IMF", "World Bank"), meanTheSame("cars", "taxi")]).toEqual([false, false]);
});

describe("a new name", () => {
  const about = (day, n) => ({
    ...report("volcano", { day }),
    title: `Quillon and the volcano, part${n}`,
    text: `It is about the volcano, said Ysolde Quillon at place${n}. There is lava and ash, and so Quillon has left.`,
  });

  it("trends and is a label at its third document, beside the news that it came with, and does not flap", async () => {
    const monitor = await testMonitor();
    const eruption = Array.from({ length: 6 }, () => report("volcano", { day: 30 }));
    await monitor.ingestRows([...daily(STANDING, 0, 30), ...eruption, about(30, 1), about(31, 2)]);
    expect(monitor.subjects("term.trending")).toEqual(["volcano"]);
    await monitor.ingestRows([about(31, 3)]);
    expect(monitor.subjects("term.trending")).toEqual(["volcano", "Ysolde Quillon"]);
    expect(namesIn(monitor)).toContain("Ysolde Quillon");
    await monitor.ingestRows(daily(STANDING, 32, 15));
    expect(monitor.subjects("label.deleted")).toEqual([]);
    expect(await monitor.search("", { label: "quillon" })).toHaveLength(3);
  });
});

it("gives a label to documents that use another word for it", async () => {
  const monitor = await testMonitor();
  const reworded = (row) => ({
    ...row,
    title: row.title.replace("ferry", "ferryboat"),
    text: `On the ferryboat, ${row.url}.`,
  });
  const rows = daily(STANDING, 0, 40).map((row, at) => (at % 20 === 2 ? reworded(row) : row));
  await monitor.ingestRows(rows);
  expect(labelsOf(monitor, rows[2])).toEqual(["ferry"]);
});
