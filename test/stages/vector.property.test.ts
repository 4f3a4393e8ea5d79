import fc from "fast-check";
import { expect, test } from "vitest";
import { dot, vectorOf } from "../../src/stages/vector.js";
import { VectorIndex } from "../../src/stages/vector-index.js";

const id = fc.constantFrom(0, 1, 7, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1);
const vector = fc
  .uniqueArray(fc.tuple(id, fc.integer({ min: -3, max: 5 })), { selector: ([one]) => one })
  .map((pairs) =>
    vectorOf(
      pairs.map(([one]) => one),
      pairs.map(([, weight]) => weight),
    ),
  );

test("an index of vectors gives their positive dot products, whatever has come and gone", () => {
  const property = fc.property(fc.array(fc.oneof(vector, vector, fc.nat())), vector, (steps, asked) => {
    const [index, entries] = [new VectorIndex(), []];
    for (const [at, step] of steps.entries()) {
      if (typeof step !== "number") index.add(entries[entries.push({ at, vector: step }) - 1]);
      else if (entries.length > 0) index.remove(entries.splice(step % entries.length, 1)[0]);
    }
    const found = new Map();
    index.forEachProduct(asked, ({ at }, product) => found.set(at, product));
    const products = entries.map((entry) => [entry.at, dot(entry.vector, asked)]);
    expect(found).toEqual(new Map(products.filter(([, product]) => product > 0)));
  });
  fc.assert(property, { seed: 1 });
});
