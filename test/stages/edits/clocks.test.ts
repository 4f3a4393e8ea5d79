import { expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/core/time.js";
import { clockTest } from "../../../src/stages/edits/compare/clocks.js";
import { eventsAmong, page, product, watchedPage } from "./support.js";

const THEN = Date.UTC(2025, 2, 4, 9, 11, 23);
const styled = (locale, timeZone, dateStyle, timeStyle) => (time) =>
  new Date(time).toLocaleString(locale, { timeZone, dateStyle, timeStyle });
const iso = (time) => new Date(time).toISOString();

it.each([
  ["ISO", iso],
  ["ISO with a zone", (time) => `${iso(time - 5 * HOUR).slice(0, 19)}-05:00`],
  ["a cache's time", (time) => iso(time - (time % (5 * MINUTE)))],
  ["seconds since 1970", (time) => Math.floor(time / 1000)],
  ["milliseconds since 1970", (time) => time],
  ["an HTTP date", (time) => new Date(time).toUTCString()],
  ["New York", styled("en-US", "America/New_York", "full", "medium")],
  ["Los Angeles, the time alone", styled("en-US", "America/Los_Angeles", undefined, "short")],
  ["Berlin", styled("de", "Europe/Berlin", "medium", "short")],
  ["Paris", styled("fr", "Europe/Paris", "full", "short")],
  ["Madrid", styled("es", "Europe/Madrid", "long", "medium")],
  ["Warsaw", styled("pl", "Europe/Warsaw", "full", "medium")],
  ["Kolkata", styled("en-IN", "Asia/Kolkata", "short", "medium")],
  ["Tokyo", styled("ja", "Asia/Tokyo", "long", "medium")],
  ["a countdown", (time) => iso(THEN + 5 * DAY - time).replace(/.*-(\d\d)T(\d\d):(\d\d):(\d\d).*/, "$1d $2h $3m $4s")],
])("a time that follows the visits is a clock: %s", (_, show) => {
  for (const now of [THEN + 7 * MINUTE + 9000, THEN + 5 * HOUR, THEN + 2 * DAY + 3 * MINUTE])
    expect(clockTest(THEN, now)(`€120, ${show(THEN - 2000)}`, `€120, ${show(now - 1000)}`), show(now)).toBe(true);
});

it.each([
  ["Closes 2025-06-15T16:45:07Z", "Closes 2025-06-15T17:45:07Z", HOUR],
  ["Closes 2025-03-05 16:45:00", "Closes 2025-03-06 16:45:00", DAY],
  ["Updated 2025-01-10 08:13:44", "Updated 2025-03-04 10:10:02", HOUR],
  ["Departs 14:05", "Departs 14:35", 5 * MINUTE],
  ["Opens 09:00", "Opens 10:00", HOUR],
  ["Opens 09:00:00", "Opens 10:00:00", HOUR],
  ["Next update at 10:00 UTC", "Next update at 10:30 UTC", 30 * MINUTE],
  ["Open 4 March 2025", "Closed 5 March 2025", DAY],
  ["Delivery on 7 March 2025", "Delivery on 8 March 2025", DAY],
  ["Updated 4 March 2025", "Updated 3 April 2025", 30 * DAY],
  ["€120 as of 09:11:23", "€95 as of 10:11:23", HOUR],
  ["9 left", "8 left", MINUTE],
])("%j to %j is an edit", (before, after, gap) => expect(clockTest(THEN, THEN + gap)(before, after)).toBe(false));

it("today's date is a clock, unless it stood still at the last look", () => {
  const [before, after, now] = ["Dienstag, 4. März 2025", "Donnerstag, 6. März 2025", THEN + 2 * DAY];
  expect(clockTest(THEN, now)(before, after)).toBe(true);
  expect(clockTest(THEN, now, { time: now - HOUR, clocks: [] })(before, after)).toBe(false);
});

it("a price is told beside a clock, in a page and in JSON", async () => {
  const shop = (price) => (time) => product(`<p>€${price}</p><p>Stand: ${iso(time).slice(11, 19)} Uhr</p>`);
  expect((await eventsAmong([120, 120, 120, 95, 95].map(shop))).excerpts).toEqual([
    expect.stringMatching(/\[-€120-\]\{\+€95\+\}$/),
  ]);
  const quote = (price) => (time) => ({ price, fetched: iso(time), closes: "2025-06-15T16:45:07Z" });
  expect((await eventsAmong([120, 120, 95, 95].map(quote))).excerpts).toEqual(["price: [-120-]{+95+}"]);
});

it("a watched page with a clock gets no new versions", async () => {
  const { monitor, url, visits } = await watchedPage(() => page("Team: $12", iso(Date.now())));
  await visits(4);
  expect(monitor.edits.page(url)).toMatchObject({ versions: 1, edits: 0 });
});
