import fc from "fast-check";
import { expect, test } from "vitest";
import { filterQueryOf } from "../../../src/delivery/words.js";
import { Query } from "../../../src/text/query/query.js";
import { spellOut } from "../../../src/text/query/spell-out.js";

const readingOf = (query) => spellOut(new Query(query).conditionIn("en"));

test.each([
  ["the solid-state battery", "solid-state battery"],
  ["oil gas OR coal", "(oil AND gas) OR coal"],
  ["oil OR gas AND NOT coal", "oil OR (gas AND NOT coal)"],
  ["oil NOT gas, coal", "(oil AND NOT gas) OR coal"],
  ["oil, gas -coal", "(oil OR gas) AND NOT coal"],
  ["oil, (gas -coal)", "oil OR (gas AND NOT coal)"],
  ["oil OR gas AND -coal", "oil OR (gas AND NOT coal)"],
  ["oil,, gas,", "oil OR gas"],
  ["(oil or gas) and not coal", "(oil OR gas) AND NOT coal"],
  ['"oil" will not spill', '"oil" AND spill'],
  ["oil && (gas || coal)", "oil AND (gas OR coal)"],
  ["“crude oil”, „Erdöl“, «pétrole»", '"crude oil" OR "Erdöl" OR "pétrole"'],
  ["(oil, gas) NEAR/3 spill* -title:(film OR game)", "((oil OR gas) NEAR/3 spill*) AND NOT (title:film OR title:game)"],
  ["[oil OR gas] w/5 spill –film", "((oil OR gas) NEAR/5 spill) AND NOT film"],
  ["oil near/5 spill", "oil NEAR/5 spill"],
  ["oil or gas or coal", "oil OR gas OR coal"],
  ["drought or flood in Spain", "drought flood Spain"],
  ["'crude oil' AND ‘Lloyd’s of London’, ('gas')", '("crude oil" AND "Lloyd’s of London") OR "gas"'],
  ["'90s farmers' markets", "'90s farmers' markets"],
  ["oil AND !gas !(coal OR peat)", "oil AND NOT gas AND NOT (coal OR peat)"],
  ["Yahoo! Procter & Gamble AT&T C++", "Yahoo! Procter Gamble AT&T C++"],
  ["+oil +spill", "oil AND spill"],
  ["oil ANDNOT gas", "oil AND NOT gas"],
  ["(oil|gas)&&coal||peat", "((oil OR gas) AND coal) OR peat"],
  ["(oil Or gas) And Not coal", "(oil OR gas) AND NOT coal"],
  ["oil or gas AND coal", "oil OR (gas AND coal)"],
  ["oil NEAR spill", "oil NEAR/10 spill"],
  [
    "oil site:(https://www.News.example/energy/ OR *.wire.example)",
    "oil AND (site:news.example/energy OR site:wire.example)",
  ],
  ["oil Lang:de-AT site: news.example", "oil AND lang:de AND site:news.example"],
  ["Star Trek: Discovery 10:30 4,000", "Star Trek: Discovery 10:30 4,000"],
  ["蔚来的固态电池量产", "蔚来 固态 电池 量产"],
])("%s is read as %s", (query, reading) => {
  expect(readingOf(query)).toBe(reading);
});

test.each([
  ["(oil OR gas", 1, "never closed"],
  ["oil) gas", 4, "never opened"],
  ["oil ()", 5, "empty"],
  ['oil "crude', 5, "quote is never closed"],
  ['oil "', 5, "quote is never closed"],
  ["oil AND", 5, "needs a word after"],
  ["oil OR OR gas", 5, "needs a word after"],
  ["AND oil", 1, "needs a word before"],
  ["oil NOT", 5, "needs a word after"],
  ["oil colour:red", 5, "the fields are"],
  ["oil NEAR/x gas", 5, "write NEAR/5"],
  ["oil NEAR/2 gas NEAR/2 coal", 5, "NEAR joins two"],
  ["oil NEAR/2 (gas AND coal)", 5, "NEAR joins two"],
  ['"oil spill"~3', 12, "use NEAR/5"],
  ["oil AROUND(5) gas", 5, "write NEAR/5"],
  ["oil PRE/5 gas", 5, "write NEAR/5"],
  ["oil w/s gas", 5, "write NEAR/5"],
  ["{oil OR gas} AND coal", 1, "write a group in"],
  ["oil^2 gas", 1, "no weights"],
  [`oil "crude'`, 5, "quote is never closed"],
  ["wom?n", 1, "write each spelling"],
  ["wom*n", 1, "end of a word"],
  ["oil a*", 5, "two letters"],
  ["lang:german", 6, "its code"],
  [`${"(".repeat(40)}oil`, 33, "nested 32 deep"],
])("%s is refused at character %i: %s", (query, place, cause) => {
  expect(() => new Query(query)).toThrow(new RegExp(`at character ${place} .*${cause}`));
});

test("a filter's words with a plus are no phrase", () => {
  expect(spellOut(filterQueryOf("+oil +spill").conditionIn("en"))).toBe("oil AND spill");
});

test("whatever is typed is read or refused, and a reading is read as itself", () => {
  const pieces = 'oil gas the ICE spill* ( ) " , - AND OR NOT NEAR/2 title: site: lang: de * : ! | +oil'.split(" ");
  const typed = fc.array(fc.constantFrom(...pieces, " ", " ", " ", " "), { maxLength: 12 }).map((all) => all.join(" "));
  const isSound = (text) => {
    let query: Query;
    try {
      query = new Query(text);
    } catch (error) {
      return void expect(error.code).toBe("bad-query");
    }
    if (query.problem()) return;
    const again = readingOf(readingOf(text));
    expect(readingOf(again)).toBe(again);
  };
  fc.assert(fc.property(typed, isSound), { seed: 1, numRuns: 2000 });
});
