import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { missesPage, tallyOf } from "../../../src/app/queries/judgements.js";
import { runCli, runCommand } from "../../support/cli.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { CARS, CATS } from "./rows.js";
import { newsroom, season } from "./world.js";

const config = { topics: { cats: { query: "jaguar" } } };
const WATER = { topics: { water: { query: "flood" }, twin: { query: "flood" } } };
const topicsOf = (monitor, { url }) => monitor.documents().find((one) => one.url === url).topics;
const urlsOf = (monitor, kind) => missesPage(monitor.tables, "water", kind, { limit: 50 }).items.map(({ url }) => url);

/** Marks the first rows through the command, and gives what is announced of the later ones. */
async function announcedAfter(first, verdicts, later) {
  const before = await testMonitor(config);
  // Long before the others, so that they are no part of its story.
  await before.ingestRows([{ ...first, date: "2020-01-01" }]);
  await before.close();
  for (const verdict of verdicts) {
    expect((await runCommand(["mark", first.url, verdict, "--data", before.data])).code).toBe(0);
  }
  const after = await testMonitor(config, before.data);
  await after.ingestRows(later.map((one) => ({ ...one, date: "2021-01-01" })));
  return after.subjects("topic.matched").slice(1);
}

it("stops matching what is like a document marked not relevant", async () => {
  expect(await announcedAfter(CARS[0], ["not-relevant"], [CARS[1], CATS[0]])).toEqual([CATS[0].url]);
});

it("matches what is like a miss that was marked relevant, without the query's words", async () => {
  const monitor = await testMonitor({ topics: { cats: { query: "ocelot" } } });
  await monitor.ingestRows([CATS[0], CARS[0]]);
  await monitor.mark(CATS[0].url, "relevant");
  await monitor.ingestRows([CATS[1], CARS[1]]);
  expect(monitor.documents().map(({ topics }) => topics.length)).toEqual([1, 0, 1, 0]);
  expect(monitor.logged("topic.matched").map(({ data }) => data.reason)).toEqual([
    expect.stringMatching(/^It is like what you marked as relevant to the topic "cats", on /),
  ]);
});

it("forgets a mark that is cleared", async () => {
  expect(await announcedAfter(CARS[0], ["not-relevant", "clear"], [CARS[1]])).toEqual([CARS[1].url]);
});

it("lists what a mark holds back, for its own topic alone, and lets it in when the mark is undone", async () => {
  const write = newsroom(3);
  const cellar = () => write("cellar", { word: "flood", times: 5, title: "Flood" });
  const [wrong, later, right] = [cellar(), cellar(), write("flood", { word: "flood", times: 3 })];
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows([...season(write), wrong]);
  await expect(monitor.mark(wrong.url, "not-relevant")).rejects.toThrow(/a mark belongs to one topic.*twin, water/);
  await monitor.mark(wrong.url, "not-relevant", { topic: "water" });
  await monitor.ingestRows([later, right]);
  expect([wrong, later, right].map((one) => topicsOf(monitor, one))).toEqual([["twin"], ["twin"], ["twin", "water"]]);
  expect(urlsOf(monitor, "held")).toEqual([later.url]);
  await monitor.unmark(wrong.url);
  expect([wrong, later].map((one) => topicsOf(monitor, one).length)).toEqual([2, 2]);
  expect(tallyOf(monitor.tables, "water")).toMatchObject({ held: 0, marks: 0 });
  expect(inboxPage(monitor.tables, { topic: "water", limit: 100 }).entries.map(({ url }) => url)).toContain(later.url);
});

it("takes back the unread alerts that are like a wrong one, and leaves those that were read", async () => {
  const write = newsroom(6);
  const [wrong, read, unread] = [1, 2, 3].map(() => write("cellar", { word: "flood", times: 5, title: "Flood" }));
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows([...season(write), wrong, read, unread]);
  const inbox = () => inboxPage(monitor.tables, { topic: "water", limit: 100 }).entries;
  const { story } = inbox().find(({ url }) => url === read.url);
  monitor.tables.database.write((tx) => monitor.tables.inbox.setRead(tx, Number(story), true));
  const before = inbox();
  await monitor.mark(wrong.url, "not-relevant", { topic: "water" });
  expect(urlsOf(monitor, "held")).toEqual([unread.url]);
  expect(inbox().map(({ url }) => url)).toEqual(before.map(({ url }) => url).filter((url) => url !== unread.url));
  await monitor.unmark(wrong.url);
  expect(inbox()).toEqual(before);
});

it("takes back alerts of the first release too, which kept no odds", async () => {
  const write = newsroom(6);
  const [wrong, like] = [1, 2].map(() => write("cellar", { word: "flood", times: 5, title: "Flood" }));
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows([...season(write), wrong, like]);
  const { database, documents, matches } = monitor.tables;
  database.write((tx) => {
    for (const { id } of [...documents.all()])
      for (const { topic, score, terms, story } of matches.recordedOf(id))
        matches.put(tx, id, { topic, score, terms, story });
  });
  const before = inboxPage(monitor.tables, { limit: 100 });
  await monitor.mark(wrong.url, "not-relevant", { topic: "water" });
  expect(urlsOf(monitor, "held")).toEqual([like.url]);
  await monitor.unmark(wrong.url);
  expect(inboxPage(monitor.tables, { limit: 100 }).entries.map(({ url }) => url)).toEqual(
    before.entries.map(({ url }) => url),
  );
});

it.each([
  ["among other news", (write) => season(write)],
  [
    "in a store that has nothing else",
    (write) => Array.from({ length: 30 }, () => write("flood", { word: "flood", times: 5 })),
  ],
])("one mark against a report does not silence its subject %s", async (_, rowsOf) => {
  const write = newsroom(8);
  const rows = rowsOf(write);
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows(rows);
  await monitor.mark(rows.at(-1).url, "not-relevant", { topic: "water" });
  await monitor.ingestRows(Array.from({ length: 10 }, () => write("flood", { word: "flood", times: 5 })));
  expect(tallyOf(monitor.tables, "water").held).toBeLessThanOrEqual(4);
});

it("a few marks part the two meanings of a word", async () => {
  const write = newsroom(9);
  const pair = () => ["flood", "cellar"].map((subject) => write(subject, { word: "flood", times: 5, title: "Flood" }));
  const rows = Array.from({ length: 15 }).flatMap(() => [...pair(), write("market"), write("football")]);
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows(rows);
  await monitor.markAll([1, 5, 9].map((at) => ({ url: rows[at].url, topic: "water", verdict: "not-relevant" })));
  const later = [...pair(), ...pair()];
  await monitor.ingestRows(later);
  expect(later.map((one) => topicsOf(monitor, one).includes("water"))).toEqual([true, false, true, false]);
});

it("offers the best misses first, and no longer once they are marked", async () => {
  const write = newsroom(4);
  const [faint, other] = [1, 1].map((times) => write("market", { word: "flood", times }));
  const near = { ...other, text: other.text.slice(500) };
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows([near, faint, write("market")]);
  expect(urlsOf(monitor, "near")).toEqual([near.url, faint.url]);
  await monitor.mark(near.url, "not-relevant", { topic: "water" });
  expect(urlsOf(monitor, "near")).toEqual([faint.url]);
});

it("is as before once any marks are undone, in any order", async () => {
  const write = newsroom(5);
  const odd = ["flood", "market", "cellar"].flatMap((subject) =>
    [0, 1, 2, 5].map((times) => write(subject, { word: "flood", times })),
  );
  const monitor = await testMonitor(WATER);
  await monitor.ingestRows([
    ...season(write),
    ...odd,
    ...odd.map((one) => ({ ...one, url: `${one.url}2`, text: `${one.text} More.` })),
  ]);
  const { tables } = monitor;
  const state = () => ({
    documents: monitor.documents().map(({ topics, mentions }) => [topics, mentions]),
    scores: [...tables.documents.all()].map((one) => tables.topics()[0].relevanceOf(tables.corpus.current(one)).score),
    inbox: inboxPage(tables, { limit: 100 }).entries.map(({ id, topics, isRead }) => [id, topics, isRead]),
    near: urlsOf(monitor, "near"),
    tally: tallyOf(tables, "water"),
  });
  const before = state();
  const marks = fc.uniqueArray(
    fc.record({ row: fc.constantFrom(...odd), verdict: fc.constantFrom("relevant", "not-relevant") }),
    {
      minLength: 1,
      maxLength: 5,
      selector: ({ row }) => row.url,
    },
  );
  const undoing = fc.asyncProperty(marks, async (some) => {
    await monitor.markAll(some.map(({ row, verdict }) => ({ url: row.url, verdict, topic: "water" })));
    for (const { row, verdict } of some) expect(topicsOf(monitor, row).includes("water")).toBe(verdict === "relevant");
    for (const { row } of some) await monitor.unmark(row.url, { topic: "water" });
    expect(state()).toEqual(before);
  });
  await fc.assert(undoing, { seed: 15, numRuns: 6 });
  expect((await runCommand(["verify", "--data", monitor.data])).code).toBe(0);
});

it("hands a mark to a running monitor", async () => {
  const before = await testMonitor(config);
  await before.ingestRows([CARS[0]]);
  await before.close();
  const monitor = await watching(config, before.data);
  await runCli(["mark", CARS[0].url, "not-relevant", "--data", before.data]);
  expect(monitor.tables.feedback.verdictOn(1, "cats")).toBe("not-relevant");
});

it("says so if the document or the topic is unknown", async () => {
  const monitor = await testMonitor(config);
  await monitor.ingestRows([CARS[0]]);
  const mark = (...args) => runCommand(["mark", ...args, "--data", monitor.data]);
  expect(await mark(CATS[0].url, "relevant")).toMatchObject({ code: 2, stderr: expect.stringMatching(/no document/) });
  expect((await mark(CARS[0].url, "relevant", "--topic", "cars")).stderr).toMatch(/the topics are cats/);
});

describe("mark --from", () => {
  const [cat, car] = [CATS[0].url, CARS[0].url];
  const rows = [
    { url: cat, topic: "cats", verdict: "relevant" },
    { url: car, topic: "cats", verdict: "not-relevant" },
  ];
  const lines = rows.map((one) => JSON.stringify(one));

  async function marksAfter(content) {
    const monitor = await testMonitor(config);
    await monitor.ingestRows([CATS[0], CARS[0]]);
    await monitor.close();
    const path = join(scratchFolder(), "marks.txt");
    writeFileSync(path, content);
    const { code, stderr } = await runCommand(["mark", "--from", path, "--data", monitor.data]);
    const { stdout } = await runCommand(["marks", "--json", "--data", monitor.data]);
    return { code, stderr, marks: stdout.split("\n").filter(Boolean).map(JSON.parse).reverse() };
  }

  it.each([
    ["JSON Lines", `${lines.join("\n")}\n`],
    ["JSON Lines from Windows", Buffer.from(`\ufeff\r\n${lines.join("\r\n\r\n")}`, "utf16le")],
    ["a JSON list", JSON.stringify(rows, null, 2)],
    [
      "a spreadsheet's CSV",
      `\ufeffMy marks;;\r\nURL;Topic;Verdict\r\n${cat};cats;Relevant\r\n;;\r\n${car};;Not relevant\r\n`,
    ],
  ])("reads %s", async (_, content) => {
    expect(await marksAfter(content)).toMatchObject({ code: 0, marks: rows });
  });

  it.each([
    [`${lines[0]}\n{"url":"${car}","verdict":"maybe"}`, /marks.txt:2: the verdict "maybe"/],
    [`${lines[0]}\n\n{"url":"${CATS[1].url}","verdict":"relevant"}`, /marks.txt:3: no document/],
    [`${lines[0]}\n{"url":`, /marks.txt:2: this is not JSON/],
    [`url,verdict\n${cat},relevant\n"${car},relevant`, /marks.txt.*[Qq]uote/],
    [`${cat} relevant`, /neither JSON Lines nor a table/],
  ])("takes none if one is at fault, and names it (%#)", async (content, message) => {
    expect(await marksAfter(content)).toEqual({ code: 2, stderr: expect.stringMatching(message), marks: [] });
  });
});
