import { describe, expect, test } from "vitest";
import { TermIndex } from "../../../src/corpus/index/term-index.js";
import { Query } from "../../../src/text/query/query.js";
import { analyseText } from "../../../src/text/terms/analyse-text.js";
import { packTerms } from "../../../src/text/terms/packed-terms.js";
import { termSettings } from "../../../src/text/terms/settings.js";
import { snippet } from "../../../src/text/terms/snippet.js";
import { isEnglishWord, synonymsOf } from "../../../src/text/terms/wordnet.js";
import { scratchDatabase } from "../../support/scratch.js";

/** Each text is English, or a pair of language and text. Revisions count from 1. */
function searchOver(...texts) {
  const database = scratchDatabase();
  const index = new TermIndex(database, termSettings.parse({}));
  database.write((tx) => {
    texts.forEach((entry, at) => {
      const [language, text] = Array.isArray(entry) ? entry : ["en", entry];
      index.add(tx, at + 1, packTerms(analyseText({ title: "", text }, language), ""), language);
    });
  });
  return (words, options) => index.search(new Query(words, options), { limit: 10 });
}

const revisions = async (results) => (await results).map((result) => result.revision);

describe("search", () => {
  test("finds the first document, and says what matched as the document writes it", async () => {
    const [result] = await searchOver("Cheap batteries from Zürich")("battery zurich");
    expect(result.matched.map((term) => term.written)).toEqual(["batteries", "Zürich"]);
  });

  test("finds nothing in an empty store", async () => {
    expect(await searchOver()("battery")).toEqual([]);
  });

  test("puts the phrase before its scattered words", async () => {
    const search = searchOver("interest rates, interest rates", "rates, interest, rates, interest, loans");
    expect(await revisions(search("interest rate"))).toEqual([1, 2]);
  });

  test("stems the query in each document's language", async () => {
    const search = searchOver("two batteries", ["de", "zwei Batterien"], "a new idea", ["fr", "une idée"]);
    expect((await revisions(search("Batterie"))).sort()).toEqual([1, 2]);
    expect(await search("News")).toEqual([]);
  });

  test("applies synonyms to documents stored before they were set", async () => {
    const [result] = await searchOver("an electric vehicle")("EV", { synonyms: [["EV", "electric vehicle"]] });
    expect(result.matched[0]).toMatchObject({ written: "electric", via: "synonym", typed: "EV" });
  });

  test("ranks WordNet's synonyms below the word itself", async () => {
    const results = await searchOver("a red car", "a red automobile", "a red railcar")("cars");
    expect(await revisions(results)).toEqual([1, 2]);
    expect(results[1].matched).toMatchObject([{ written: "automobile", via: "wordnet", typed: "cars" }]);
  });
});

describe("spelling", () => {
  test.each(["electrolite", "electorlyte", "electrlyte", "ellectrolyte"])("%s is corrected", async (typed) => {
    const [result] = await searchOver("a new electrolyte")(typed);
    expect(result.matched).toMatchObject([{ written: "electrolyte", via: "spelling", typed }]);
  });

  test.each([
    ["a name", "Electrolite", "a new electrolyte"],
    ["a word into a name", "hansen", "we met Hanson"],
    ["a real word", "silver", "a sliver"],
    ["a word with two likely corrections", "bxtter", "butter is better"],
  ])("never rewrites %s", async (_, typed, text) => {
    expect(await searchOver(text)(typed)).toEqual([]);
  });
});

test("WordNet is searched from its first word to its last", async () => {
  const words = ["'hood", "aardvark", "zyrian", "quickly", "!", "zzzzz"];
  expect(await Promise.all(words.map(isEnglishWord))).toEqual([true, true, true, true, false, false]);
  expect(await synonymsOf("doctor")).toContain("physician");
});

describe("a query", () => {
  test("has words and phrases", () => {
    const phrases = new Query(["solid-state", "batteries"]).termsIn("en").filter((term) => term.isPhrase);
    expect(phrases.map((term) => term.written)).toEqual(["solid-state", "solid-state batteries", "state batteries"]);
  });

  test("says why it cannot match", () => {
    expect(new Query("the and of").problem()).toMatch(/only very common words/);
    expect(new Query(" ?! ").problem()).toMatch(/no words/);
    expect(new Query("die").problem(["de", "en"])).toBeUndefined();
  });

  test("is refused when it is too long", () => {
    expect(() => new Query("word ".repeat(3000))).toThrow(/10000 characters/);
  });
});

describe("a snippet", () => {
  const highlighted = ({ text, highlights }) => highlights.map(({ start, end }) => text.slice(start, end));
  const filler = "Nothing else happened that week. ".repeat(20);

  test("is the passage with most of the terms, from the start of its sentence", () => {
    const passage = snippet(`A battery. ${filler}The new\n\tsodium batteries last. ${filler}`, "en", [
      "sodium battery",
    ]);
    expect(passage.text).toMatch(/^The new sodium batteries last\. .{100,220}…$/);
    expect(highlighted(passage)).toEqual(["sodium", "batteries"]);
  });

  test.each(["They call it a “sodium battery” there.", "It is sold at Cells.com as a sodium battery."])(
    "does not cut into %s",
    (sentence) => {
      expect(snippet(`${filler}${sentence}`, "en", ["sodium"]).text).toBe(sentence);
    },
  );

  test("is the opening when nothing matches, and empty without text", () => {
    expect(snippet("Just this.", "en", ["other"])).toEqual({ text: "Just this.", highlights: [] });
    expect(snippet("", "en", ["other"])).toEqual({ text: "", highlights: [] });
  });

  test("highlights the synonym that made the match", () => {
    const passage = snippet(`${filler}An EV passed.`, "en", ["electric", "vehicl"], {
      synonyms: [["EV", "electric vehicle"]],
    });
    expect(highlighted(passage)).toEqual(["EV"]);
  });
});
