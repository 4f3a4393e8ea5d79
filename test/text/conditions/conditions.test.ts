import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { UsageError } from "../../../src/core/errors.js";
import { parseCondition } from "../../../src/text/conditions/condition.js";
import { evaluate, standingOf } from "../../../src/text/conditions/evaluate.js";
import { packSource } from "../../../src/text/packed-source.js";
import { readValues } from "../../../src/text/values/read-values.js";

const ABOUT =
  "<p>A sturdy boot for long walks, sewn by hand in Bergen and resoled for as long as you care to wear it.</p>";

/** A text is the body of a shop's page, and anything else a JSON document. */
function seen(page) {
  const [mediaType, source] =
    typeof page === "string"
      ? [
          "text/html",
          `<title>Fjell boot</title><main><h1>Fjell boot</h1>${page.startsWith("<") ? page : `<p>${page}</p>`}${ABOUT}</main>`,
        ]
      : ["application/json", JSON.stringify(page)];
  return readValues({ url: "https://shop.example/boot", mediaType, text: "", packedSource: packSource(source) });
}

/** The places of the versions at which the condition is met. */
function metAt(when, versions) {
  let marks = [];
  return versions.slice(1).flatMap((version, index) => {
    const result = evaluate(when, seen(versions[index]), seen(version), marks);
    marks = result.marks;
    return result.met ? index + 1 : [];
  });
}

const plans = (...rows) =>
  `<table>${rows.map(([name, price]) => `<tr><td>${name}</td><td>${price}</td></tr>`).join("")}</table>`;
const colours = (red, blue) => `<h2>Red</h2><p>${red}</p><h2>Blue</h2><p>${blue}</p>`;

describe("a condition is met", () => {
  it.each([
    ["price below 100", ["$120", "$100", "$99", "$95", "$105", "$90"], [2, 5]],
    ["price at most 100", ["$120", "$100", "$99"], [1]],
    ["Price drops to 100 or less", ["$120", "$100", "$99"], [1]],
    ["price<100", ["$90", "$80", "$120", "$99.99"], [3]],
    ["when the price rises above $1,299", ["$1,299.00", "$1,300"], [1]],
    ["price falls below 1.299,00 €", ["1.349,00 €", "1.299,00 €", "1.249,50 €"], [2]],
    ["Diesel below 1,699 €", ["Diesel 1,729 €", "Diesel 1,719 €", "Diesel 1,689 €"], [2]],
    ["under 1 299 Kč", ["1\u00a0399 Kč", "1.350,- Kč", "1 199 Kč"], [2]],
    ["price below 100", ["$120", "Sold out", "$95", "Sold out", "$95"], [2]],
    [
      "price below 100",
      ["$120, shipping $5", "<p>$120</p><p>Save $30 on your next order</p>", "<p><del>$120</del> <ins>$95</ins></p>"],
      [2],
    ],
    ["price drops", ["$120", "Was $120, now $95", "$120", "<p><s>$120</s></p><p>$99</p>"], [1, 3]],
    ["price drops", ["Regular price $120", "Regular price $120 Sale price $95", "$90, shipping $5"], [1, 2]],
    ["back in stock", ["No parts available", "Available"], [1]],
    ["changes by more than 5%", ["€100", "€102", "€105", "€106", "€108", "€100"], [3, 5]],
    ["price drops by 10%", ["€100", "€120", "€114", "€108", "€100"], [3]],
    ["price rises by at least €5", ["€20", "€18", "€23", "€24"], [2]],
    ["price drops over 5%", ["€100", "€96", "€94"], [2]],
    ["stock below 3", ["$2, 9 left", "$2, 3 left", "$2, only 2 left", "$2, only 1 left"], [2]],
    ["rate above 5%", ["Rate: 4.75%", "Rate: 5,25 %"], [1]],
    [
      "Pro price below 20",
      [
        plans(["Pro", "$25"], ["Pro Plus", "$30"]),
        plans(["Pro Plus", "$19"], ["Pro", "$25"]),
        plans(["Pro", "$18"], ["Pro Plus", "$19"]),
      ],
      [2],
    ],
    [
      "price changes",
      [plans(["Pro", "$25"], ["Max", "$30"]), plans(["Lite", "$5"], ["Max", "$30"], ["Pro", "$25"])],
      [],
    ],
    [
      "price drops by 10% for Pro.",
      [
        plans(["Pro", "$200"], ["Max", "$300"]),
        plans(["Pro", "$185"], ["Max", "$100"]),
        plans(["Pro", "$180"], ["Max", "$100"]),
      ],
      [2],
    ],
    ["rate rises by 0.5 percentage points", ["Rate: 4%", "Rate: 4.25%", "Rate: 4.5%"], [2]],
    ['text appears: "Berlin"', ["Oslo", "Oslo, Berlin"], [1]],
    ["price below 5000 Ft", ["5 490 Ft", "4 990 Ft"], [1]],
    ["reach above 10 ft", ["Reach: 9 ft", "Reach: 12 ft"], [1]],
    ["boot price below 100", ["$120", "$95"], [1]],
    ['"Sold out" disappears', ["SOLD\n OUT", "Sold out!", "Ships today", "Sold out"], [2]],
    ["text available appears", ["Unavailable", "Unavailable today", "Available"], [2]],
    ["“salt and pepper” appears", ["Salt", "Salt and pepper"], [1]],
    ["back in stock", ["Out of stock", "Not in stock", "In stock", "3 left", "0 left", "Only 1 left"], [2, 5]],
    [
      "back in stock",
      ["<p>Nicht lieferbar</p><button>In den Warenkorb</button>", "<button>In den Warenkorb</button>"],
      [1],
    ],
    ["in stock", ["<button disabled>Add to cart</button>", "<button>Add to cart</button>"], [1]],
    [
      "Red is back in stock",
      [colours("Sold out", "Sold out"), colours("Sold out", "In stock"), colours("In stock", "Sold out")],
      [2],
    ],
    ["sold out", [{ inStock: true }, { inStock: false }, { inStock: false, views: 2 }], [1]],
    [
      "price below 100 and in stock",
      [
        "<p>$120</p><p>Sold out</p>",
        "<p>$95</p><p>Sold out</p>",
        "<p>$95</p><p>In stock</p>",
        "<p>$90</p><p>In stock</p>",
      ],
      [2],
    ],
    [
      "USD rate above 1.09",
      [1.085, 1.095].map((rate) => [
        { code: "GBP", rate: rate + 1 },
        { code: "USD", rate },
      ]),
      [1],
    ],
    ["temperature below -5", [{ temperature: -4.5 }, { temperature: -6 }], [1]],
  ])("%s: %j", (when, versions, expected) => {
    expect(metAt(when, versions)).toEqual(expected);
  });

  it("with the values that met it", () => {
    expect(evaluate("price below 1300", seen("1.349,00 €"), seen("1.249,50 €")).met).toEqual({
      when: "price below 1300",
      values: [{ label: "price", before: 1349, now: 1249.5, currency: "€" }],
      reason: "“price below 1300” is met: price went from 1,349 € to 1,249.50 € (-7.4%).",
    });
  });
});

it.each([
  ["price below 100", "$95", "holds", "price is $95"],
  ["price below 100", "$120", "waiting", "price is $120"],
  ["price below 100", "Call 555 for a quote", "unchecked", "no price is found in what is watched"],
  ["price below 100 €", "$95", "unchecked", "no price in € is found in what is watched"],
  ["weight above 2", "$95", "unchecked", "no figure for “weight” is found in what is watched"],
  ["back in stock", "$95", "unchecked", "nothing that is watched says whether it is in stock"],
])("says how %s stands on %s", (when, page, state, detail) => {
  expect(standingOf(when, seen(page))).toEqual({ when, state, detail });
});

it.each([
  ["cheap", /none of the known forms. Try price below 100/],
  ["price below", /a figure must follow/],
  ["price below a hundred", /write it in digits/],
  ["price below 2k", /out in digits/],
  ["price below 10 20", /not one figure/],
  ["price below 1.2.3", /not one figure/],
  ["rate above 1.085", /two ways: write 1085 or 1.0850/],
  ["price is not below 5", /without "not"/],
  ["price below 5 or sold out", /one condition for each side/],
  ["price drops by less than 5%", /"by more than"/],
  ["text appears", /one text in quotes/],
  ['"Sold out disappears', /not closed/],
])("refuses %s with its cause", (when, cause) => {
  expect(() => parseCondition(when)).toThrow(cause);
});

it("reads or refuses any mixture of its words", () => {
  const words = 'price below drops by more than to is and or " % 5 1.299,00 € - in stock appears < = ('.split(" ");
  const page = seen("$5");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 7 }), (parts) => {
      try {
        expect(standingOf(parts.join(" "), page).detail).not.toMatch(/NaN|undefined/);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
