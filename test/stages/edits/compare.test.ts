import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare as compareValues } from "../../../src/stages/edits/compare/compare.js";
import { markedUp, partsOf, passagesOf } from "../../../src/stages/edits/compare/passages.js";
import { rowsOf } from "../../../src/stages/edits/compare/rows.js";
import { diffWords } from "../../../src/stages/edits/compare/words.js";
import { plainValues } from "../../../src/text/values/value.js";

const compare = (before, after) => compareValues(plainValues(before), plainValues(after));
const edits = (before, after) => compare(before, after).changes.map((change) => markedUp(partsOf(change)));
const side = (parts, without) => parts.flatMap(({ kind, text }) => (kind === without ? [] : text)).join("");

describe("noise", () => {
  it.each([
    ["Posted 1 day ago by Ana", "Posted 2 days ago by Ana"],
    ["Updated just now", "Updated about an hour ago"],
    ["Updated 23h ago", "Updated yesterday"],
    ["Ana · 59 minutes ago", "Ana · 1 hour, 2 minutes ago"],
    ["vor einem Tag", "vor 2 Tagen"],
    ["il y a 3 heures", "il y a un jour"],
    ["hace 5 minutos", "hace 2 días"],
    ["3時間前", "1日前"],
    ["999 views · 1 comment", "1.2K views · 14 comments"],
    ["Comments (3)", "Comments (4)"],
    ["This page has been viewed 1,204 times.", "This page has been viewed 1,377 times."],
    ["Page generated in 0.031 seconds", "Page generated in 0.12 seconds"],
    ["5 minut temu", "2 godziny temu"],
    ["för 3 dagar sedan", "för 1 vecka sedan"],
    ["2 saat önce", "1 gün önce"],
    ["1.204 Aufrufe", "1.377 Aufrufe"],
    ["© 2024 Maker", "© 2019–2025 Maker"],
    ["Request ID: 8f2a77c1", "Request ID: 90bb12fe"],
    ['It\'s "new" - really', "It’s “new” – really"],
    ["One sentence. Another one.", "One sentence.\n\nAnother one."],
    ["wrapped at one\nwidth or another", "wrapped at\none width or another"],
    ["Apples $1\nPears $2\nPlums $3", "Plums $3\nPears $2\nApples $1"],
    ["Basic\n$10\nPro\n$20", "Pro\n$20\nBasic\n$10"],
  ])("%j to %j is no edit", (before, after) => expect(edits(before, after)).toEqual([]));
});

describe("edits", () => {
  it.each([
    ["Team | $12 a month", "Team | $14 a month", "Team | [-$12-]{+$14+} a month"],
    ["Ships in 3 days", "Ships in 5 days", "Ships in [-3-]{+5+} days"],
    ["Up to 10,000 views", "Up to 5,000 views", "Up to [-10,000-]{+5,000+} views"],
    ["The fair drew 900 visitors.", "The fair drew 90 visitors.", "The fair drew [-900-]{+90+} visitors."],
    ["Closes 2025-03-01 12:00:00", "Closes 2025-03-08 12:00:00", "Closes 2025-03-[-01-]{+08+} 12:00:00"],
    ["The offer ends today", "The offer ends tomorrow", "The offer ends [-today-]{+tomorrow+}"],
    ["We may sell data", "We may not sell data", "We may {+not +}sell data"],
    ["Ana sued Bo", "Bo sued Ana", "[-Ana-]{+Bo+} sued [-Bo-]{+Ana+}"],
    ["It is 5 degrees", "It is -5 degrees", "It is {+-+}5 degrees"],
    ["价格上涨了", "价格下降了", "价格[-上涨-]{+下降+}了"],
    ["a\nb", "a\nb\nb", "{+b+}"],
  ])("%j to %j shows as %j", (before, after, shown) => expect(edits(before, after)).toEqual([shown]));

  it("sees two plans trade their prices", () => {
    expect(edits("Basic\n$10\nPro\n$20", "Basic\n$20\nPro\n$10")).toEqual(["[-$10-]{+$20+}", "[-$20-]{+$10+}"]);
  });

  it("finds the edited line among shuffled ones", () => {
    const after = "Ferries leave at noon\nTrains stop here\nBuses run all week";
    expect(edits("Buses run all night\nFerries leave at noon\nTrains stop here", after)).toEqual([
      "Buses run all [-night-]{+week+}",
    ]);
  });

  it("does not mark a relative time beside the edit", () => {
    const { changes, after } = compare("Cells: 40 (1 day ago)", "Cells: 44 (2 days ago)");
    expect(
      markedUp(
        passagesOf(
          changes,
          after.map(({ value }) => value),
        )[0].parts,
      ),
    ).toBe("Cells: [-40-]{+44+} (2 days ago)");
  });

  it("names the plan above a bare price, and cuts long context", () => {
    const prose = "word ".repeat(100);
    const { changes, after } = compare(`Pro\n$20\n${prose}old ${prose}`, `Pro\n$25\n${prose}new ${prose}`);
    const [price, sentence] = passagesOf(
      changes,
      after.map(({ value }) => value),
    );
    expect(price.under).toBe("Pro");
    expect(markedUp(sentence.parts)).toMatch(/^… (word ){10,16}\[-old-\]\{\+new\+\}( word){10,16} …$/);
  });

  it("bounds what an event carries, however much changed", () => {
    const text = (word) => Array.from({ length: 5000 }, (_, index) => `${word} and `.repeat(index ? 3 : 90)).join("\n");
    const { changes, after } = compare(text("old"), text("new"));
    expect(changes).toHaveLength(5000);
    expect(
      passagesOf(
        changes,
        after.map(({ value }) => value),
      ),
    ).toHaveLength(50);
  });
});

describe("properties", () => {
  const line = fc.array(fc.constantFrom("a", "cell", "pack", "7", "$9", "2 days ago", "電", "."), {
    minLength: 1,
    maxLength: 5,
  });
  const lines = fc.array(
    line.map((words) => words.join(" ")),
    { maxLength: 12 },
  );
  const check = (property) => fc.assert(property, { seed: 6, numRuns: 500 });

  it("a word diff spells both texts", () => {
    const text = fc.string({ unit: "grapheme" });
    check(
      fc.property(text, text, (before, after) => {
        const parts = diffWords(before, after);
        expect([side(parts, "added"), side(parts, "removed")]).toEqual([before, after]);
      }),
    );
  });

  it("the rows hold every line of both versions once, and every change shows something", () => {
    check(
      fc.property(lines, lines, (before, after) => {
        const comparison = compare(before.join("\n"), after.join("\n"));
        const rows = rowsOf(comparison);
        const left = rows.filter((row) => row.before).sort((a, b) => a.before - b.before);
        expect(left.map(({ parts }) => side(parts, "added"))).toEqual(before);
        expect(rows.filter((row) => row.after).map(({ parts }) => side(parts, "removed"))).toEqual(after);
        for (const change of comparison.changes) expect(partsOf(change).some(({ kind }) => kind !== "same")).toBe(true);
      }),
    );
  });

  it("no order of worded lines is an edit", () => {
    const worded = lines.map((all) => all.map((text) => `item ${text}`));
    const shuffled = worded.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    check(
      fc.property(shuffled, ([before, after]) => void expect(edits(before.join("\n"), after.join("\n"))).toEqual([])),
    );
  });
});
