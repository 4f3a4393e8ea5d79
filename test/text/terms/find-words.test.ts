import fc from "fast-check";
import { expect, it } from "vitest";
import { WORD, WordFinder } from "../../../src/text/terms/find-words.js";
import { lexiconOf } from "../../../src/text/terms/lexicon.js";

function wordsIn(text) {
  const words = [];
  for (const finder = new WordFinder().open(text); finder.next(); ) words.push(text.slice(finder.start, finder.end));
  return words;
}

it("finds the words that the pattern alone would", () => {
  const pieces = [..."aCsZ19éЖ .,'’&+#-_\n\u00ad\u0301😀𝐀", "\ud83d", "x".repeat(125)];
  const everyWord = new RegExp(WORD.source, "gu");
  const agrees = (text) => expect(wordsIn(text)).toEqual(text.match(everyWord) ?? []);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), (text) => void agrees(text)),
    { seed: 1, numRuns: 5000 },
  );
});

it("parts a script without spaces in the same way each time", () => {
  for (const before of ["", "News: "])
    expect(wordsIn(`${before}東京の天気。`).slice(-3)).toEqual(["東京", "の", "天気"]);
});

it("keeps the words of two languages apart, also once more have been met than are remembered", () => {
  const [spanish, english] = [lexiconOf("es"), lexiconOf("en")];
  const stops = () => [spanish.lookUp("con hay", 4, 7).isStopWord, english.lookUp("hay").isStopWord];
  expect(stops()).toEqual([true, false]);
  const wrong = Array.from({ length: 300_000 }, (_, n) => String(n)).filter(
    (word) => english.lookUp(word).key !== word,
  );
  expect(wrong).toEqual([]);
  expect(stops()).toEqual([true, false]);
});
