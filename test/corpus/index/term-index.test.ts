import { execFileSync } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { TermIndex } from "../../../src/corpus/index/term-index.js";
import { Database } from "../../../src/store/database.js";
import { analyseText } from "../../../src/text/terms/analyse-text.js";
import { packTerms } from "../../../src/text/terms/packed-terms.js";
import { termSettings } from "../../../src/text/terms/settings.js";
import { scratchDatabase, scratchFolder } from "../../support/scratch.js";

const settings = termSettings.parse({});

function scratchIndex() {
  const database = scratchDatabase();
  const index = new TermIndex(database, settings);
  let revision = 0;
  const put = (tx, text, language = "en") =>
    index.add(tx, ++revision, packTerms(analyseText({ title: "", text }, language), ""), language);
  const add = (text, language) => database.write((tx) => put(tx, text, language));
  const addMany = (count, textOf) =>
    database.write((tx) => {
      for (let number = 0; number < count; number++) put(tx, textOf(number));
    });
  return { database, index, add, addMany };
}

const selected = (terms) => terms.filter((term) => term.selected).map((term) => term.written);

describe("gamma", () => {
  test("selects the words of a first brief, but no bare number", () => {
    expect(selected(scratchIndex().add("Sugar rose by 12 in the spring"))).toEqual(["Sugar", "rose", "spring"]);
  });

  test("leaves out what every document has", () => {
    const { add, addMany } = scratchIndex();
    addMany(30, (number) => `subscribe, item${number}`);
    expect(selected(add("subscribe, cocoa"))).toEqual(["cocoa"]);
  });

  test("selects only what a long page repeats", () => {
    const passing = Array.from({ length: 5000 }, (_, number) => `item${number}`).join(", ");
    expect(selected(scratchIndex().add(`${"cocoa, ".repeat(8)}${passing}`))).toEqual(["cocoa"]);
  });
});

test("a document without terms is counted, and an empty vector finds nothing", () => {
  const { index, add } = scratchIndex();
  expect(add("the")).toEqual([]);
  expect([index.size, index.termsOf(1), index.rank(new Map(), { limit: 5 })]).toEqual([1, [], []]);
});

test("a term is written as most of its documents write it", () => {
  const { index, add } = scratchIndex();
  for (const text of ["in Zürich", "in Zürich", "in Zurich"]) add(text);
  expect([index.written("zurich"), index.written("bern")]).toEqual(["Zürich", undefined]);
});

test("a language is listed while it has a live document", () => {
  const { database, index, add } = scratchIndex();
  for (const language of ["de", "en", "en"]) add("Hamburg", language);
  expect(index.languages()).toEqual(["en", "de"]);
  database.write((tx) => index.retire(tx, 1));
  expect(index.languages()).toEqual(["en"]);
});

test("erased documents give up their blocks as the levels merge", () => {
  const { database, index, addMany } = scratchIndex();
  addMany(50, (number) => `cocoa, item${number}`);
  database.write((tx) => {
    for (let revision = 1; revision <= 50; revision++) index.erase(tx, revision);
  });
  const blocks = database.table("postings.blocks", "binary");
  const before = blocks.size;
  addMany(256 * 9, () => "");
  expect(index.termsOf(1)).toEqual([]);
  expect(blocks.size).toBeLessThan(before);
});

test("postings that are being read survive merges, without repeats", () => {
  const { index, addMany } = scratchIndex();
  addMany(300, () => "cocoa");
  const postings = index.postings("cocoa");
  const first = postings.next().value;
  addMany(256 * 8, () => "cocoa");
  expect([first, ...postings].map(({ revision }) => revision)).toEqual(
    Array.from({ length: 300 }, (_, at) => 300 - at),
  );
});

test("a document is its own best match when its terms have more postings than the budget", () => {
  const { index, addMany } = scratchIndex();
  const common = Array.from({ length: 250 }, (_, number) => `common${number}`).join(", ");
  addMany(450, (number) => `${common}, story${number % 100}, own${number}`);
  const vector = new Map(index.termsOf(7).map((term) => [term.key, term.weight]));
  const [best] = index.rank(vector, { limit: 3 });
  expect(best.revision).toBe(7);
  expect(best.score).toBeCloseTo(1, 6);
});

test("a reader follows a writer in another process, from before the store exists", async () => {
  const folder = scratchFolder();
  const database = new Database(folder, "read");
  onTestFinished(() => database.close());
  const reader = new TermIndex(database, settings);
  const built = (path) => JSON.stringify(new URL(`../../../dist/src/${path}.js`, import.meta.url));
  const writeElsewhere = async (change) => {
    const script = `
      import { Database } from ${built("store/database")};
      import { analyseText } from ${built("text/terms/analyse-text")};
      import { packTerms } from ${built("text/terms/packed-terms")};
      import { TermIndex } from ${built("corpus/index/term-index")};
      const database = new Database(process.argv[1], "write");
      const index = new TermIndex(database, { gamma: 1 });
      const cocoa = packTerms(analyseText({ title: "", text: "cocoa" }, "en"), "");
      database.write((tx) => { ${change} });
      await database.close();`;
    execFileSync(process.execPath, ["--input-type=module", "--eval", script, folder]);
    // LMDB gives a reader a fresh snapshot on the next turn of the event loop.
    await new Promise((resolve) => setTimeout(resolve, 5));
  };

  expect(reader.documentFrequency("cocoa")).toBe(0);
  await writeElsewhere('for (let revision = 1; revision <= 300; revision++) index.add(tx, revision, cocoa, "en");');
  expect(reader.documentFrequency("cocoa")).toBe(300);
  await writeElsewhere("index.retire(tx, 300);");
  expect(reader.documentFrequency("cocoa")).toBe(299);
  expect(reader.postings("cocoa").next().value.revision).toBe(299);
});
