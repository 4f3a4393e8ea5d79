import fc from "fast-check";
import { expect, test } from "vitest";
import { RecentLinks } from "../../src/corpus/recent-links.js";

const CAPACITY = 16;
const IDS = Array.from({ length: 12 }, (_, number) => 2 ** 40 + number * 2);

test("it gives the latest pages with a link, of those that are still in the ring", () => {
  const property = fc.property(fc.array(fc.subarray(IDS), { maxLength: 12 }), (pages) => {
    const recent = new RecentLinks(CAPACITY);
    for (const [document, ids] of pages.entries()) recent.add(document, new Float64Array(ids));
    const ring = pages.flatMap((ids, document) => ids.map((id) => ({ id, document }))).slice(-CAPACITY);
    for (const id of IDS) {
      const expected = ring.filter((link) => link.id === id).map(({ document }) => document);
      expect([...recent.pagesWith(id, 3)]).toEqual(expected.reverse().slice(0, 3));
    }
  });
  fc.assert(property, { seed: 1 });
});
