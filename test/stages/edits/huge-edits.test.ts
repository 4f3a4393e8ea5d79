import { expect, test } from "vitest";
import { compare } from "../../../src/stages/edits/compare/compare.js";
import { markedUp, passagesOf } from "../../../src/stages/edits/compare/passages.js";
import { plainValues } from "../../../src/text/values/value.js";

const lines = (count, word) => Array.from({ length: count }, (_, index) => `Row ${index} is ${word}`).join("\n");

function summaryOf(before, after) {
  const { changes, after: newLines } = compare(plainValues(before), plainValues(after));
  const isRough = changes.some((change) => change.isRough === true);
  return {
    changes: changes.length,
    isRough,
    first: markedUp(
      passagesOf(
        changes,
        newLines.map(({ value }) => value),
      )[0].parts,
    ),
  };
}

test("a small edit of a long page is looked into as any other", () => {
  const page = lines(20_000, "open");
  expect(summaryOf(page, page.replace("Row 7 is open", "Row 7 is over"))).toEqual({
    changes: 1,
    isRough: false,
    first: "Row 7 is [-open-]{+over+}",
  });
});

test("too many changed lines are paired by their order", () => {
  expect(summaryOf(lines(6000, "open"), lines(6000, "over"))).toEqual({
    changes: 6000,
    isRough: true,
    first: "Row 0 is [-open-]{+over+}",
  });
});

test("an edit beyond the last line that counts is still found and shown", () => {
  const page = lines(200_000, "open");
  const { changes, first } = summaryOf(page, page.replace("Row 190000 is open", "Row 190000 is over"));
  expect([changes, first]).toEqual([1, expect.stringContaining("Row 190000 is [-open-]{+over+}")]);
});
