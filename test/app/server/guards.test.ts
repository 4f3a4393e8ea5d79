import { Readable } from "node:stream";
import { request } from "undici";
import { describe, expect, it } from "vitest";
import { signedIn } from "../../support/token.js";
import { served } from "./support.js";

async function statusOf(url, headers = {}) {
  const { statusCode, body } = await request(url, { headers: { ...signedIn, ...headers } });
  await body.dump();
  return statusCode;
}

describe("the server", () => {
  it.each([
    [{ origin: "https://other.example" }],
    [{ origin: "null" }],
    [{ "sec-fetch-site": "cross-site" }],
    [{ "sec-fetch-site": "same-site" }],
  ])("refuses another page's request: %j", async (headers) => {
    const { url } = await served();
    expect(await statusOf(`${url}/api/status`, headers)).toBe(403);
    expect(await statusOf(`${url}/api/status`, { origin: url })).toBe(200);
  });

  it("refuses a body that is too large, or is not JSON", async () => {
    const { send, url } = await served();
    expect(await send("POST", "/feedback", { url: "x".repeat(3_000_000) })).toMatchObject({ status: 413 });
    const chunks = Readable.from(Array.from({ length: 30 }, () => " ".repeat(100_000)));
    const headers = { ...signedIn, "content-type": "application/json" };
    expect((await request(`${url}/api/feedback`, { method: "POST", headers, body: chunks })).statusCode).toBe(413);
    const broken = await send("POST", "/feedback", Buffer.from("{"), { "content-type": "application/json" });
    expect(broken).toMatchObject({ status: 400, code: "bad-body" });
    expect((await send("POST", "/inbox/read", Buffer.from("{}"))).status).toBe(415);
  });

  it("exports a brief of 20,000 reports, and says what to do with one that is too large", async () => {
    const { url } = await served();
    const [day, title] = ["2026-03-02", "A headline ".repeat(8)];
    const report = { url: `https://news.example/${"a".repeat(80)}`, title, source: "news.example", date: day };
    const story = { story: "1", title, language: "en", from: day, to: day, sources: 1, summary: [] };
    const stories = Array(200).fill({ ...story, reports: Array(100).fill(report) });
    const brief = { title: "Board", warnings: [], stories, sections: [], leftOut: [] };
    const headers = { ...signedIn, "content-type": "application/json" };
    const route = "/brief/export?format=md";
    const { body } = await request(`${url}/api${route}`, { method: "POST", headers, body: JSON.stringify(brief) });
    expect(await body.text()).toMatch(/^# Board/);
    const chunks = Readable.from(Array(170).fill(" ".repeat(100_000)));
    const refused = await request(`${url}/api${route}`, { method: "POST", headers, body: chunks });
    expect(await refused.body.json()).toMatchObject({ error: expect.stringContaining("drop some stories") });
  });

  it("describes every route in its OpenAPI document", async () => {
    const { get } = await served();
    const { paths, components } = await get("/openapi.json");
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/inbox", "/events", "/config/topics/{topic}"]));
    const references = JSON.stringify({ paths, components }).matchAll(/"#\/components\/schemas\/(\w+)"/g);
    expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(Array.from(references, ([, name]) => name)));
  });
});
