import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compress, compressProse, decompress } from "../../src/text/compress.js";

test.each([0, 1, 70_000, 3_000_000])("%i bytes come back as they were", (length) => {
  const [bytes, context] = [Buffer.alloc(length, "some words, "), Buffer.from("other words, ")];
  expect(decompress(compress(bytes)).equals(bytes)).toBe(true);
  expect(decompress(compressProse(bytes)).equals(bytes)).toBe(true);
  expect(decompress(compress(bytes, context), context).equals(bytes)).toBe(true);
});

test("what the context holds takes next to no room, and what is cut off is refused", () => {
  const bytes = Buffer.from(randomBytes(5000).toString("hex"));
  expect(compress(bytes, bytes).length).toBeLessThan(50);
  for (const length of [0, 3, 100]) expect(() => decompress(compress(bytes).subarray(0, length))).toThrow();
});

test("any bytes come back, with a context, without one, and as prose", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 300 }), fc.constantFrom("", "context"), (bytes, words) => {
    const context = Buffer.from(words);
    return [compress(bytes, context, "thorough"), compressProse(bytes)].every((packed) =>
      decompress(packed, context).equals(bytes),
    );
  });
  fc.assert(property, { seed: 2 });
});
