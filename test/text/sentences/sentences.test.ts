import fc from "fast-check";
import { expect, test } from "vitest";
import { sentencesOf } from "../../../src/text/sentences/sentences.js";
import { splitParagraphs, splitSentences } from "../../../src/text/sentences/split.js";

const textsOf = (text, language = "en") => Array.from(sentencesOf({ text, language }), (sentence) => sentence.text);

test.each([
  ["en", "Dr. Okafor met Sen. J. R. Blum on Jan. 5.", "They spoke for 2.5 hours."],
  ["en", "Nordcell Inc. sells in the U.S. and Canada.", "It left the U.K.", "The move cost $3.2m."],
  ["en", "“It burned. We ran,” a worker said.", "“Is it safe?” Mayor Lind asked.", "Nobody knew."],
  ["en", "The plant (it opened in May. It is new) is shut.", "Why?", "A fire!"],
  ["de", "Am 3. Oktober brannte es, z.B. im Lager.", "Der Schaden liegt bei 4 Mio. Euro."],
  ["fr", "M. Morel a parlé.", "« Tout a brûlé. Tout. »", "Il est parti."],
  ["ru", "Ущерб составил 5 млн. рублей.", "Завод закрыт."],
  ["hi", "कारखाने में आग लगी।", "कोई घायल नहीं हुआ।"],
])("finds the ends of sentences in %s: %s", (language, ...sentences) => {
  expect(splitSentences(sentences.join(" "), language)).toEqual(sentences);
});

test("needs no space after a Chinese or Japanese stop", () => {
  expect(splitSentences("工厂起火了。没有人受伤。", "zh")).toEqual(["工厂起火了。", "没有人受伤。"]);
  expect(splitSentences("「火事だ。」と彼は言った。工場は閉鎖された。", "ja")).toHaveLength(2);
});

test("joins lines that were wrapped at a margin", () => {
  expect(splitParagraphs("A fire closed the\r\nHalvik plant.\r\n\r\nNobody was hurt.")).toEqual([
    "A fire closed the Halvik plant.",
    "Nobody was hurt.",
  ]);
});

test.each(["HALVIK (Coast Wire) - ", "HALVIK, Norway — ", "(Coast Wire) "])("takes off the dateline %s", (dateline) => {
  expect(textsOf(`${dateline}A fire closed the plant.`)).toEqual(["A fire closed the plant."]);
});

test.each([
  "Smoke rises over the plant. (Photo: Ana Lind)",
  "Mayor Lind speaks to reporters outside the plant on Monday.",
  "Sign up for our morning newsletter.",
  "Get alerts about your town.",
  "This story has been updated.",
  "Ana Lind contributed to this report.",
  "THE PLANT IS ON FIRE.",
  "The feed cut this short...",
  "“This quotation is never closed.",
  "The council is hiding the truth.\n\n— Ana Lind (@analind) March 2, 2026",
])("leaves out %j", (furniture) => {
  expect(textsOf(`A fire closed the plant.\n\n${furniture}\n\nShare prices fell.`)).toEqual([
    "A fire closed the plant.",
    "Share prices fell.",
  ]);
});

test("says where something was left out between two sentences", () => {
  const text = "A fire closed the plant. It burned all day. Click here for more. It is out now.";
  expect(Array.from(sentencesOf({ text, language: "en" }), ({ followsOn }) => followsOn)).toEqual([false, true, false]);
});

const pieces = fc.constantFrom(
  ...'Mr.|U.S.|The|plant|3.|burned.|Why?|“|”|"|(|)|...|。|火|\n|\n\n|—|😀|said.'.split("|"),
);
const anyText = fc
  .array(fc.tuple(pieces, fc.constantFrom(" ", " ", "")), { maxLength: 60 })
  .map((all) => all.flat().join(""));

test("splitting loses and adds nothing but spaces, and each kept sentence stands in the text once", () => {
  const property = fc.property(anyText, fc.constantFrom("en", "de", "zh"), (text, language) => {
    const split = splitParagraphs(text).flatMap((paragraph) => splitSentences(paragraph, language));
    expect(split.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    expect(split).not.toContain("");
    const kept = textsOf(text, language);
    expect(new Set(kept).size).toBe(kept.length);
    for (const sentence of kept) expect(text.replace(/\s+/g, " ")).toContain(sentence);
  });
  fc.assert(property, { seed: 18, numRuns: 300 });
});
