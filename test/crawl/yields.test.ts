import fc from "fast-check";
import { expect, test } from "vitest";
import { Yields } from "../../src/crawl/priority/yields.js";
import { termId } from "../../src/text/terms/term-id.js";

const TRAITS = Array.from({ length: 300 }, (_, number) => termId(`trait ${number}`));
const pages = fc.array(fc.tuple(fc.subarray(TRAITS, { maxLength: 40 }), fc.constantFrom(0, 0.25, 1)), {
  maxLength: 40,
});
const surplusesOf = (yields) => TRAITS.map((trait) => yields.surplusOf([trait]));

function plainSurpluses(recorded, capacity) {
  const tallies = new Map();
  for (const [traits, relevance] of recorded) {
    for (const trait of traits) tallies.set(trait, [...(tallies.get(trait) ?? []), relevance]);
    if (tallies.size <= capacity) continue;
    const rarestFirst = [...tallies].sort((a, b) => a[1].length - b[1].length);
    for (const [trait] of rarestFirst.slice(0, -Math.ceil(capacity / 2))) tallies.delete(trait);
  }
  const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
  const mean = sum(recorded.map(([, relevance]) => relevance)) / (recorded.length || 1);
  return TRAITS.map((trait) => tallies.get(trait) ?? []).map(
    (own) => (sum(own) - mean * own.length) / (own.length + 1),
  );
}

test("yields agree with a plain tally that drops its rarest and oldest traits, also after a save", () => {
  const property = fc.property(pages, fc.integer({ min: 1, max: 200 }), (recorded, capacity) => {
    const yields = new Yields(capacity);
    for (const [traits, relevance] of recorded) yields.record(traits, relevance);
    const expected = plainSurpluses(recorded, capacity);
    expect(surplusesOf(yields)).toEqual(expected);
    expect(surplusesOf(new Yields(capacity, yields.save()))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("traits that were saved in words are read", () => {
  const saved = { keys: ["cell"], relevance: new Float32Array([3]), pages: new Float32Array([3]) };
  expect(new Yields(10, { ...saved, all: { relevance: 3, pages: 6 } }).surplusOf([termId("cell")])).toBe(0.375);
});
