import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { listAffairs } from "../../../src/app/queries/stories-affairs.js";
import { dailyRows, problemsIn, row, TOPIC, urlOf } from "../../corpus/upkeep/support.js";
import { DISPUTE, MINISTER } from "../../stages/stories/matters.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { prose } from "../../support/news.js";
import { scratchFolder } from "../../support/scratch.js";

const EVENT = "Quenlith opened its Nevilholm plant, and Mayor Ostrava praised Quenlith for the Nevilholm jobs.";
const report = (name) => ({
  ...row(name, 0),
  title: "Quenlith opens Nevilholm plant",
  text: `${EVENT} ${prose(name)}`,
});
const storyAt = ({ tables }, name) => tables.stories.storyOf(tables.documents.find(urlOf(name)).id);

test("an affair is saved as its stories, in one change, and again only as far as it is new", async () => {
  const monitor = await testMonitor(TOPIC);
  const { collections } = monitor;
  const titles = () => collections.items("Strike").map(({ title }) => title);
  await monitor.ingestRows([...MINISTER, ...DISPUTE.slice(0, 3)].sort((a, b) => a.date.localeCompare(b.date)));
  const [{ affair }] = listAffairs(monitor.views, { name: "dockers" }).affairs;
  await collections.save("Strike", { affair }, { note: "So far." });
  expect(collections.brief("Strike").note).toBe("So far.");
  expect((await collections.save("Strike", { affair })).change).toBeUndefined();
  await monitor.ingestRows(DISPUTE.slice(3));
  expect((await collections.save("Strike", { affair })).description).toBe("Saved 1 story to “Strike”.");
  expect(titles()).toEqual(DISPUTE.map(({ title }) => title));
  collections.undo();
  collections.undo();
  expect(collections.list()).toEqual([]);
  await expect(collections.save("Strike", { affair: "999" })).rejects.toThrow("no affair 999");
  expect(problemsIn(monitor)).toEqual([]);
});

test("what is saved outlasts an edit and retention", async () => {
  const monitor = await testMonitor({ ...TOPIC, retention: { maxAge: "5d" } });
  const { collections } = monitor;
  await monitor.ingestRows([report("a"), report("b"), row("page", 0, "It costs ten euros today.")]);
  const story = storyAt(monitor, "a");
  await collections.save("Board", { story }, { note: "Ask legal." });
  await collections.save(" board ", { url: urlOf("page") });
  expect((await collections.save("Board", { story })).change).toBeUndefined();

  await monitor.ingestRows([report("c"), row("page", 1, "It costs twenty euros today.")]);
  expect(collections.items("Board").map(({ live }) => live.hasChanged)).toEqual([true, true]);
  await collections.save("Board", { story }, { note: "Grew." });
  await collections.save("Board", { url: urlOf("page") });
  const brief = collections.brief("Board");
  expect(brief.stories.map(({ reports, note }) => [reports.length, note])).toEqual([
    [3, "Ask legal.\nGrew."],
    [1, undefined],
    [1, undefined],
  ]);

  await monitor.ingestRows(dailyRows(2, 12));
  expect(monitor.tables.documents.find(urlOf("a"))).toBeUndefined();
  expect(collections.brief("Board")).toEqual(brief);
  const items = collections.items("Board");
  expect(items.map(({ live }) => live)).toEqual([undefined, undefined, undefined]);
  const texts = items.map(({ id }) => collections.reports("Board", id).at(-1).text);
  expect(texts).toEqual([
    report("c").text,
    expect.stringContaining("ten euros"),
    expect.stringContaining("twenty euros"),
  ]);
  expect(problemsIn(monitor)).toEqual([]);

  const { database } = monitor.tables;
  const stored = database.longValues("collections.texts");
  database.write((tx) => stored.remove(tx, items[0].id));
  expect(problemsIn(monitor)).toEqual([
    `The collection "Board" has the item ${items[0].id}, which is not stored whole.`,
  ]);
});

test("undoing restores each earlier state", async () => {
  const monitor = await testMonitor(TOPIC);
  const { collections } = monitor;
  await monitor.ingestRows(dailyRows(0, 4));
  const state = () => collections.list().map((one) => [one, collections.items(one.id)]);
  const idIn = (name, n) => collections.items(name).at(n % 2 ? 0 : -1)?.id ?? 0;
  const save = (name, n) => collections.save(name, { url: urlOf(`day${n}`) }, { note: name });
  const actions = [
    save,
    save,
    (name, n) => collections.annotate(name, idIn(name, n), `note ${n}`),
    (name, n) => collections.move(name, idIn(name, n), n + 1),
    (name, n) => collections.remove(name, idIn(name, n)),
    (name, n) => collections.edit(name, { name: "abA"[n % 3], note: `about ${n}` }),
    (name) => collections.delete(name),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...actions), fc.constantFrom("a", "b"), fc.nat(3)), {
    minLength: 15,
  });
  const property = fc.asyncProperty(steps, async (all) => {
    const states = [];
    for (const [act, name, n] of all) {
      const before = state();
      const done = await (async () => act(name, n))().catch(
        (error) => void expect(error.code).toMatch(/^unknown-|name-taken/),
      );
      if (done?.change) states.push(before);
      else expect(state()).toEqual(before);
    }
    for (const before of states.reverse()) {
      collections.undo();
      expect(state()).toEqual(before);
    }
  });
  await fc.assert(property, { numRuns: 6, seed: 1 });
  expect(problemsIn(monitor)).toEqual([]);
});

test("an undo that would lose later work is refused, and an old removal frees its copy", async () => {
  const monitor = await testMonitor(TOPIC);
  const { collections } = monitor;
  await monitor.ingestRows(dailyRows(0, 2));
  const first = await collections.save("a", { url: urlOf("day0") });
  const { item } = await collections.save("a", { url: urlOf("day1") });
  expect(() => collections.undo(first.change)).toThrow("undo the later change first");
  const deleted = collections.delete("a");
  await collections.save("A", { url: urlOf("day1") });
  expect(() => collections.undo(deleted.change)).toThrow("another collection is called");
  for (let edits = 0; edits < 100; edits++) collections.edit("A", { note: `${edits}` });
  expect([...monitor.tables.database.longValues("collections.texts").keys()]).not.toContain(item);
  expect(problemsIn(monitor)).toEqual([]);
});

test("the commands save, export and undo, and a backup holds it all", async () => {
  const cwd = scratchFolder();
  const run = async (...args) => {
    const done = await runCommand(args, { cwd });
    expect(done, done.stderr).toMatchObject({ code: 0 });
    return done.stdout;
  };
  writeFileSync(
    join(cwd, "rows.jsonl"),
    [report("a"), report("b"), ...dailyRows(0, 12)].map((one) => JSON.stringify(one)).join("\n"),
  );
  await run("ingest", "rows.jsonl");
  await run("collections", "save", "Board", urlOf("day1"), "--note", "=1+1");
  await run("collections", "save", "Board", urlOf("b"), "--story");
  await run("collections", "move", "Board", 2, 1);
  await run("collections", "delete", "Board");
  await run("collections", "undo");
  await run("compact");
  await run("backup", "copy");
  await run("collections", "export", "board", "-o", "board.md", "--data", "copy");
  expect(readFileSync(join(cwd, "board.md"), "utf8")).toMatch(/Quenlith opens[\s\S]*2 sources[\s\S]*battery day1/);
  expect(await run("collections", "Board", "--csv")).toContain(`2,"document","Solid-state battery day1","'=1+1"`);

  const rowsOf = async (...args) => (await run(...args, "--csv")).split("\r\n").length - 2;
  expect(await rowsOf("search", "battery")).toBe(12);
  expect(await rowsOf("search", "battery", "--limit", 3)).toBe(3);
  expect(await rowsOf("export", "documents", "battery", "-day1", "--to", "2024-01-03")).toBe(2);
  expect(await rowsOf("coverage", "--by", "source", "--per", "month")).toBe(14);
});

test("a headline and a cut last while the story grows, and can be undone", async () => {
  const monitor = await testMonitor(TOPIC);
  const { collections } = monitor;
  await monitor.ingestRows([report("a"), report("b")]);
  const story = storyAt(monitor, "a");
  const { item } = await collections.save("Board", { story });
  const before = collections.brief("Board");
  const [{ text }] = before.stories[0].summary;
  collections.retitle("Board", item, " A new\nplant ");
  collections.cut("Board", item, text);
  expect(() => collections.cut("Board", item, text)).toThrow("no such sentence");

  await monitor.ingestRows([report("c")]);
  await collections.save("Board", { story });
  const [{ title, summary, reports }] = collections.items("Board");
  expect([title, reports.length, summary.some((sentence) => sentence.text === text)]).toEqual([
    "A new plant",
    3,
    false,
  ]);
  for (let count = 0; count < 3; count++) collections.undo();
  expect(collections.brief("Board")).toEqual(before);
  expect(problemsIn(monitor)).toEqual([]);
});
