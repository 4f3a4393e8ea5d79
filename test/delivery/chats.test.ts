import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "../../src/core/time.js";
import { openChannel } from "../../src/delivery/channels/open-channel.js";
import { isSameReceiver, receiverOf } from "../../src/delivery/outbox/receiver.js";
import { subscriptionSettings } from "../../src/delivery/settings.js";
import { sendingAddress } from "../../src/delivery/telegram-address.js";
import { BOT, teamsServer, telegramServer, WORKFLOW } from "./chat-services.js";
import { digestOf, message, OVERSIZED, scratchLog, send, startDelivery, UNRULY } from "./support.js";
import { pass, subscription, virtualTime } from "./virtual-subscription.js";

/** The most messages that a backlog puts into any stretch of `time`. */
async function busiest(settings, time) {
  const { rate } = openChannel("team", subscriptionSettings.parse(settings), {}, Date.now);
  const realTime = virtualTime();
  const team = subscription({}, rate);
  team.database.write((tx) => Array.from({ length: 40 }, () => team.append(tx)));
  await pass(10 * MINUTE);
  team.stop();
  realTime();
  const times = team.attempts.map(({ at }) => at);
  expect(times).toHaveLength(40);
  return Math.max(...times.map((start) => times.filter((at) => at >= start && at <= start + time).length));
}

describe("Teams", () => {
  test("an alert is a card whose title links to the page, and whose text stays text", async () => {
    const teams = await teamsServer();
    const excerpt = `${UNRULY.excerpt} <at>Ana</at> {{DATE(2026-03-02T06:00:00Z)}}`;
    expect(await send({ teams: teams.url + WORKFLOW }, message({ ...UNRULY, excerpt }))).toEqual({});
    const [{ card, text, links }] = teams.accepted;
    expect(new Set(card.body.map(({ type }) => type))).toEqual(new Set(["RichTextBlock"]));
    expect(text).toContain("<b>*Big*</b> & [news](https://bait.example)");
    expect(text).not.toMatch(/<\/?at>|\{\{/);
    expect(links).toEqual([[expect.stringContaining("Big"), "https://news.example/a?b=1&c=%272%27|3"]]);
  });

  test("no card is too large to be shown", async () => {
    const teams = await teamsServer();
    for (const sent of OVERSIZED) await send({ teams: teams.url + WORKFLOW }, sent);
    expect(teams.accepted).toHaveLength(OVERSIZED.length);
  });

  test("a backlog stays within 25 posts in five minutes, and four in a second", async () => {
    expect(await busiest({ teams: "https://teams.invalid/" }, 5 * MINUTE)).toBeLessThanOrEqual(25);
    expect(await busiest({ teams: "https://teams.invalid/" }, SECOND)).toBeLessThanOrEqual(4);
  });

  test.each([
    [`${WORKFLOW}x`, undefined, "unavailable", 'let "Anyone" trigger'],
    [WORKFLOW.split("?")[0], undefined, "unavailable", "whole address"],
    [WORKFLOW.replace("1a2b", "3c"), undefined, "not-found", "no such workflow"],
    [WORKFLOW, [400, { error: { code: "WorkflowTriggerIsNotEnabled" } }], "unavailable", "turn it on"],
    [WORKFLOW, [400, { error: { code: "InvalidRequestContent" } }], "refused", "answered 400"],
    [WORKFLOW, [502, "x".repeat(200_000)], "faulted", "answered 502"],
  ])("failure %# says what to do, without the signature", async (path, override, code, advice) => {
    const teams = Object.assign(await teamsServer(), { override });
    const { error } = await send({ teams: teams.url + path });
    expect([error.code, error.message]).toEqual([code, expect.stringContaining(advice)]);
    expect(error.message).not.toContain("canary");
  });

  test("Retry-After is passed on", async () => {
    const teams = Object.assign(await teamsServer(), { override: [429, {}, { "retry-after": "40" }] });
    expect((await send({ teams: teams.url + WORKFLOW })).error.retryAfter).toBe(40 * SECOND);
  });
});

describe("Telegram", () => {
  const to = (server, more = {}) => ({ telegram: { bot: `${server.url}/bot${BOT}`, chat: "42", ...more } });

  test("crawled text is no mark-up, mention, command or tag", async () => {
    const server = await telegramServer();
    const data = {
      ...UNRULY,
      title: `😀 ${UNRULY.title}`,
      excerpt: "/start now, #urgent $TSLA tg://resolve and/or $5 ana@example.org",
    };
    for (const sent of [message(data), digestOf(data, 2)]) expect(await send(to(server), sent)).toEqual({});
    for (const { found, parse_mode, text } of server.accepted) {
      expect([found, parse_mode]).toEqual([[], undefined]);
      expect(text).toContain("and/or $5 ana@example.org");
    }
    const [{ text, links, link_preview_options }] = server.accepted;
    expect(links).toEqual([[text.split("\n")[0], "https://news.example/a?b=1&c=%272%27|3"]]);
    expect(link_preview_options).toEqual({ is_disabled: true });
  });

  test("an intranet's address, which Telegram would refuse as a link, is spelled out", async () => {
    const server = await telegramServer();
    const data = { title: "Prices", excerpt: "They rose.", url: "http://wiki/prices" };
    for (const sent of [message(data), digestOf(data, 2)]) expect(await send(to(server), sent)).toEqual({});
    for (const { text } of server.accepted) expect(text).toContain("Prices http://wiki/prices");
  });

  test("no message passes a limit", async () => {
    const server = await telegramServer();
    for (const sent of OVERSIZED) expect(await send(to(server), sent)).toEqual({});
  });

  test("a backlog stays within 20 a minute in a group, and one a second for a person", async () => {
    expect(await busiest({ telegram: { bot: BOT, chat: "-1001" } }, MINUTE)).toBeLessThanOrEqual(20);
    expect(await busiest({ telegram: { bot: BOT, chat: "42" } }, SECOND - 1)).toBe(1);
  });

  test.each(["@news_desk", "News_Desk", "https://t.me/news_desk"])("%s names a public channel", async (CHAT) => {
    const server = await telegramServer();
    const env = { CHAT, BOT: to(server).telegram.bot };
    expect(await send({ telegram: { bot: "$BOT", chat: "$CHAT", thread: 7 } }, message(), env)).toEqual({});
  });

  test.each([BOT, `bot${BOT}`, `https://api.telegram.org/bot${BOT}/getUpdates`])("%s names the bot", (bot) => {
    expect(sendingAddress(bot).href).toBe(`https://api.telegram.org/bot${BOT}/sendMessage`);
  });

  test.each([
    [{ chat: "5" }, "check telegram.chat"],
    [{ chat: "4" }, "they must send it /start"],
    [{ chat: "-2" }, "may not post in this chat"],
    [{ chat: "-3" }, "make it an administrator"],
    [{ thread: 8 }, "check telegram.thread"],
  ])("%j says what to do, and blames no message", async (more, advice) => {
    const { error } = await send(to(await telegramServer(), more));
    expect([error.code, error.message]).toEqual(["unavailable", expect.stringContaining(advice)]);
  });

  test("a wrong token is named, and not repeated", async () => {
    const server = await telegramServer();
    const { error } = await send(to(server, { bot: `${server.url}/bot1:canary` }));
    expect(error.message).toMatch(/^Telegram does not know the bot's token \(401\): copy the token from @BotFather/);
    const malformed = send(to(server, { bot: "$BOT" }), message(), { BOT: "canary" });
    await expect(malformed).rejects.toThrow(/^subscriptions.team.telegram.bot: BOT must hold the token [^y]*$/);
  });

  test("the wait that Telegram asks for is passed on", async () => {
    const override = [
      429,
      { ok: false, description: "Too Many Requests: retry after 35", parameters: { retry_after: 35 } },
    ];
    const { error } = await send(to(Object.assign(await telegramServer(), { override })));
    expect([error.code, error.retryAfter]).toEqual(["unavailable", 35 * SECOND]);
  });

  test("a group that has become a supergroup still gets its alerts, and the user its new id", async () => {
    const [server, store] = [await telegramServer(), scratchLog()];
    const { reports } = startDelivery(store, { team: to(server, { chat: "-1" }) });
    store.add({ title: "News" });
    await expect.poll(() => server.accepted.map(({ chat_id }) => chat_id), { timeout: 20_000 }).toEqual(["-1001"]);
    expect(reports[0].error).toBe("the group has a new id: set telegram.chat to -1001");
  });

  test("a new token keeps what waits for a chat, and another chat does not get it", () => {
    const of = (bot, chat) => receiverOf({ telegram: { bot, chat } }, {});
    expect(isSameReceiver(of("1:a", "@news_desk"), of("1:b", "t.me/news_desk"))).toBe(true);
    expect(isSameReceiver(of("1:a", "42"), of("1:a", "43"))).toBe(false);
  });
});
