import { createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mailServer as serverSettings } from "../../src/delivery/channels/email.js";
import { textBody } from "../../src/delivery/channels/text-body.js";
import { Secrets } from "../../src/delivery/secrets.js";
import { mailServer } from "./mail-server.js";
import { digestOf, message, OVERSIZED, receiver, send, UNRULY } from "./support.js";

async function posted(channel, sent, { path = "/alerts", env, ...settings } = {}) {
  const hook = await receiver();
  expect(await send({ [channel]: hook.url + path, ...settings }, sent, env)).toEqual({});
  return hook.accepted[0];
}

describe("webhook", () => {
  const [key, oldKey] = ["MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", Buffer.alloc(32, 1).toString("base64")];

  test("posts the event as structured CloudEvents, signed with each secret", async () => {
    const env = { SECRET: `whsec_${key} ${oldKey}\n` };
    const { json, body, headers } = await posted("webhook", message(UNRULY), { secret: "$SECRET", env });
    expect(json).toEqual(message(UNRULY));
    expect(headers["content-type"]).toBe("application/cloudevents+json; charset=utf-8");
    expect(headers["webhook-timestamp"]).toBe("1614265330");
    const signed = `${headers["webhook-id"]}.1614265330.${body}`;
    const sign = (secret) => createHmac("sha256", Buffer.from(secret, "base64")).update(signed).digest("base64");
    expect(headers["webhook-signature"]).toBe(`v1,${sign(key)} v1,${sign(oldKey)}`);
  });

  test("webhook-id is the same on every attempt, and differs between stores", async () => {
    const id = async (source) => (await posted("webhook", { ...message(), source })).headers["webhook-id"];
    expect(await id("urn:a")).toBe(await id("urn:a"));
    expect(await id("urn:a")).not.toBe(await id("urn:b"));
  });

  test("a login in the address, or a token, becomes the Authorization header", async () => {
    const hook = await receiver();
    await send({ webhook: hook.url.replace("//", "//ana:p%40ss@") });
    await send({ webhook: hook.url, token: "$TOKEN" }, message(), { TOKEN: "t0ken" });
    expect(hook.accepted.map(({ headers }) => headers.authorization)).toEqual([
      `Basic ${btoa("ana:p@ss")}`,
      "Bearer t0ken",
    ]);
  });

  test("a redirect is a failure, and is not followed", async () => {
    const elsewhere = await receiver();
    const hook = await receiver(() => [307, { location: elsewhere.url }]);
    expect((await send({ webhook: hook.url })).error.code).toBe("unavailable");
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([
    ...[400, 403, 413, 422].map((status) => [status, "refused"]),
    ...[401, 408, 429, 503].map((status) => [status, "unavailable"]),
    ...[500, 502, 504].map((status) => [status, "faulted"]),
    [404, "not-found"],
    [410, "gone"],
  ])("%i counts as %s", async (status, code) => {
    expect((await send({ webhook: (await receiver(() => status)).url })).error.code).toBe(code);
  });

  test("Retry-After is passed on", async () => {
    const hook = await receiver(() => [429, { "retry-after": "90" }]);
    expect((await send({ webhook: hook.url })).error.retryAfter).toBe(90_000);
  });

  test("goes through the proxy that the environment names", async () => {
    const proxy = await receiver();
    expect(await send({ webhook: "http://hooks.invalid/x" }, message(), { HTTP_PROXY: proxy.url })).toEqual({});
    expect(proxy.accepted[0].path).toBe("http://hooks.invalid/x");
  });
});

describe("Slack", () => {
  test("crawled text is neither a mention nor mark-up", async () => {
    const { json } = await posted("slack", message(UNRULY));
    expect(json.mrkdwn).toBe(false);
    expect(json.text).toContain("&lt;!channel&gt; &lt;b&gt;*Big*&lt;/b&gt; &amp; ");
    expect(json.text).not.toMatch(/@everyone|@here/);
    expect(json.text.match(/<[^>]*>/g)).toEqual(["<https://news.example/a?b=1&amp;c=%272%27%7C3>"]);
  });

  test("no message passes 4,000 characters", async () => {
    for (const sent of OVERSIZED) expect((await posted("slack", sent)).json.text.length).toBeLessThanOrEqual(4000);
  });
});

describe("Discord", () => {
  test("crawled text is neither a mention nor mark-up", async () => {
    const { json, path } = await posted("discord", message(UNRULY), { path: "/hook?thread_id=5" });
    expect(path).toBe("/hook?thread_id=5&wait=true");
    expect(json.allowed_mentions).toEqual({ parse: [] });
    expect(json.embeds[0].title).toContain("<\u200bb>\\*Big\\*<\u200b/b>");
    expect(json.embeds[0].description).toContain("\n\\# Heading");
    expect(JSON.stringify(json)).not.toMatch(/@everyone|@here/);
  });

  test.each(["/api", "/api/v6", "/api/v10"])("%s becomes version 10, whose Retry-After is in seconds", async (api) => {
    const { path, headers } = await posted("discord", message(), { path: `${api}/webhooks/1/t0ken` });
    expect(path).toBe("/api/v10/webhooks/1/t0ken?wait=true");
    expect(headers["user-agent"]).toMatch(/^DiscordBot \(\S+, \d+\.\d+\.\d+\)$/);
  });

  test.each([
    ["See https://news.example/a_b_c.", "See <https://news.example/a_b_c>."],
    ["[news](https://bait.example)", String.raw`\[news\](<https://bait.example>)`],
    ["2026. A year\n- of\n-# note", "2026\\. A year\n\\- of\n\\-# note"],
    ["1.5 times :smile: ||so||", String.raw`1.5 times \:smile: \|\|so\|\|`],
  ])("the text %j is sent as %j", async (reason, description) => {
    expect((await posted("discord", message({ reason }))).json.embeds[0].description).toBe(description);
  });

  test.each([
    ["[Update] max_cell_size > 5* | Wire | News", "[Update] max_cell_size > 5* | Wire | News"],
    ["_so_ ~~not~~ `this`", "\\_so\\_ \\~\\~not\\~\\~ \\`this\\`"],
  ])("the title %j is sent as %j", async (title, sent) => {
    expect((await posted("discord", message({ title }))).json.embeds[0].title).toBe(sent);
  });

  test("no embed passes its limits", async () => {
    for (const sent of OVERSIZED) {
      const [{ title, description }] = (await posted("discord", sent)).json.embeds;
      expect(title.length).toBeLessThanOrEqual(256);
      expect(description.length).toBeLessThanOrEqual(4096);
    }
  });
});

describe("ntfy", () => {
  test("publishes JSON to the server's root, also under a path", async () => {
    const data = { title: "Zürich", url: "https://news.example/z" };
    const { json, path } = await posted("ntfy", message(data), { path: "/ntfy/ntfy/" });
    expect(path).toBe("/ntfy/");
    expect(json).toEqual({ topic: "ntfy", title: "Zürich", message: `It matches.\n${data.url}`, click: data.url });
  });

  test("no request passes 4,096 bytes", async () => {
    for (const sent of OVERSIZED) {
      expect(Buffer.byteLength((await posted("ntfy", sent)).body)).toBeLessThanOrEqual(4096);
    }
  });

  test("an address without a topic is a usage error", async () => {
    await expect(send({ ntfy: "https://ntfy.invalid/" })).rejects.toThrow("ends in a topic");
  });
});

describe("email", () => {
  test("crawled text stays text in the headers and in the HTML", async () => {
    const server = await mailServer();
    await send({ email: server.email }, message(UNRULY));
    await send({ email: server.email }, digestOf(UNRULY));
    await send({ email: server.email }, message({ title: "=?utf-8?b?SGk=?=", url: "javascript:alert(1)" }));
    const [single, digest, encoded] = server.accepted;
    for (const { head, body, to } of [single, digest]) {
      expect(to).toEqual(["ana@example.org"]);
      expect(head).not.toMatch(/^bcc:/im);
      const html = body.slice(body.indexOf("<!doctype html>"));
      expect(html).toContain("&lt;script&gt;alert(1)");
      expect(html).toContain('<a href="https://news.example/a?b=1&amp;c=%272%27|3">');
      expect(html).not.toMatch(/<script|<b>/);
    }
    expect(encoded.head).not.toContain("=?utf-8?b?SGk=?=");
    expect(encoded.body).not.toContain("javascript:");
  });

  test("logs in with a password from the environment, and a wrong one blames no message", async () => {
    const server = await mailServer({ password: "s3cr@t" });
    const email = { ...server.email, user: "ana", password: "$PASSWORD" };
    const { error } = await send({ email }, message(), { PASSWORD: "wrong" });
    expect([error.code, error.message]).toEqual(["unavailable", "the mail server answered 535 to AUTH PLAIN"]);
    await send({ email }, message(), { PASSWORD: "s3cr@t" });
    const SMTP = server.email.smtp.replace("//", "//ana:s3cr%40t@");
    await send({ email: { ...server.email, smtp: "$SMTP" } }, message(), { SMTP });
    expect(server.accepted).toHaveLength(2);
  });

  test("a password goes to another machine only over TLS", () => {
    const of = (smtp) => serverSettings({ smtp }, new Secrets("team", {}));
    expect(of("smtp://ana:x@mail.example")).toMatchObject({
      port: 587,
      requireTLS: true,
      tls: { rejectUnauthorized: true },
    });
    expect(of("smtps://ana:x@mail.example")).toMatchObject({ port: 465, secure: true });
  });

  test("a server on this machine may demand STARTTLS, with a certificate of its own making", async () => {
    const server = await mailServer({ demandsTls: true });
    expect(await send({ email: server.email })).toEqual({});
    expect(server.accepted).toHaveLength(1);
  });

  test("a recipient who is refused with 450 is named, and can be sent the same mail alone", async () => {
    const server = await mailServer();
    const email = { ...server.email, to: ["ana@example.org", "Bo <Bo@Bücher.example>", "nobody@example.org"] };
    const { answerTo } = server;
    server.answerTo = (address) => (/^bo@/i.test(address) ? 450 : answerTo(address));
    const { warning, deferred } = await send({ email });
    expect(warning).toMatch(/^the mail server deferred bo@\S+ \(450\), refused nobody@example.org \(550\)$/);
    expect((await send({ email }, message(), {}, deferred)).error.code).toBe("faulted");
    server.answerTo = answerTo;
    expect(await send({ email }, message(), {}, deferred)).toEqual({});
    expect(server.accepted.map(({ to }) => to)).toEqual([["ana@example.org"], [expect.stringMatching(/^bo@/i)]]);
    expect(new Set(server.accepted.map(({ head }) => /^message-id:.*/im.exec(head)[0])).size).toBe(1);
  });

  test("a permanent answer to the content is a refusal", async () => {
    const server = await mailServer({ answer: () => 554 });
    expect((await send({ email: server.email })).error.code).toBe("refused");
  });

  test("one unknown recipient is a warning, and the others get the mail", async () => {
    const server = await mailServer();
    const result = await send({ email: { ...server.email, to: ["nobody@example.org", "ana@example.org"] } });
    expect(result).toEqual({
      warning: "the mail server refused nobody@example.org (550)",
      refused: ["nobody@example.org"],
    });
    expect((await send({ email: { ...server.email, to: ["nobody@example.org"] } })).error.message).toBe(result.warning);
    expect(server.accepted[0].to).toEqual(["ana@example.org"]);
  });
});

test("a body fits its limit after escaping, and holds no half character", () => {
  const markup = { text: (text) => text.replaceAll("a", "&#97;"), link: (url) => url };
  const texts = fc.string({ unit: fc.constantFrom("a", "😀", "é", " ", "x".repeat(20)), size: "medium" });
  const property = fc.property(texts, fc.integer({ min: 300, max: 4000 }), (text, limit) => {
    const data = { title: `T${text}`, excerpt: text, url: "https://news.example/x" };
    const body = textBody(message(data), limit, markup);
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(limit);
    expect(body).not.toMatch(/\p{Cs}|&(?!#97;)/u);
  });
  fc.assert(property, { seed: 1 });
});
