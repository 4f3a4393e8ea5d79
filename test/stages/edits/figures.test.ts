import { expect, it } from "vitest";
import { figureHistories, figuresAsCsv, thinned } from "../../../src/app/queries/figures.js";
import { EditsUpkeep } from "../../../src/stages/edits/upkeep.js";
import { runCommand } from "../../support/cli.js";
import { day, ingested, product, URL } from "./support.js";

const NAMED = { topics: { boots: { query: "zeppelin", pages: [{ url: URL, when: ["price drops"] }] } } };
const VERSIONS = [
  "<p>1.299,00 €</p><p>9 left</p>",
  "<p>1.299,00 €</p><p>8 left</p>",
  "<p><del>1.299,00 €</del> 999,50 €</p><p>8 left</p>",
  "<p>8 left</p>",
  "<p>1.299,00 €</p><p>8 left</p>",
].map((offer) => product(offer));
const amountsOf = ({ points }) => points.map(({ time, amount }) => [time, amount]);

it.each([
  ["a named page", NAMED],
  ["any other document", {}],
])("gives each amount of %s, across a sale and a gap", async (_, config) => {
  const [price, left, ...others] = await (await ingested(VERSIONS, config)).figures(URL);
  expect(price).toMatchObject({ label: "price", amount: 1299, currency: "€", low: 999.5, high: 1299, moves: 2 });
  expect(amountsOf(price)).toEqual([
    [day(0), 1299],
    [day(2), 999.5],
    [day(3), null],
    [day(4), 1299],
  ]);
  expect(amountsOf(left)).toEqual([
    [day(0), 9],
    [day(1), 8],
  ]);
  expect(others).toEqual([]);
});

it("the command shows each figure, the amounts of one, and CSV", async () => {
  const { data } = await ingested(VERSIONS, NAMED);
  const printed = async (...args) => (await runCommand(["figures", URL, ...args, "--data", data])).stdout;
  expect(await printed()).toMatch(/^price: 1,299 €\n +█▁ █ +2 moves, between 999.50 € and 1,299 €\n.*left: 8/s);
  expect(await printed("price")).toMatch(/999.50 €\n.*not on the page\n.*1,299 €\n$/);
  expect(await printed("price", "--decimal-comma")).toContain('2025-01-03 00:00:00;"price";999,5;"€"');
});

it("forgets amounts with their versions, but not those that still hold", async () => {
  const { tables } = await ingested(VERSIONS, NAMED);
  const { database, journal } = tables;
  const upkeep = new EditsUpkeep(tables);
  database.write((tx) => {
    for (const revision of [1, 2]) upkeep.forgetVersion(tx, journal.get(revision));
  });
  expect(figureHistories(tables, URL).map((figure) => amountsOf(figure)[0])).toEqual([
    [day(2), 999.5],
    [day(2), 8],
  ]);
  expect([...upkeep.verify(() => false)]).toContain("Conditions are remembered for document 1, which is not stored.");
  database.write((tx) => upkeep.forget(tx, 1));
  for (const table of ["figure-moves", "page-conditions"]) expect(database.table(table).size).toBe(0);
});

it("writes CSV in which text stays text and numbers are numbers", () => {
  const points = [
    { time: day(0), amount: -1.5, currency: "€" },
    { time: day(1), amount: null },
  ];
  const histories = [{ label: '=SUM(A1); "x"', points }];
  expect(figuresAsCsv(histories).split("\r\n")).toEqual([
    '\ufeff"time (UTC)","figure","amount","currency"',
    `2025-01-01 00:00:00,"'=SUM(A1); ""x""",-1.5,"€"`,
    `2025-01-02 00:00:00,"'=SUM(A1); ""x""",,""`,
    "",
  ]);
  expect(figuresAsCsv(histories, { decimalComma: true })).toContain('";-1,5;"€"');
});

it("thins a long history without losing its ends or its spike", () => {
  const points = Array.from({ length: 5000 }, (_, index) => ({
    time: day(index),
    amount: index === 1234 ? 99 : index % 7,
  }));
  const kept = thinned(points, 100);
  expect(kept.length).toBeLessThanOrEqual(100);
  expect(kept).toEqual(expect.arrayContaining([points[0], points[1234], points[4999]]));
});
