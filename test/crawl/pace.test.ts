import { expect, it } from "vitest";
import { Pace } from "../../src/crawl/pace.js";

const turn = { now: 0, wakeAt: () => {} };

it.each([
  [100, 0, 1],
  [100, 64, 5],
  [500, 64, 5],
  [1000, 64, 9],
  [Number.POSITIVE_INFINITY, 0, 1],
  [Number.POSITIVE_INFINITY, 64, 17],
])("with a budget of %d and %i pages read, follows %i links at once", (budget, read, expected) => {
  const pace = new Pace(budget);
  for (let page = 0; page < read; page++) pace.end(`read ${page}`);
  let links = 0;
  while (pace.hasRoom(turn)) pace.start(`link ${links++}`, turn.now);
  expect(links).toBe(expected);
});
