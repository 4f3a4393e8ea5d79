import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { MINUTE } from "../../src/core/time.js";
import { NO_MARKUP, textBody } from "../../src/delivery/channels/text-body.js";
import { wantedBy } from "../../src/delivery/filter.js";
import { Cursors } from "../../src/delivery/outbox/cursors.js";
import { makeDigest } from "../../src/delivery/outbox/digest.js";
import { Outbox } from "../../src/delivery/outbox/outbox.js";
import { testMonitor } from "../support/monitor.js";
import { prose } from "../support/news.js";
import { plantFire } from "../support/plant-fire.js";
import { BOT, teamsServer, telegramServer, WORKFLOW } from "./chat-services.js";
import { mailServer } from "./mail-server.js";
import { digestOf, receiver, send } from "./support.js";
import { down, pass, refuse, subscription, virtualTime } from "./virtual-subscription.js";

const DAILY = { digest: "daily", at: "07:05", timeZone: "UTC" };
const { signal } = new AbortController();

const fire = (outlet) => ({ ...plantFire(outlet), url: `https://${outlet}.example/fire?api_key=canary` });
const LONE = {
  url: "https://trade.example/recycling",
  title: "Battery recycler opens in Tarn",
  text: "A battery recycler has opened in Tarn, where it takes old battery packs from buses apart for their nickel.",
  date: "2026-03-02T09:00:00Z",
};

async function newsDay() {
  const monitor = await testMonitor({ topics: { batteries: { query: "battery", match: "mention" } } });
  await monitor.ingestRows([LONE, fire("wire"), fire("post"), fire("mail")]);
  const { database, events: log } = monitor.views.corpus;
  const subscriber = { name: "team", settings: DAILY, database, log, tables: monitor.views, clock: () => 0 };
  const digest = { time: 0, through: log.head };
  database.write((tx) => {
    new Cursors(database).open(tx, "team", 0);
    new Cursors(database).change(tx, "team", () => ({ digest }));
  });
  return { monitor, subscriber, next: async () => (await new Outbox(subscriber).next(signal)).message };
}

describe("a digest of stored news", () => {
  test("tells the weightiest story first, with linked sentences, on every channel", async () => {
    const digest = await (await newsDay()).next();
    const { stories } = digest.data.brief;
    expect(stories.map(({ sources }) => sources)).toEqual([3, 1]);
    expect(JSON.stringify(digest)).not.toContain("canary");

    const [hook, teams, telegram, mail] = await Promise.all([
      receiver(),
      teamsServer(),
      telegramServer(),
      mailServer(),
    ]);
    const chats = ["webhook", "slack", "discord", "ntfy"].map((channel) => ({ [channel]: `${hook.url}/team` }));
    const others = [{ teams: teams.url + WORKFLOW }, { telegram: { bot: `${telegram.url}/bot${BOT}`, chat: "42" } }];
    for (const settings of [...chats, ...others, { email: mail.email }])
      expect(await send(settings, digest)).toEqual({});
    const [json, ...texts] = hook.accepted.map(({ json }) => json);
    expect(json.data).toMatchObject({ count: 3, stories: [{ count: 2 }, { count: 1 }], brief: { stories } });
    const [{ text, url }] = stories[0].summary;
    for (const shown of [...texts, teams.accepted[0], telegram.accepted[0], mail.accepted[0].body].map((one) =>
      JSON.stringify(one),
    )) {
      expect(shown).toContain(text);
      expect(shown).toContain(url);
      expect(shown.indexOf("Fire closes")).toBeLessThan(shown.indexOf("Battery recycler opens"));
    }
  });

  test("leaves out and counts a story that was muted after its alert, and is not sent if that was all", async () => {
    const { monitor, subscriber } = await newsDay();
    const made = () =>
      makeDigest(subscriber, { after: 0, through: subscriber.log.head }, wantedBy("team", DAILY), signal);
    await monitor.stories.mute({ story: (await made()).data.brief.stories[0].story });
    const { data } = await made();
    expect(data).toMatchObject({ count: 1, brief: { stories: [{ title: LONE.title }], leftOut: ["1 muted story"] } });
    expect(JSON.stringify(data)).not.toContain("Fire closes");
    await monitor.stories.mute({ story: LONE.url });
    expect(await made()).toBeUndefined();
  });

  test("lists a story's alert before its corroboration", async () => {
    const { data } = await (await newsDay()).next();
    expect(data.stories[0].entries.map(({ type }) => type)).toEqual(["topic.matched", "story.corroborated"]);
  });

  test("of one topic has the subjects that rose in that topic's reports", async () => {
    const { monitor, subscriber } = await newsDay();
    const { database, log } = subscriber;
    const other = { url: "https://trade.example/ferry", title: "Ferry", text: prose("ferry"), date: LONE.date };
    await monitor.ingestRows([other]);
    const after = log.head;
    for (const [subject, { url }] of Object.entries({ nickel: LONE, ferries: other }))
      database.write((tx) =>
        log.append(tx, {
          type: "term.trending",
          subject,
          time: 0,
          data: { reason: "It rises.", url, documents: 5, expected: 1 },
        }),
      );
    const wanted = wantedBy("team", { ...DAILY, topics: ["batteries"] });
    const { data } = await makeDigest(subscriber, { after, through: log.head }, wanted, signal);
    expect(data.brief.sections).toMatchObject([{ heading: "Rising subjects", items: [{ title: "nickel" }] }]);
  });

  test("that is made late tells nothing from after its period", async () => {
    const { monitor, next } = await newsDay();
    await monitor.ingestRows([fire("sun")]);
    expect(monitor.views.stories.newest(4).next().value.sources).toBe(4);
    expect((await next()).data.brief.stories[0].sources).toBe(3);
  });

  test("is the same on a later attempt, though its story has grown", async () => {
    const { monitor, subscriber, next } = await newsDay();
    const first = await next();
    const span = { after: 0, through: subscriber.log.head };
    await monitor.ingestRows([{ ...fire("sun"), date: fire("post").date }]);
    const anew = await makeDigest(subscriber, span, wantedBy("team", DAILY), signal);
    expect(anew.data.brief.stories[0].sources).toBe(4);
    expect(JSON.stringify(await next())).toBe(JSON.stringify(first));
  });
});

describe("a digest", () => {
  beforeEach(virtualTime);
  const kept = ({ database }) => [...database.longValues("subscription-digests").keys()];

  test("tells or counts every event that is no story", async () => {
    const team = subscription(DAILY);
    const add = (type, subject, data = {}) =>
      team.database.write((tx) =>
        team.log.append(tx, { type, subject, time: Date.now(), data: { reason: "Why.", ...data } }),
      );
    const parts = [
      { kind: "same", text: "Price: " },
      { kind: "removed", text: "$9" },
      { kind: "added", text: "$12" },
    ];
    const page = { title: "Prices", url: "https://shop.example/" };
    add("document.changed", page.url, { ...page, diff: [{ under: "Basic", parts }] });
    add("document.gone", page.url, page);
    add("document.recovered", page.url, page);
    add("list.item-added", "Solid Power", { list: "makers", pages: 3 });
    add("term.trending", "sodium", { documents: 5, expected: 1 });
    add("affair.continued", "https://news.example/trial", { title: "Trial opens" });
    add("monitor.offline");
    add("monitor.online");
    for (let at = 0; at < 23; at++) add("source.failing", `https://feed${at}.example/`);
    await pass(6 * MINUTE);
    const text = textBody(team.accepted[0], 10_000, NO_MARKUP);
    expect(text.match(/^[A-Z ]+$/gm)).toEqual([
      "THE MONITOR",
      "EDITED PAGES",
      "NEW NAMES",
      "RISING SUBJECTS",
      "WHAT YOU FOLLOW",
      "SOURCES",
      "OTHER UPDATES",
    ]);
    expect(text).toContain("Monitor offline. Why.\nMonitor back online. Why.");
    expect(text).toContain("Basic: “Price: $9” → “Price: $12”");
    expect(text).toContain("• Back: Prices");
    expect(text).not.toContain("is gone");
    expect(text).toMatch(/Left out: 3 more sources\. The dashboard has the rest\.$/);
  });

  test("whose brief cannot be made still goes out, with its headlines and the cause", async () => {
    const team = subscription(DAILY);
    team.add({ title: "Prices", url: "https://shop.example/", diff: "malformed" }, "document.changed");
    await pass(6 * MINUTE);
    expect(textBody(team.accepted[0], 4000, NO_MARKUP)).toMatch(/could not be made \(.+\)[\s\S]*• Changed: Prices/);
  });

  test.each([down, refuse])("is kept only until it has arrived", async (failure) => {
    const team = subscription(DAILY);
    team.answer = () => failure();
    team.add();
    await pass(6 * MINUTE);
    expect(kept(team)).toEqual([["team", 0, 1]]);
    team.answer = () => {};
    await pass(6 * MINUTE);
    expect([team.ids(), kept(team)]).toEqual([["digest-team-0-1"], []]);
  });

  test("that waits follows a change of filter, and goes with its events", async () => {
    const team = subscription(DAILY);
    const counts = new Set();
    team.answer = ({ data }) => counts.add(data.count) && down();
    team.add({ title: "Ice" });
    team.add({ title: "Fire" });
    await pass(6 * MINUTE);
    team.reload({ webhook: "https://hooks.invalid/", ...DAILY, words: ["ice"] });
    await pass(MINUTE);
    expect([...counts]).toEqual([2, 1]);
    team.stop();
    team.database.write((tx) => new Cursors(team.database).change(tx, "team", () => ({ position: 2 })));
    team.prune();
    expect(kept(team)).toEqual([]);
  });
});

test("at any size, a digest fits after escaping, holds no half character, and counts what it does not name", () => {
  const markup = { text: (text) => text.replaceAll("q", "&#113;"), link: (url) => url };
  const texts = fc.string({ unit: fc.constantFrom("q", "😀", "é", " ", "x".repeat(20)), size: "medium" });
  const property = fc.property(texts, fc.integer({ min: 400, max: 4000 }), (text, limit) => {
    const body = textBody(
      digestOf({ title: `T${text}`, excerpt: text, url: "https://news.example/x" }, 12),
      limit,
      markup,
    );
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(limit);
    expect(body).not.toMatch(/\p{Cs}|&(?!#113;)/u);
    const counted = [...body.matchAll(/^… and (\d+) more$/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
    expect(body.split("•").length - 1 + counted).toBe(24);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a busy day's stories leave room for its edits", () => {
  const body = textBody(
    digestOf({ title: "Title", excerpt: prose("long"), url: "https://news.example/x" }),
    2500,
    NO_MARKUP,
  );
  expect(body).toMatch(/STORIES\n\n• Title\nThe [\s\S]*more\n\nEDITED PAGES\n\n• Title/);
});
