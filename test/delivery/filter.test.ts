import { expect, test } from "vitest";
import { eventTest, filterOf } from "../../src/delivery/filter.js";
import { subscriptionSettings } from "../../src/delivery/settings.js";
import { message } from "./support.js";

const passes = (settings, data, type?, subject?) => eventTest(filterOf(settings))({ ...message(data, type), subject });

test("by default a webhook gets every type, and people get the news", () => {
  expect(passes({ webhook: "$URL" }, {}, "document.added")).toBe(true);
  expect(passes({ slack: "$URL" }, {}, "document.added")).toBe(false);
  expect(passes({ slack: "$URL" }, {}, "document.changed")).toBe(true);
  expect(passes({ slack: "$URL", types: ["document.added"] }, {}, "document.changed")).toBe(false);
});

test("an event must pass every filter, by any of its values, in any letter case", () => {
  const settings = { topics: ["cars", "Batteries"], labels: ["recall"] };
  expect(passes(settings, { topics: ["batteries"], labels: ["Recall", "fire"] })).toBe(true);
  expect(passes(settings, { topics: ["batteries"], labels: ["fire"] })).toBe(false);
  expect(passes(settings, { labels: ["recall"] })).toBe(false);
});

test("a label's own events pass its filter", () => {
  expect(passes({ types: ["label.added"], labels: ["recall"] }, {}, "label.added", "recall")).toBe(true);
});

test("lists alone means list events, and beside other types narrows only those", () => {
  expect(passes({ lists: ["makers"] }, { list: "makers" }, "list.item-removed")).toBe(true);
  expect(passes({ lists: ["makers"] }, { list: "towns" }, "list.item-added")).toBe(false);
  expect(passes({ lists: ["makers"] }, {})).toBe(false);
  expect(passes({ lists: ["makers"], types: ["topic.matched"] }, {})).toBe(true);
});

test("the least score holds back only events that have a score", () => {
  expect([0.5, 0.49, undefined].map((score) => passes({ minScore: 0.5 }, { score }))).toEqual([true, false, true]);
});

test.each([
  ["zurich", "News from ZÜRICH.", true],
  ["solid state", "A solid-state cell", true],
  ["solid state", "The state is solid", false],
  ["art", "A new start", false],
  ["batter*", "Batteries included", true],
  ["C++", "Written in C++20", true],
  ["C++", "Vitamin C", false],
  ["電池", "全固体電池の量産", true],
  ["Toyota", "Toyotaの電池", true],
  ["Solid Power", "solid power at last", true],
  ["ICE", "The ice melts", false],
  ["(recall OR fire) AND van* NOT toy", "Vans are recalled", true],
  ["(recall OR fire) AND van* NOT toy", "Toy vans are recalled", false],
])("the words %s in %s: %s", (words, text, found) => {
  expect(passes({ words: [words] }, { title: text })).toBe(found);
  expect(passes({ words: [words] }, { excerpt: text })).toBe(found);
});

test("words are read in the event's language", () => {
  const settings = { words: ["Gletscher lang:de"] };
  const found = ["de", "nl"].map((language) => passes(settings, { title: "Gletscherschmelze", language }));
  expect(found).toEqual([true, false]);
});

test("words are found in a list item, but not in an address", () => {
  expect(passes({ words: ["power"] }, {}, "list.item-added", "Solid Power")).toBe(true);
  expect(passes({ words: ["power"] }, {}, "topic.matched", "https://power.example/")).toBe(false);
});

test.each([
  [{}, "needs one of webhook, slack"],
  [{ slack: "$A", discord: "$B" }, "has one channel"],
  [{ webhook: "hunter2" }, "expected an http(s) address"],
  [{ webhook: "$A", secret: "hunter2" }, "expected the name of an environment variable"],
  [{ telegram: { bot: "hunter2", chat: "1" } }, "expected the token from @BotFather"],
  [{ telegram: { bot: "$A", chat: "https://t.me/+hunter2" } }, "An invite link will not do"],
  [{ slack: "$A", secret: "$B" }, "works only with webhook"],
  [{ slack: "$A", digest: "daily", day: "friday" }, "works only with digest: weekly"],
  [{ slack: "$A", digest: "daily", timeZone: "Berlin" }, "expected a time zone"],
  [{ slack: "$A", words: ["?"] }, "expected a word or phrase"],
  [{ slack: "$A", words: ["*"] }, "cannot be read"],
  [{ email: { smtp: "$A", from: "a@example.org", to: ["b@example.org, c@example.org"] } }, "expected one mail address"],
])("the settings %j are refused with the cause, and without a secret", (settings, cause) => {
  const { error } = subscriptionSettings.safeParse(settings);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain("hunter2");
});

test.each(["monitor.offline", "monitor.online", "disk.low", "disk.full", "disk.recovered", "subscription.paused"])(
  "%s passes every filter but types",
  (type) => {
    const narrow = { slack: "$URL", topics: ["cars"], labels: ["recall"], words: ["zebra"], minScore: 0.9 };
    for (const settings of [narrow, { ...narrow, digest: "daily" }, { ...narrow, lists: ["makers"] }]) {
      expect(passes(settings, {}, type)).toBe(true);
    }
    expect(passes({ ...narrow, types: ["topic.matched"] }, {}, type)).toBe(false);
  },
);

test.each(["source.degraded", "source.gap"])("people are told of %s in their own topics", (type) => {
  const settings = { slack: "$URL", topics: ["cars"] };
  expect(["cars", "boats"].map((topic) => passes(settings, { topics: [topic] }, type))).toEqual([true, false]);
});
