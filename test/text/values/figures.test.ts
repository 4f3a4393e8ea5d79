import { expect, it } from "vitest";
import { figuresOf, numbersIn } from "../../../src/text/values/figures.js";
import { jsonValues } from "../../../src/text/values/json-values.js";

it.each([
  ["€1.299,00", [1299]],
  ["$1,299.50", [1299.5]],
  ["1\u202f299,90 €", [1299.9]],
  ["CHF 1'299", [1299]],
  ["₹1,29,999", [129999]],
  ["0.125 kg or 1.250 kg", [0.125, 1250]],
  ["It is -5, from 3-4", [-5, 3, 4]],
  ["١٢٠ or １２０", [120, 120]],
  ["A320 until 2025-03-04 16:45 or 4.3.2025: 9 seats", [9]],
])("%s holds %j", (text, numbers) => expect(numbersIn(text)).toEqual(numbers));

it("a figure keeps its key while it moves, and knows whether it is a price", () => {
  const figures = (price, left) => figuresOf([{ text: `Size 42 | €${price} | ${left} left`, under: ["Red"] }]);
  expect(figures(120, 9)).toMatchObject([
    { amount: 120, currency: "€", isPrice: true },
    { amount: 9, isPrice: false },
  ]);
  expect(figures(95, 0).map(({ key }) => key)).toEqual(figures(120, 9).map(({ key }) => key));
});

it("a number of JSON has no thousands", () => {
  expect(figuresOf(jsonValues({ items: [{ name: "Dollar", price: 1.085 }] }).values)).toMatchObject([
    { label: "Dollar: price: …", amount: 1.085, isPrice: true },
  ]);
});
