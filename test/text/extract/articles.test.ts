import { describe, expect, test } from "vitest";
import { PARAGRAPHS, read, STORY, STORY_TEXT } from "./read.js";

const textOf = async (html) => (await read(html)).text;
const ARTICLE = '<meta property="og:type" content="article"><title>Cells</title>';
const LONG = STORY.repeat(7);
const LONG_TEXT = Array(7).fill(STORY_TEXT).join("\n\n");
const LEAD = "A town that once built trawlers now hopes to power the boats that have taken their place.";
const article = (top, body = LONG) =>
  `${ARTICLE}<div><h1>Cells</h1>${top}<div class="article-body">${body}</div></div>`;

describe("a lead is kept", () => {
  test.each([
    ["between the headline and the body", article(`<p>By Ana Berg</p><div><p>${LEAD}</p></div>`)],
    ["in a box named as a teaser", article("", `<div class="teaser">${LEAD}</div>${LONG}`)],
    [
      "among furniture, if it is the description",
      `<meta name="description" content="${LEAD.slice(0, 70)}…">${article(`<p class="meta">${LEAD}</p>`)}`,
    ],
    ["once, if it is there for two sizes of screen", article(`<p>${LEAD}</p><p>${LEAD}</p>`)],
    ["once, if the body repeats it", article(`<p>${LEAD}</p>`, `<p>${LEAD}</p>${LONG}`)],
  ])("%s", async (_name, html) => expect(await textOf(html)).toBe(`${LEAD}\n\n${LONG_TEXT}`));

  test("but not a picture's caption", async () => {
    expect(await textOf(article(`<figure><img src="a.jpg"><p>${LEAD}</p></figure>`))).toBe(LONG_TEXT);
  });
});

describe("an article loses", () => {
  const links = '<div><p><a href="/a">The ferry that was late</a></p><p><a href="/b">A winter at sea</a></p></div>';

  test.each([
    ["a labelled link", '<p>Lesen Sie auch: <a href="/a">Die Fähre, die zu spät kam</a></p>'],
    ["a card for another page", `<div><h3><a href="/a">The ferry that was late</a></h3><p>${LEAD}</p></div>`],
    ["the heading over its teasers", `<h3>More on this</h3>${links}`],
    ["a credit", "<p>Foto: Ana Berg</p><p>© Harbour Pictures</p>"],
    ["a picture's words", `<figure><img src="a.jpg"><p>${LEAD}</p></figure>`],
    ["a form", "<form><p>Get our morning letter in your inbox</p><input></form>"],
    ["a box that asks for money", '<div class="donateBox"><p>Our work depends on readers like you.</p></div>'],
  ])("%s", async (_name, insert) => {
    expect(await textOf(article("", LONG + insert + STORY))).toBe(`${LONG_TEXT}\n\n${STORY_TEXT}`);
  });

  test("a box that is appended to its paragraphs", async () => {
    expect(await textOf(article("", `${LONG}<div class="box"><p>${LEAD}</p></div>`))).toBe(LONG_TEXT);
  });

  test("a closing note in italics", async () => {
    const note = '<p><em>You can follow all of our reporting from the coast <a href="/follow">here</a>.</em></p>';
    expect(await textOf(article("", LONG + note))).toBe(LONG_TEXT);
  });

  test("the same where only its dateline shows it to be one", async () => {
    const html = `<title>Cells</title><main><p>Press releases</p><h1>Cells</h1><p>9 March 2024</p>${LONG}${links}</main>`;
    expect(await textOf(html)).toBe(`9 March 2024\n\n${LONG_TEXT}`);
  });
});

describe("an article keeps", () => {
  test.each([
    ["a clause that is lettered like a copyright", `<p>(c) ${LEAD}</p>`],
    ["a sentence on copyright", `<p>Copyright aside: ${LEAD}</p>`],
    ["a quotation in a figure", `<figure><blockquote><p>${LEAD}</p></blockquote></figure>`],
    ["a table in a figure", `<figure><table><tr><td><p>${LEAD}</p></table></figure>`],
  ])("%s", async (_name, part) => expect(await textOf(article("", LONG + part + STORY))).toContain(LEAD));

  test("the slides of a gallery, where they are most of it", async () => {
    const slides = `<div class="gallery-item"><p>${LEAD}</p></div>`.repeat(8);
    expect((await textOf(article("", STORY + slides))).split(LEAD)).toHaveLength(9);
  });

  test("a last section that is built otherwise", async () => {
    expect(await textOf(article("", `${LONG}${LONG}<div class="faq">${STORY}${STORY}<p>${LEAD}</p></div>`))).toContain(
      LEAD,
    );
  });

  test("a heading over a picture, where more text follows", async () => {
    const body = `${LONG}<h2>The plant</h2><figure><figcaption>At dawn</figcaption></figure>${STORY}`;
    expect(await textOf(article("", body))).toContain("The plant");
  });

  test("items under linked headings, where they are most of it", async () => {
    const item = (name) => `<div><h2><a href="/${name}">${name}</a></h2><p>${PARAGRAPHS[0]}</p></div>`;
    const text = await textOf(article("", STORY + ["Welder", "Chemist", "Driver"].map(item).join("")));
    expect(text).toMatch(/Welder.*Chemist.*Driver/s);
  });

  test("the heading of a linked list in its flow", async () => {
    const body = `${LONG}<h2>Vacancies</h2><ul><li><a href="/w">Welder</a></li></ul>`;
    expect(await textOf(article("", body))).toBe(`${LONG_TEXT}\n\nVacancies\n\nWelder`);
  });
});

test("a page that is no article keeps its rating, its contact and its form", async () => {
  const boxes = '<p class="rating">4 of 5</p><p class="contact">Ask Ana</p><form><p>Two left</p></form>';
  expect(await textOf(`<main>${STORY}${boxes}<p>© 2024 Ledger</p></main>`)).toBe(
    `${STORY_TEXT}\n\n4 of 5\n\nAsk Ana\n\nTwo left`,
  );
});

describe("an aside", () => {
  test.each([
    ["with the headline", `<title>Cells</title><aside><h1>Cells</h1>${STORY}</aside><p>Imprint</p>`],
    ["under the headline", `<title>Cells</title><h1>Cells</h1><aside>${STORY}</aside><div>Imprint</div>`],
    ["without any headline", `<div>Ledger</div><aside><div>${STORY}</div></aside><aside>Weather</aside>`],
    ["beside a main element", `${ARTICLE}<main><p>Latest</p></main><aside><article>${STORY}</article></aside>`],
  ])("is the text where it holds the article, %s", async (_name, html) =>
    expect(await textOf(html)).toContain(STORY_TEXT),
  );

  test.each([
    `<main><p>We are closed.</p></main><aside>${STORY}</aside>`,
    `<title>Note</title><h1>Note</h1><p>We are closed.</p><aside>${STORY}</aside>`,
  ])("is no text beside a short notice: %#", async (html) => expect(await textOf(html)).toBe("We are closed."));
});
