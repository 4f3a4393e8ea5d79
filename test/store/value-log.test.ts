import fc from "fast-check";
import { expect, test } from "vitest";
import { PAGE_BYTES } from "../../src/store/value-log.js";
import { scratchDatabase } from "../support/scratch.js";

const length = fc.oneof(fc.nat(3 * PAGE_BYTES), fc.constantFrom(0, 1, PAGE_BYTES - 1, PAGE_BYTES));
const change = fc.oneof(fc.record({ append: length }), fc.record({ remove: fc.nat() }));
const bytesOf = (length, key) => Uint8Array.from({ length }, (_, at) => 1 + ((key + at) % 251));

test("it holds what a map would, keeps no byte of what is removed, and ends with no page", () => {
  const database = scratchDatabase();
  const log = database.valueLog("log");
  const pages = database.table("log.pages");
  const property = fc.property(fc.array(change, { maxLength: 40, size: "max" }), (changes) => {
    const model = new Map();
    database.write((tx) => {
      for (const [key, { append, remove }] of changes.entries()) {
        if (append === undefined) expect(log.remove(tx, remove % (key + 1))).toBe(model.delete(remove % (key + 1)));
        else log.append(tx, key, model.set(key, bytesOf(append, key)).get(key));
        expect(log.surplusPages()).toBe(0);
      }
    });
    expect([...log.keys()]).toEqual([...model.keys()]);
    for (const [key, bytes] of model) expect(Buffer.compare(log.get(key), bytes)).toBe(0);
    expect(Buffer.concat(pages.values()).filter(Boolean).length).toBe(Buffer.concat([...model.values()]).length);
    database.write((tx) => [...model.keys()].map((key) => log.remove(tx, key)));
    expect(pages.size).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("values take little more room than their bytes, and must come in order", () => {
  const database = scratchDatabase();
  const log = database.valueLog("log");
  database.write((tx) => {
    for (let key = 1; key <= 500; key++) log.append(tx, key, bytesOf(2100, key));
  });
  expect(database.usedBytes).toBeLessThan(1.06 * 500 * 2100);
  expect(() => database.write((tx) => log.append(tx, 500, bytesOf(1, 1)))).toThrow("cannot follow");
});
