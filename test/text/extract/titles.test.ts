import { describe, expect, test } from "vitest";
import { read, STORY, STORY_TEXT } from "./read.js";

const ARTICLE = '<meta property="og:type" content="article">';
const social = (title) => `<meta property="og:title" content="${title}">`;
const MENU = "<ul><li>News<li>Sport<li>Weather</ul>";

describe("the site's name goes", () => {
  test.each([
    ["<title>Cells &amp; ferries | The Ledger</title>", "Cells & ferries"],
    ['<title>Daily Post: news - Cells</title><meta property="og:site_name" content="Daily Post: news">', "Cells"],
    ["<title>Cells for ferries – Daily Post</title><h1>Cells for ferries</h1>", "Cells for ferries"],
    ["<title>New cells for the ferries - Ledger Business News</title>", "New cells for the ferries"],
    ["<title>New cells for the ferries | Business | Daily Post</title>", "New cells for the ferries"],
    [`<title>Neue Zellen: Zeitung für Häfen</title>${social("Neue Zellen")}`, "Neue Zellen"],
    ['<title>Harbour Notes » Cells</title><h1><a href="/">Harbour Notes</a></h1>', "Cells"],
    [
      `<title>Cells - Friends of the Old Harbour</title><h1>Friends of the Old Harbour</h1>${MENU}<h2>Cells</h2>`,
      "Cells",
    ],
    [`<title>Ledger</title>${social("Cells")}`, "Cells"],
  ])("from %s", async (html, title) => expect((await read(html)).title).toBe(title));

  test.each([
    ["<title>Oslo - Bergen in an hour</title>", "Oslo - Bergen in an hour"],
    ["<title>Ledger</title><h1>News you can trust</h1>", "Ledger"],
  ])("but nothing else, in %s", async (html, title) => expect((await read(html)).title).toBe(title));
});

describe("the heading that is taken", () => {
  test.each([
    ["the only statement", "<h1>Cells</h1>", "Cells"],
    [
      "a rewording",
      "<title>Ferry cells: plant opens</title><h1>A plant for ferry cells opens</h1>",
      "A plant for ferry cells opens",
    ],
    [
      "a rewording in Chinese",
      "<title>港口电池工厂开业_日报</title><h1>港口新电池工厂今天开业</h1>",
      "港口新电池工厂今天开业",
    ],
    [
      "whole where the head cuts it",
      "<title>The harbour town ope...</title><h1>The harbour town opens a plant</h1>",
      "The harbour town opens a plant",
    ],
    [
      "one of several",
      "<title>Cells for ferries, at last</title><h1>Navigation</h1><h1>Cells for ferries</h1>",
      "Cells for ferries",
    ],
    [
      "an article's only one",
      `${ARTICLE}<title>Batteries</title><h1>Nothing left to spill at sea</h1>`,
      "Nothing left to spill at sea",
    ],
    [
      "not a section's",
      "<title>Cells for ferries - News - Ledger</title><h1>News</h1><h2>Cells for ferries</h2>",
      "Cells for ferries",
    ],
    ["not an unrelated one", "<title>Opening hours</title><h1>Subscribe to our newsletter</h1>", "Opening hours"],
    [
      "without its kicker",
      "<title>New cells for the ferries</title><h1><b>Energy</b> New cells for the ferries</h1>",
      "New cells for the ferries",
    ],
    ["laid out with blocks", "<title>Ferry cells</title><h1><div>New ferry cells</div></h1>", "New ferry cells"],
  ])("is %s", async (_name, html, title) => expect((await read(html + STORY)).title).toBe(title));

  test("stays in the text where only the body has its words, so that a change in it is seen", async () => {
    const { text } = await read(`<title>Ferry tickets</title><main><h1>Ferry tickets are sold out</h1>${STORY}</main>`);
    expect(text).toBe(`Ferry tickets are sold out\n\n${STORY_TEXT}`);
  });
});
