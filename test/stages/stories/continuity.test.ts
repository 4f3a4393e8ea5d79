import { expect, test } from "vitest";
import { continuity, overlap } from "../../../src/stages/stories/affairs/continuity.js";
import { unitVector, vectorOf } from "../../../src/stages/vector.js";

const [TRIAL, JUDGE, BANK] = [1, 2, 3];
const [ids, weights] = [
  [TRIAL, JUDGE, BANK],
  [3, 2, 1],
];
const vector = unitVector(ids, weights);
const theme = vectorOf(ids, weights);
const scoreOf = (more) =>
  continuity({ vector, headline: [TRIAL], names: [], rareNames: [], telling: [], ...more }, theme, 0);

test("a word that is all over the store counts against a report without the affair's cast, and a rarer one does not", () => {
  expect(scoreOf({})).toBeLessThan(overlap(vector, theme));
  expect(scoreOf({ telling: [TRIAL] })).toBe(overlap(vector, theme));
});

test("with the cast, the same word names the matter, which a name in the headline does not", () => {
  const names = [JUDGE, BANK];
  expect(scoreOf({ names })).toBeGreaterThan(scoreOf({ names, headline: [JUDGE] }));
});
