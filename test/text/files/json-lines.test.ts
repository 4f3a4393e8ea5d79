import { constants, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJsonLines } from "../../../src/text/files/json-lines.js";
import { itemsOf, outcomes } from "./support.js";

const url = "https://news.example/a";
const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const itemOf = async (row) => (await itemsOf("rows.jsonl", lines(row)))[0];

test("reads a row, whatever the case of its keys, and ignores unknown ones", async () => {
  const row = {
    URL: " HTTPS://News.Example/a#x ",
    Title: " T\u0000\n",
    date: "2024-03-05",
    tags: ["x", "x", 7],
    text: "Hi",
    n: {},
  };
  expect(await itemOf(row)).toEqual({
    kind: "document",
    where: "rows.jsonl:1",
    file: expect.objectContaining({ row: 0 }),
    raw: { url: `${url}#x`, type: "text/plain", body: "Hi" },
    title: "T",
    date: Date.UTC(2024, 2, 5),
    tags: ["x", "7"],
  });
});

test.each([
  [{ html: "<p>Hi", text: "Hi" }, { raw: { type: "text/html", body: "<p>Hi" } }],
  [{ body: "# Hi", type: "text/markdown" }, { raw: { type: "text/markdown", body: "# Hi" } }],
  [
    { title: "Only", text: "" },
    { title: "Only", raw: { body: "" } },
  ],
  [
    { text: "Hi", html: null, date: "", tags: "a, b" },
    { date: undefined, tags: ["a", "b"] },
  ],
  [{ body: "<p>Hi</p>", type: "article" }, { raw: { type: "text/html" } }],
  [
    { headline: "T", content: "Hi", published_at: "2024-03-05" },
    { title: "T", raw: { body: "Hi" }, date: Date.UTC(2024, 2, 5) },
  ],
  [
    { text: "Hi", published: "soon", category: "x" },
    { kind: "document", date: undefined, tags: undefined },
  ],
  [{ text: "Hi", url: "urn:doc:1" }, { raw: { url: "urn:doc:1" } }],
])("accepts %j", async (row, expected) => {
  expect(await itemOf({ url, ...row })).toMatchObject(expected);
});

test.each([
  [{ text: "Hi" }, /no "url"/],
  [{ url: "/a", text: "Hi" }, /must be absolute/],
  [{ url }, /no "text"/],
  [{ url, text: ["Hi"] }, /"text" must be a string/],
  [{ url, text: "Hi", tags: [{}] }, /"tags" must be/],
  [{ url, text: "Hi", date: "01/02/2024" }, /YYYY-MM-DD/],
  [[{ url }], /not a list/],
])("names the fault of %j", async (row, message) => {
  expect(await itemOf(row)).toMatchObject({ kind: "problem", message: expect.stringMatching(message) });
});

test("a bad or over-long line is reported by number, and the rest go on", async () => {
  const content = `{oops\n\n${lines({ url, text: "x".repeat(200_000) }, { url, text: "Hi" })}`;
  const items = await itemsOf("r.jsonl", content, 1000);
  expect(outcomes(items)).toEqual(["bad-json", "too-large", url]);
  expect(items.map(({ where }) => where)).toEqual(["r.jsonl:1", "r.jsonl:3", "r.jsonl:4"]);
});

const html = '<meta charset="koi8-r">Zürich\u2028漢';
const clean = lines({ url, html }, { url, html });
test.each([
  ["a byte order mark", "r.jsonl", `\ufeff${clean}`],
  ["files joined with their marks", "r.jsonl", `\ufeff${lines({ url, html })}`.repeat(2)],
  ["UTF-16", "r.NDJSON", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["UTF-16, big end first", "r.jsonl", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
  ["CRLF and blank lines", "r.jsonl", clean.replaceAll("\n", "\r\n \r\n")],
  ["no last line end", "r.jsonl", clean.trim()],
  ["gzip", "r.jsonl.gz", gzipSync(clean)],
  ["another extension", "r.json", clean],
])("%s changes nothing", async (_, name, content) => {
  expect((await itemsOf(name, content)).map(({ raw }) => raw.body)).toEqual([html, html]);
});

test.each([3, 3000])("a gzip file cut off after %i rows gives them all, and says so", async (count) => {
  const cut = gzipSync(lines({ url, text: "Hi" }).repeat(count), { finishFlush: constants.Z_SYNC_FLUSH });
  expect(outcomes(await itemsOf("r.jsonl.gz", cut))).toEqual([...Array(count).fill(url), "bad-compression"]);
});

test("it does not matter where the chunks of a stream end", async () => {
  const head = Buffer.from(clean.replaceAll("\n", "\r\n"));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: head.length }), async (size) => {
      const bytes = [];
      for (let at = 0; at < head.length; at += size) bytes.push(head.subarray(at, at + size));
      const found = [];
      for await (const item of readJsonLines({ head, bytes }, "r", { maxBytes: 1000 }))
        found.push(item.where, item.raw.body);
      expect(found).toEqual(["r:1", html, "r:2", html]);
    }),
    { seed: 1 },
  );
});

test("it reads no further than it is asked", async () => {
  let served = 0;
  const head = Buffer.from(lines({ url, text: "Hi" }));
  async function* endless() {
    for (; ; served++) yield head;
  }
  await readJsonLines({ head, bytes: endless() }, "r", { maxBytes: 1000 }).next();
  expect(served).toBe(0);
});

test("a JSON list without rows is one problem that names the fix", async () => {
  const items = await itemsOf("r.jsonl", JSON.stringify([{ name: "Hi" }], null, 2));
  expect(items).toMatchObject([{ message: expect.stringContaining('each needs a "url"') }]);
});
