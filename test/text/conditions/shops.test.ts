import { describe, expect, it } from "vitest";
import { parseCondition } from "../../../src/text/conditions/condition.js";
import { sightingsOf } from "../../../src/text/conditions/sightings.js";
import { packSource } from "../../../src/text/packed-source.js";
import { readValues } from "../../../src/text/values/read-values.js";

const ABOUT =
  "<h2>About</h2><p>A sturdy thing, made by hand in Bergen and mended for as long as you care to use it.</p>";

/** The amounts that a condition looks at. */
function amounts(when, body, { language = "", select = [], after = "" } = {}) {
  const source = `<html lang="${language}"><title>Fjell boot</title><main><h1>Fjell boot</h1>${body}${ABOUT}${after}</main>`;
  const page = { url: "https://shop.example/boot", mediaType: "text/html", text: "", packedSource: packSource(source) };
  const seen = readValues(page, { select, exclude: [], ignore: [] });
  return sightingsOf(parseCondition(when)[0], seen).map(({ amount }) => amount);
}

const rows = (...lines) =>
  `<table>${lines.map((line) => `<tr><td>${line.replace("|", "</td><td>")}</td></tr>`).join("")}</table>`;

describe("an amount is read as people read it", () => {
  it.each([
    ["de", "<p>1,859 €</p>", [1.859]],
    ["de", "<p>1,85<sup>9</sup> €</p>", [1.859]],
    ["en-IE", "<p>€1.859</p>", [1.859]],
    ["", "<p>1.859 €/l</p>", [1.859]],
    ["de", rows("Super E10|1.859 €", "Diesel|1.729 €"), [1.859, 1.729]],
    ["", rows("JPY|161.250", "USD|1.085", "GBP|0.853"), [161.25, 1.085, 0.853]],
    ["en", rows("USD|1.085"), [1.085]],
    ["de", "<p>1.859 €</p>", [1859]],
    ["en", "<p>1.859 €</p>", [1859]],
    ["de", "<p>$1,299</p>", [1299]],
    ["de", rows("Golf Diesel|8.990 €"), [8990]],
    ["en", rows("Sofa|€1.299", "Bed|€2.499,50"), [1299, 2499.5]],
    ["no such language", "<p>$1,299</p>", [1299]],
    ["en", "<p>$120<sup>99</sup></p>", [120.99]],
    ["de", '<p class="price">1.299<sup>90</sup> €</p>', [1299.9]],
    ["en", '<p>$120<span class="price-cents">99</span></p>', [120.99]],
    ["en", '<p>$120.<span class="price-cents">99</span></p>', [120.99]],
  ])("%s: %s", (language, body, expected) => expect(amounts("below 5", body, { language })).toEqual(expected));

  it("in a selected part too", () => {
    expect(amounts("below 5", "<p><b>1,859 €</b></p>", { language: "de", select: ["b"] })).toEqual([1.859]);
  });
});

describe("a condition that names nothing", () => {
  const card = (name, price) =>
    `<div class="card"><h3><a href="/${price}">${name}</a></h3><p class="price">€${price}</p><p>In stock</p></div>`;
  const after = `<h2>Goes well with</h2>${card("Boot wax", 9)}${card("Socks", 19)}`;
  const offer = '<script type="application/ld+json">{"offers":{"price":120,"priceCurrency":"EUR"}}</script>';

  it.each([
    ["price below 100", "<p>€120</p>", [120]],
    ["boot price below 100", "<p>€120</p>", [120]],
    ["price below 100", "<p>€120</p><p>or 3 payments of €40</p><p>Finance from €11/month</p>", [120]],
    ["price below 100", "<p>€120</p><p>Light</p><p>(€60 / kg)</p>", [120]],
    ["price below 100", "<h2>By Nordkap</h2><p>Winter deal €120</p><button>Add to cart</button>", [120]],
    ["price below 100", `${offer}<h2>By Nordkap</h2><p>Yours for €120</p>`, [120]],
    ["price below 100", offer, [120]],
    ["price below 100", "<p>Sold out</p>", []],
    ["back in stock", "<p>Sold out</p>", [0]],
  ])("means the page's own product: %s on %s", (when, body, expected) => {
    expect(amounts(when, body, { after })).toEqual(expected);
  });

  it.each([
    ["price below 100", "<p>Vouchers from €50</p>", [50, 9, 19]],
    ["price below 100", "<ul><li>In stock (2)</li><li>Out of stock (0)</li></ul>", [9, 19]],
    ["back in stock", "", [1, 1]],
  ])("means every item of a catalogue: %s on %s", (when, body, expected) => {
    expect(amounts(when, body, { after })).toEqual(expected);
  });

  it("is not misled by a catalogue's filters", () => {
    const body = `<div><label>Out of stock</label></div>${card("Boot wax", 9)}${card("Socks", 19)}`;
    expect([amounts("price below 5", body), amounts("back in stock", body).slice(-2)]).toEqual([
      [9, 19],
      [1, 1],
    ]);
  });

  it("gives way to a name, and to the user's choice", () => {
    expect(amounts("wax price below 5", "<p>€120</p>", { after })).toEqual([9]);
    expect(amounts("price below 5", '<p class="price">€120</p>', { after, select: [".price"] })).toEqual([120, 9, 19]);
  });
});
