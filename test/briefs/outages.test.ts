import { expect, test } from "vitest";
import { outageWarnings } from "../../src/app/queries/brief/outages.js";
import { periodBetween } from "../../src/app/queries/brief/period.js";
import { TimeZone } from "../../src/core/days.js";

const zone = new TimeZone("UTC");
const period = periodBetween({ from: "2026-03-10", to: "2026-03-17" }, "2026-03-25", zone);
const url = "https://wire.example/feed?key=canary";
const on = (day) => `2026-03-${day}T12:00:00Z`;
const event = (type, day, subject = url) => ({ type, subject, time: on(day) });
const UNREAD = ["News may be missing: wire.example could not be read in full."];

test.each([
  ["ended before the period", [event("source.failing", "01"), event("source.recovered", "09")], []],
  ["began after it", [event("source.failing", 18)], []],
  ["lasted into it", [event("source.failing", "01"), event("source.recovered", 11)], UNREAD],
  ["lay within it", [event("source.degraded", 11), event("source.recovered", 12)], UNREAD],
  ["outlasted another source's", [event("source.failing", "01"), event("source.recovered", "02", "other")], UNREAD],
  ["lost a feed's items", [event("source.gap", 12)], UNREAD],
  ["was the network's", [event("monitor.offline", 12)], [expect.stringContaining("without a network")]],
])("an outage that %s", (_, events, warnings) => {
  expect(outageWarnings(events, [], period, zone)).toEqual(warnings);
});

test.each([
  ["failing", "05", UNREAD],
  ["failing", 20, []],
  ["overdue", 12, ["News may be missing: no source has been read since 12 March 2026."]],
  ["overdue", 20, []],
])("a source that is %s, and was last read on day %s", (state, day, warnings) => {
  expect(outageWarnings([], [{ url, state, lastSuccess: on(day) }], period, zone)).toEqual(warnings);
});
