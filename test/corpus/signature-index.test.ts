import fc from "fast-check";
import { expect, test } from "vitest";
import { SignatureIndex } from "../../src/corpus/signatures/signature-index.js";
import { countHeld, probesOf, signatureOf } from "../../src/text/lists/signature.js";
import { scratchDatabase } from "../support/scratch.js";

const holds = (source, item) => countHeld(signatureOf(source), [probesOf(item)]) === 1;

test.each([
  ['<option value="alfa_romeo">', "Alfa Romeo"],
  ["<td>Citro&euml;n</td>", "CITROËN"],
  ['{"make":"\\u0160koda"}', "Škoda"],
  ["首都是北京市", "北京"],
  ["<td>Ford</td><td>USA</td>", ["Ford", "USA"]],
])("%s holds %s", (source, item) => {
  expect(holds(source, item)).toBe(true);
  expect(holds("<p>Something else</p>", item)).toBe(false);
});

test("a name is found wherever it falls in a long page, except in a style sheet", () => {
  for (let padding = 8170; padding < 8200; padding++) {
    const source = `${" ".repeat(padding)}Citro&euml;n 北&#20140;<style>.ford {}</style>Kia`;
    expect(["Citroën", "北京", "Ford", "Kia"].map((name) => holds(source, name))).toEqual([true, true, false, true]);
  }
});

test("a name that stands between tags is never missed", () => {
  const name = fc.string({ unit: fc.constantFrom(..."abZ9 .+-&'éΣ北の"), minLength: 1, maxLength: 8 });
  const property = fc.property(name, fc.lorem({ maxCount: 300 }), (item, text) => holds(`${text}<b>${item}</b>`, item));
  fc.assert(property, { seed: 2009 });
});

test("the index answers as the signatures do, before and after they are sealed in blocks", () => {
  const database = scratchDatabase();
  const index = new SignatureIndex(database);
  const signatures = new Map();
  database.write((tx) => {
    for (let revision = 1; revision <= 1200; revision++) {
      const padding = Array.from({ length: revision % 2 ? 3 : 1000 }, (_, word) => `p${revision}x${word}`);
      signatures.set(revision, signatureOf(`a${revision % 3} b${revision % 5} c${revision % 7} ${padding.join(" ")}`));
      index.add(tx, revision, signatures.get(revision));
    }
    for (const revision of signatures.keys()) {
      if (revision % 11 !== 0 && (revision % 2 === 0 || revision > 520)) continue;
      index.remove(tx, revision);
      signatures.delete(revision);
    }
  });
  expect(database.table("signature-rosters").size).toBe(3);

  const items = ["a0", "b0", "c0"].map(probesOf);
  const property = fc.property(fc.nat(1200), fc.nat(1200), fc.integer({ min: 1, max: 3 }), (after, through, quorum) => {
    const expected = Array.from(signatures, ([revision, signature]) => ({
      revision,
      held: countHeld(signature, items),
    })).filter(({ revision, held }) => revision > after && revision <= through && held >= quorum);
    expect(index.find(items, quorum, { after, through }).sort((a, b) => a.revision - b.revision)).toEqual(expected);
  });
  fc.assert(property, { seed: 2009, examples: [[0, 1200, 2]] });
});
