import { expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { eventsAmong, product, URL, watchedPage } from "./support.js";

const priced = (...prices) => prices.map((price) => product(`<p class="price">${price}</p>`));
const when = (...conditions) => ({ options: { when: conditions } });

it("reports a crossing with its values, and keeps and counts the other edits", async () => {
  const { monitor, changed, told } = await eventsAmong(
    priced("€120", "€110", "€120", "€95", "€90"),
    when("price below 100"),
  );
  expect(told).toEqual([3]);
  expect(changed[0]).toMatchObject({
    reason: expect.stringMatching(/^“price below 100” is met: price went from 120 € to 95 €/),
    conditions: [{ when: "price below 100", values: [{ before: 120, now: 95, currency: "€" }] }],
    excerpt: expect.stringContaining("95"),
  });
  expect(monitor.edits.versions(URL).items.map(({ kind }) => kind)).toEqual([
    "held",
    "edit",
    "held",
    "held",
    "baseline",
  ]);
  expect(monitor.edits.page(URL)).toMatchObject({
    edits: 1,
    unmet: 3,
    conditions: [{ state: "holds", detail: "price is 90 €" }],
  });
});

it("follows a figure that moves at every visit, and sums nothing up when it rests", async () => {
  const drifting = Array.from({ length: 12 }, (_, step) => `<p>Rate: ${100 + step}</p>`);
  const resting = Array.from({ length: 14 }, (_, step) => `<p>Rate: 111</p><p>${"ab".repeat(step + 1)}</p>`);
  const { told } = await eventsAmong(
    [...drifting, ...resting].map((offer) => product(offer)),
    when("rate changes by more than 7%"),
  );
  expect(told).toEqual([8]);
});

it("says once that a condition cannot be checked, and shows it until it can", async () => {
  const pages = priced("€120", "Ask us", "Call us", "€130", "Write to us");
  const { monitor, changed, told } = await eventsAmong(pages, when("price below 100"));
  expect(told).toEqual([1, 4]);
  expect(changed[0]).toMatchObject({
    reason: expect.stringContaining("cannot be checked: no price is found"),
    conditions: [],
  });
  expect(monitor.edits.page(URL).conditions).toMatchObject([{ state: "unchecked" }]);
});

it("tells of a chosen part that is no longer found, whatever the conditions", async () => {
  const pages = [
    '<b class="price">€120</b><i>Ships today</i>',
    '<b class="price">€120</b>',
    '<b class="price">€110</b>',
  ];
  const options = { select: [".price", "main i"], when: ["price below 100"] };
  const { monitor, changed } = await eventsAmong(
    pages.map((offer) => product(offer)),
    { options },
  );
  expect(changed).toMatchObject([{ at: 1, reason: expect.stringContaining("matches the choice main i any more") }]);
  expect(monitor.edits.page(URL).unmatched).toEqual(["main i"]);
});

it("keeps chosen prices apart by their rows", async () => {
  const list = (...rows) =>
    product(`<ul>${rows.map(([name, price]) => `<li><h3>${name}</h3><b>€${price}</b></li>`).join("")}</ul>`);
  const pages = [list(["Red", 50], ["Blue", 60]), list(["Blue", 60], ["Red", 50]), list(["Blue", 50], ["Red", 60])];
  const { changed } = await eventsAmong(pages, { options: { select: ["li b"], when: ["price drops"] } });
  expect(changed).toMatchObject([{ at: 2, conditions: [{ values: [{ label: "Blue: price", before: 60, now: 50 }] }] }]);
});

it("adds up a drift across a restart", async () => {
  const [first, second, third] = priced("€100", "€97", "€94");
  const { monitor, show, start } = await watchedPage(first, when("price drops by 5%"));
  await show(second);
  await monitor.close();
  const again = await start(monitor.data);
  await show(third);
  await expect
    .poll(() => again.logged("document.changed"))
    .toMatchObject([{ data: { conditions: [{ values: [{ before: 100, now: 94 }] }] } }]);
});

it("refuses a config with a condition that cannot be read", () => {
  const config = { topics: { boots: { query: "boots", pages: [{ url: URL, when: "price below" }] } } };
  expect(() => loadSettings(config)).toThrow(/when.*a figure must follow/s);
});
