import { describe, expect, it } from "vitest";
import { tryOptions } from "../../../src/stages/edits/conditions/try-options.js";
import { find, parseTree, textOf } from "../../../src/text/extract/choice/css.js";
import { DEFAULT_EXTRACTION_LIMITS } from "../../../src/text/extract/limits.js";
import { inertCss } from "../../../src/text/preview/inert-css.js";
import { choicesAt, drawPage } from "../../../src/text/preview/preview.js";

const URL = "https://shop.example/boots/";
const html = (body) => ({ url: URL, type: "text/html", body: `<title>Shop</title><body>${body}</body>` });
const json = (value) => ({ url: URL, type: "application/json", body: JSON.stringify(value) });

function click(raw, words) {
  return choicesAt(raw, drawPage(raw).nodes.find(({ text }) => text?.trim() === words).parent);
}

function textsMatching({ body }, selector) {
  return find(parseTree(body), selector).map(textOf);
}

async function read(raw, options) {
  const focus = { select: [], exclude: [], ignore: [], render: false, ...options };
  const { text, problem, matches } = await tryOptions(raw, focus, [], DEFAULT_EXTRACTION_LIMITS);
  const unmatched = matches.flatMap(({ selector, nodes }) => (nodes.length > 0 ? [] : selector));
  return { text: text?.replaceAll("\n", " / "), unmatched, problem };
}

const rows = (...all) =>
  `<table>${all.map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`).join("")}</table>`;
const cards = (hash, ...all) =>
  `<div class="css-${hash}">${all
    .map(
      ([name, price]) => `<div class="css-a${hash}">
    <h3 class="sc-x${hash} bdVaJa">${name}</h3><span class="css-b${hash}">${price}</span></div>`,
    )
    .join("")}</div>`;
const plans = (...all) =>
  all.map(([name, ...lines]) => `<section><h2>${name}</h2>${rows(...lines)}</section>`).join("");

describe("a clicked part is found again", () => {
  it.each([
    [
      "below a new row",
      rows(["Basic", "$5"], ["Pro", "$20"]),
      "$20",
      rows(["Pro Plus", "$40"], ["Basic", "$5"], ["Pro", "$25"]),
      "$25",
    ],
    [
      "in its column",
      rows(["A1", "$1", "$2"], ["Pro", "$20", "$200"]),
      "$200",
      rows(["Pro", "$20", "$190"], ["A1", "$1", "$2"]),
      "$190",
    ],
    [
      "after a new build and a new order",
      cards("1x9", ['Pan 12" (red)', "€90"], ["Cap", "€9"]),
      "€90",
      cards("7q2", ["Cap", "€9"], ['Pan 12" (red)', "€80"]),
      "€80",
    ],
    [
      "by the stem of a module's class",
      '<p>Now</p><b class="Price_value__a8Xk2">9 €</b>',
      "9 €",
      '<b>New</b><b class="Price_value__Zp0qq">8 €</b>',
      "8 €",
    ],
    [
      "when its state's class goes",
      '<p>Boot</p><p class="in-stock stock">In stock</p>',
      "In stock",
      '<p class="sold-out stock">Gone</p><p>Boot</p>',
      "Gone",
    ],
    [
      "when that class is in another language",
      '<h1>Hut</h1><p class="lieferbar">Lieferbar</p>',
      "Lieferbar",
      '<p>Neu</p><h1>Hut</h1><p class="weg">Weg</p>',
      "Weg",
    ],
    [
      "behind its caption",
      "<dl><dt>Size</dt><dd>4</dd><dt>Left</dt><dd>9</dd></dl>",
      "9",
      "<dl><dt>Left</dt><dd>2</dd><dt>Size</dt><dd>4</dd></dl>",
      "2",
    ],
    [
      "by how its line begins",
      "<ul><li>Oslo: open</li><li>Bern: open</li></ul>",
      "Bern: open",
      "<ul><li>Bern: shut</li><li>Oslo: open</li></ul>",
      "Bern: shut",
    ],
    [
      "when rows are numbered anew",
      '<ul><li id="row-1">Tea <b>3</b></li><li id="row-2">Jam <b>4</b></li></ul>',
      "4",
      '<ul><li id="row-1">Jam <b>5</b></li><li id="row-2">Tea <b>3</b></li></ul>',
      "5",
    ],
    [
      "among rows of one name",
      plans(["Monthly", ["Lite", "$1"], ["Pro", "$2"]], ["Yearly", ["Lite", "$10"], ["Pro", "$20"]]),
      "$20",
      plans(["Yearly", ["Pro", "$18"], ["Lite", "$10"]], ["Monthly", ["Lite", "$1"], ["Pro", "$2"]]),
      "$18",
    ],
    [
      "when another row takes its class",
      '<ul><li><h3>Tea</h3><b class="deal">3</b></li><li><h3>Jam</h3><b>4</b></li></ul>',
      "3",
      '<ul><li><h3>Tea</h3><b>6</b></li><li><h3>Jam</h3><b class="deal">2</b></li></ul>',
      "6",
    ],
  ])("%s", (_, before, words, after, expected) => {
    const { selector, isByPosition } = click(html(before), words).one;
    expect(textsMatching(html(before), selector), selector).toEqual([words]);
    expect(textsMatching(html(after), selector), selector).toEqual([expected]);
    expect(isByPosition, selector).toBe(false);
  });

  it("with all that are like it, new ones included", async () => {
    const jobs = (...all) =>
      html(
        `<ul><li><a>Home</a></li></ul><ul id="jobs">${all.map((job) => `<li><a>${job}</a> <i>today</i></li>`).join("")}</ul>`,
      );
    const { selector, matches } = click(jobs("Cook", "Pilot"), "Pilot").alike;
    expect(matches).toBe(2);
    expect((await read(jobs("Nurse", "Cook"), { select: [selector] })).text).toBe("Nurse / Cook");
  });

  it("by position if nothing else tells it, which is said", () => {
    expect(click(html("<p>1</p><p>2</p>"), "2").one.isByPosition).toBe(true);
  });

  it("in JSON, by the key that identifies its item", async () => {
    const stock = (...items) => json({ at: 1, "all items": items.map(([sku, price]) => ({ price, sku, views: 7 })) });
    const { one, alike } = click(stock(["A", 5], ["B", 9]), "price: 9");
    expect(one.selector).toBe('$["all items"][?(@.sku=="B")].price');
    const later = stock(["C", 1], ["B", 8]);
    expect((await read(later, { select: [one.selector] })).text).toBe("B: price: 8 / B: sku: B");
    expect((await read(later, { select: [alike.selector] })).text).toBe(
      "C: price: 1 / C: sku: C / B: price: 8 / B: sku: B",
    );
    expect((await read(later, { exclude: ["$.at", "$['all items'][*].views", "$.*[0]"] })).text).toBe(
      "B: price: 8 / B: sku: B",
    );
  });
});

it("knows whose a chosen part is", async () => {
  const page = html(rows(["Basic", "$5"], ["Pro", "$20"]));
  expect((await read(page, { select: [click(page, "$5").alike.selector] })).text).toBe("Basic: $5 / Pro: $20");
});

it("names the choices that match nothing, and those of the wrong kind", async () => {
  expect((await read(html("<b>1</b>"), { select: ["b", ".gone"], exclude: ["i"] })).unmatched).toEqual([".gone", "i"]);
  expect((await read(json({ a: 1 }), { select: ["$.a", "$.b"] })).unmatched).toEqual(["$.b"]);
  expect((await read(json({ a: 1 }), { select: [".a"] })).problem).toMatch(/JSON, which takes a path/);
  expect((await read(html("<b>1</b>"), { select: ["$.a"] })).problem).toMatch(/only to JSON/);
});

it("draws nothing that runs, loads or links", () => {
  const { nodes, styles } = drawPage(
    html(`<script>far()</script><a href="/far" onclick="far()" style="color: red; background: url(/far)">Go</a>
      <img src="/far" srcset="/far" alt="Boot"><iframe src="/far"></iframe><form action="/far"><input type="password"></form>
      <svg><use href="/far"/><path d="M0 0" fill="url(/far)"/></svg><meta http-equiv="refresh" content="0;/far">
      <link rel="stylesheet" href="a.css"><link rel="stylesheet" media="print" href="p.css">
      <style>@import "b.css"; p { margin: 0 }</style>`),
  );
  expect(JSON.stringify(nodes)).not.toMatch(/far|password|script|iframe|meta/);
  expect(nodes).toContainEqual(
    expect.objectContaining({ tag: "a", attributes: { style: "color: red; background: none" } }),
  );
  expect(styles).toEqual([{ url: `${URL}a.css` }, { url: `${URL}b.css` }, { css: " p { margin: 0 }" }]);
  for (const css of ['URL( "a)b" )', String.raw`u\72 l(/a)`, String.raw`\url(/a)`, 'image-set("/a" 1x)', "url(/a"])
    expect(inertCss(`b { background: ${css}`)).toMatch(/^b { background: none(\("\/a" 1x\))?$/);
});
