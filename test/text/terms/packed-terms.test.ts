import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseText } from "../../../src/text/terms/analyse-text.js";
import { columnsOf, packTerms, unpackTerms } from "../../../src/text/terms/packed-terms.js";
import { demoRows } from "../../support/demo-rows.mjs";

function expectRoundTrip(bag, text) {
  const packed = packTerms(bag, text);
  const rowsOf = ({ keys, spellings, countsAndFlags, steps }) =>
    bag.terms.map((_, at) => [keys[at], spellings[at], countsAndFlags[at], steps[at]]);
  // The store has the text in UTF-8.
  const unpacked = unpackTerms(packed.bytes, Buffer.from(text).toString());
  expect(rowsOf(unpacked)).toEqual(rowsOf(columnsOf(packed)));
  expect(rowsOf(unpacked).map((row) => row.slice(0, 2))).toEqual(bag.terms.map(({ key, written }) => [key, written]));
  expect(unpacked.words).toBe(bag.words);
}

const WORDS = [
  "New",
  "York",
  "running",
  "ICE",
  "U.S.",
  "İzmir",
  "Straße",
  "ΟΔΟΣ",
  "北京市",
  "𠮷野家",
  "𝐀𝐁",
  "café",
  "e\u0301",
  "C++",
  "3.5",
];
const GAPS = [" ", " ", "-", "\n", "\n\n", ". ", "'s ", "\u00ad", "\ud83d", "😀", "\ufeff", "\0"];
const prose = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...GAPS)), { maxLength: 60, size: "max" })
  .map((pairs) => pairs.flat().join(""));

test("the terms of any text come back from their bytes", () => {
  const text = fc.oneof(prose, fc.string({ unit: "binary", maxLength: 200 }));
  const property = fc.property(text, text, fc.constantFrom("en", "de", "tr", "zh", "ru"), (title, text, language) =>
    expectRoundTrip(analyseText({ title, text }, language), text),
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("they come back from beside a text that is not theirs", () => {
  const property = fc.property(prose, prose, (text, other) =>
    expectRoundTrip(analyseText({ title: "", text }, "en"), other),
  );
  fc.assert(property, { seed: 2 });
});

test("spellings that the text has take less room", () => {
  const text = demoRows()
    .map((row) => row.text)
    .join("\n\n");
  const bag = analyseText({ title: "", text }, "en");
  expect(packTerms(bag, text).bytes.length).toBeLessThan(0.8 * packTerms(bag, "").bytes.length);
});
