import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SignInLinks } from "../../../src/app/server/access/sign-in-links.js";
import { keptToken, replaceKeptToken } from "../../../src/app/server/access/tokens.js";
import { listen } from "../../../src/app/server/listen.js";
import { testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { TOKEN } from "../../support/token.js";
import { served } from "./support.js";

const CLOSED = ["/api/status", "/api/config", "/api/session", "/api/events", "/metrics", "/feeds/topics/t"];
const TOPICS = { topics: { t: { query: "glacier" } } };
const JSON_BODY = { "content-type": "application/json" };

const bearer = (token) => ({ authorization: `Bearer ${token}` });
const codeOf = (link) => link.split("#sign-in=")[1];

async function statusOf(url, headers = {}) {
  const response = await fetch(url, { headers });
  await response.body?.cancel();
  return response.status;
}

async function signIn(url, proof) {
  const response = await fetch(`${url}/api/session`, {
    method: "POST",
    headers: JSON_BODY,
    body: JSON.stringify(proof),
  });
  return {
    status: response.status,
    cookie: response.headers.get("set-cookie")?.split(";")[0],
    ...(await response.json()),
  };
}

/** A server that was given no token. */
async function byDefault() {
  const api = await served(TOPICS, { env: { CROSSCURRENT_TOKEN: undefined } });
  const { data } = api.monitor;
  return { ...api, data, full: keptToken(data, "full"), readOnly: keptToken(data, "read-only") };
}

describe("a server that was given no token", () => {
  it("is closed, and opens to the token that it made: as a bearer's, as a password, or by its cookie", async () => {
    const { url, full } = await byDefault();
    for (const headers of [{}, bearer("wrong"), bearer("undefined"), { authorization: `Basic ${btoa(":")}` }]) {
      for (const path of CLOSED) expect([path, await statusOf(url + path, headers)]).toEqual([path, 401]);
    }
    expect(await signIn(url, { token: "" })).toMatchObject({ status: 401, cookie: undefined });
    const { cookie } = await signIn(url, { token: full });
    expect(cookie).not.toContain(full);
    for (const headers of [bearer(full), { authorization: `Basic ${btoa(`me:${full}`)}` }, { cookie }]) {
      for (const path of CLOSED) expect([path, await statusOf(url + path, headers)]).toEqual([path, 200]);
    }
    expect(await statusOf(`${url}/healthz`)).toBe(200);
  });

  it("keeps its tokens across a restart, where other users cannot read them", async () => {
    const monitor = await testMonitor({ server: { port: 0 } });
    const first = await listen(monitor, { env: {} });
    first.signInLink(1000);
    await first.close();
    const folder = join(monitor.data, ".access");
    const names = readdirSync(folder, { recursive: true });
    expect(names).toEqual(expect.arrayContaining(["token", "read-only-token"]));
    expect(["", ...names].filter((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([]);
    const token = keptToken(monitor.data, "full");
    const second = await listen(monitor, { env: {} });
    expect(await statusOf(`${second.url}/api/status`, bearer(token))).toBe(200);
    await second.close();
  });

  it("makes no document of a token when its folder is ingested", async () => {
    const { monitor, data } = await byDefault();
    await monitor.ingest([data]);
    expect(monitor.documents()).toEqual([]);
  });

  it("takes no emptied or shortened file for a token", async () => {
    const { url, data } = await byDefault();
    writeFileSync(join(data, ".access", "token"), "a\n");
    expect(await statusOf(`${url}/api/status`, bearer("a"))).toBe(401);
    expect(await statusOf(`${url}/api/status`, bearer(keptToken(data, "full")))).toBe(200);
  });

  it("shuts out a replaced token, its cookies and its open streams, and leaves the other token alone", async () => {
    const { url, data, full, readOnly } = await byDefault();
    const { cookie } = await signIn(url, { token: readOnly });
    const stream = await fetch(`${url}/api/events`, { headers: { cookie } });
    const fresh = replaceKeptToken(data, "read-only");
    const statuses = [bearer(readOnly), { cookie }, bearer(fresh), bearer(full)].map((headers) =>
      statusOf(`${url}/api/status`, headers),
    );
    expect(await Promise.all(statuses)).toEqual([401, 401, 200, 200]);
    await expect(stream.text()).rejects.toThrow();
  });
});

describe("a token from the environment", () => {
  it("takes the place of the kept one", async () => {
    const { url, monitor } = await served();
    expect(await statusOf(`${url}/api/status`, bearer(TOKEN))).toBe(200);
    expect(await statusOf(`${url}/api/status`, bearer(keptToken(monitor.data, "full")))).toBe(401);
  });

  it.each([
    [{}, { CROSSCURRENT_TOKEN: "short" }, /CROSSCURRENT_TOKEN to 16/],
    [{ token: "$OURS" }, {}, /OURS to 16/],
    [{}, { CROSSCURRENT_TOKEN: TOKEN, CROSSCURRENT_READ_ONLY_TOKEN: TOKEN }, /must differ/],
  ])("must be fit for it: %j %j", async (server, env, message) => {
    await expect(listen(await testMonitor({ server: { port: 0, ...server } }), { env })).rejects.toThrow(message);
  });
});

describe("a sign-in link", () => {
  it("holds no token, is none itself, and works once", async () => {
    const { url, server, full } = await byDefault();
    const link = server.signInLink(60_000);
    expect(link).not.toContain(full);
    expect(await statusOf(`${url}/api/status`, bearer(codeOf(link)))).toBe(401);
    const { cookie, role } = await signIn(url, { code: codeOf(link) });
    expect([role, await statusOf(`${url}/api/status`, { cookie })]).toEqual(["full", 200]);
    expect(await signIn(url, { code: codeOf(link) })).toMatchObject({ status: 401, code: "spent-link" });
  });

  it("gives its own role until it expires or is cancelled", () => {
    let now = 0;
    const data = scratchFolder();
    const links = new SignInLinks(data, () => now);
    const make = (role, lifetime) => codeOf(links.make("http://localhost/", role, lifetime));
    const codes = [make("read-only", 200), make("read-only", 100), make("full", 200)];
    now = 100;
    links.cancel("full");
    expect(codes.map((code) => links.spend(code))).toEqual(["read-only", undefined, undefined]);
    make("read-only", 100);
    // What is left is one empty file, for which a full disk has room.
    const folder = join(data, ".access", "read-only-links");
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).size)).toEqual([0]);
  });
});

describe("the read-only token", () => {
  it("reads, and is refused by every route that changes, sends or fetches", async () => {
    const { url, readOnly } = await byDefault();
    const headers = { ...bearer(readOnly), ...JSON_BODY };
    for (const path of CLOSED) expect([path, await statusOf(url + path, headers)]).toEqual([path, 200]);
    const { paths } = await (await fetch(`${url}/api/openapi.json`, { headers })).json();
    const admitted = [];
    for (const [path, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods).filter((name) => name !== "get")) {
        const request = { method: method.toUpperCase(), headers, body: "{}" };
        const { code } = await (await fetch(`${url}/api${path.replace(/\{\w+\}/g, "1")}`, request)).json();
        if (code !== "read-only") admitted.push(`${method} ${path}`);
      }
    }
    expect(admitted.sort()).toEqual(["delete /session", "post /brief/export", "post /expand", "post /session"]);
  });

  it("alone may stand in an address, and only in a feed's", async () => {
    const { url, full, readOnly } = await byDefault();
    expect(await statusOf(`${url}/feeds/topics/t?token=${readOnly}`)).toBe(200);
    expect(await statusOf(`${url}/feeds/topics/t?token=${full}`)).toBe(403);
    expect(await statusOf(`${url}/api/status?token=${readOnly}`)).toBe(401);
  });

  it("is shown to full access alone", async () => {
    const { send, full, readOnly } = await byDefault();
    expect(await send("GET", "/read-only-token", undefined, bearer(full))).toMatchObject({ token: readOnly });
    expect(await send("GET", "/read-only-token", undefined, bearer(readOnly))).toMatchObject({ status: 403 });
  });
});
