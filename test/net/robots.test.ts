import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/core/time.js";
import { sweepAfter } from "../../src/net/sweep.js";
import { scratchDatabase } from "../support/scratch.js";
import { answer, fetcherFor, inTurn, manualClock, redirect, site, textOf } from "./support.js";

const FORBID_ALL = "User-agent: *\nDisallow: /\n";

test("a forbidden page is not requested, and the rule is named", async () => {
  const server = await site({ "/robots.txt": FORBID_ALL });
  const outcome = await fetcherFor([server]).fetch(server);
  expect(outcome).toMatchObject({ kind: "refused", reason: "robots", message: expect.stringContaining("Disallow: /") });
  expect(server.paths()).toEqual(["/robots.txt"]);
});

test.each(["utf8", "utf16le"])("a file in %s with a byte order mark is obeyed", async (encoding) => {
  const server = await site({ "/robots.txt": answer(200, {}, Buffer.from(`\uFEFF${FORBID_ALL}`, encoding)) });
  expect((await fetcherFor([server]).fetch(server)).reason).toBe("robots");
});

test.each([401, 403, 404])("a %i for robots.txt allows everything", async (status) => {
  const server = await site({ "/robots.txt": answer(status, {}, FORBID_ALL), "/": "page" });
  expect(textOf(await fetcherFor([server]).fetch(server))).toBe("page");
});

test.each([429, 500, 503])("a %i for robots.txt holds everything back, but only briefly", async (status) => {
  const [server, time] = [
    await site({ "/robots.txt": inTurn(answer(status), answer(200)), "/": "page" }),
    manualClock(),
  ];
  const fetcher = fetcherFor([server], {}, time);
  const failure = { kind: "failed", reason: "robots-unreachable", message: expect.stringContaining(`${status}`) };
  expect(await Promise.all([fetcher.fetch(server), fetcher.fetch(server)])).toEqual([failure, failure]);
  expect(server.paths()).toEqual(["/robots.txt"]);
  time.now += 1000;
  expect(textOf(await fetcher.fetch(server))).toBe("page");
});

test("a copy lasts a day, across restarts, and longer while no new one can be had", async () => {
  const server = await site({
    "/robots.txt": inTurn(answer(200, {}, FORBID_ALL), answer(500), answer(200)),
    "/": "page",
  });
  const time = manualClock();
  const options = { clock: time.clock, database: scratchDatabase() };
  await fetcherFor([server], {}, options).fetch(server);
  const restarted = fetcherFor([server], {}, options);
  const after = async (wait) => {
    time.now += wait;
    return [(await restarted.fetch(server)).kind, server.requests.length];
  };
  expect(await after(DAY - 1)).toEqual(["refused", 1]);
  expect(await after(1)).toEqual(["refused", 2]);
  expect(await after(MINUTE)).toEqual(["refused", 2]);
  expect(await after(5 * MINUTE)).toEqual(["fetched", 4]);
});

test("the copies of many origins share a commit, and outlast the fetcher", async () => {
  const servers = await Promise.all([1, 2, 3, 4].map(() => site({ "/robots.txt": FORBID_ALL })));
  const options = { clock: manualClock().clock, database: scratchDatabase() };
  const fetcher = fetcherFor(servers, {}, options);
  const before = options.database.lastCommit;
  for (const server of [...servers, ...servers]) await fetcher.fetch(server);
  await fetcher.close();
  expect(options.database.lastCommit - before).toBe(2);

  const restarted = fetcherFor(servers, {}, options);
  for (const server of servers) expect((await restarted.fetch(server)).reason).toBe("robots");
  expect(servers.map(({ requests }) => requests.length)).toEqual([1, 1, 1, 1]);
});

test.each([
  [5, "refused"],
  [6, "fetched"],
])("rules behind %i redirects, the first to another host, leave a page %s", async (count, kind) => {
  const hops = Array.from({ length: count }, (_, left) => [`/${left}`, left ? redirect(`/${left - 1}`) : FORBID_ALL]);
  const other = await site(Object.fromEntries(hops));
  const server = await site({ "/robots.txt": redirect(`${other.url}/${count - 1}`), "/": "page" });
  expect((await fetcherFor([server, other]).fetch(server)).kind).toBe(kind);
});

test("a redirect within the host needs no second place at its gate", async () => {
  const server = await site({ "/robots.txt": redirect("/rules"), "/rules": FORBID_ALL });
  expect((await fetcherFor([server], { delay: "10ms" }).fetch(server)).reason).toBe("robots");
});

test.each([
  ["identity", (text) => text],
  ["gzip", gzipSync],
])("the whole lines of the first 500 KiB count (%s)", async (encoding, encode) => {
  const head = "User-agent: *\nDisallow: /early\n#".padEnd(500 * 1024 - "\nDisallow: /".length, "-");
  const robots = answer(200, { "content-encoding": encoding }, encode(`${head}\nDisallow: /late\n`));
  const server = await site({ "/robots.txt": robots, "/late": "page" });
  const fetcher = fetcherFor([server]);
  expect((await fetcher.fetch({ url: `${server.url}/early` })).reason).toBe("robots");
  expect(textOf(await fetcher.fetch({ url: `${server.url}/late` }))).toBe("page");
});

test("Sitemap lines are offered once the file is held", async () => {
  const server = await site({ "/robots.txt": "Sitemap: /a.xml\nsitemap: https://maps.example/b\nSitemap: /a.xml" });
  const fetcher = fetcherFor([server]);
  expect(fetcher.sitemapsOf(server.url)).toEqual([]);
  await fetcher.fetch(server);
  expect(fetcher.sitemapsOf(`${server.url}/any`)).toEqual([`${server.url}/a.xml`, "https://maps.example/b"]);
});

test("a sweep removes only what has expired", () => {
  const database = scratchDatabase();
  const table = database.table("cache");
  database.write((tx) => {
    for (const key of ["b", "c", "d"]) table.put(tx, key, { expired: key !== "c" });
    sweepAfter(tx, table, "a", ({ expired }) => expired);
  });
  expect([...table.keys()]).toEqual(["c"]);
});

test.each([
  ["gzip", "User-agent: *\nDisallow: /closed\n", ["page", "robots"]],
  ["br", "User-agent: *\nDisallow: /closed\n", ["page", "robots"]],
  ["identity", Buffer.from("# Gr\xfc\xdfe\xff\nUser-agent: *\nDisallow: /closed", "latin1"), ["page", "robots"]],
  ["identity", Buffer.from("\ufeffUser-agent: *\nDisallow: /closed", "utf16le"), ["page", "robots"]],
  ["gzip", gzipSync(FORBID_ALL).subarray(0, 20), ["robots-unreachable", "robots-unreachable"]],
  ["zstd", Buffer.from("28b52ffd", "hex"), ["robots-unreachable", "robots-unreachable"]],
])(
  "a file that does not decode as %s is read if it can be, and else allows nothing (%#)",
  async (label, body, expected) => {
    const server = await site({ "/robots.txt": answer(200, { "content-encoding": label }, body), "/open": "page" });
    const outcomes = await Promise.all(
      ["/open", "/closed"].map((path) => fetcherFor([server]).fetch({ url: server.url + path })),
    );
    expect(outcomes.map((outcome) => outcome.reason ?? textOf(outcome))).toEqual(expected);
  },
);
