import { closeSync, openSync, readFileSync, statSync, truncateSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addressKey } from "../../../src/corpus/document-store.js";
import { runCli } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { dailyRows, problemsIn, row, TOPIC, urlOf } from "./support.js";

/** Twelve documents, and a second version of the first as revision 13. */
async function filledMonitor() {
  const monitor = await testMonitor(TOPIC);
  await monitor.ingestRows([...dailyRows(0, 12), row("day0", 12, "It was rewritten from top to bottom.")]);
  return monitor;
}

const removeFirst = (tx, table) => table.remove(tx, table.first().key);
const eventOf = (table, type) => [...table.entries()].findLast(({ value }) => value.type === type);
const repeat = (type) => (tx, events, tables) => tables.events.append(tx, eventOf(events, type).value);
/** Its bytes lie where those of another revision do. */
const swap = (tx, spans) => spans.put(tx, 3, spans.get(4));
const retype = (tx, events) => {
  const { key, value } = eventOf(events, "document.added");
  events.put(tx, key, { ...value, type: "document.gone" });
};

const DAMAGE = [
  ["documents", "a lost document", (tx, table) => table.remove(tx, 3), /Revision 3 .* belongs to no stored document/],
  [
    "addresses",
    "a lost address",
    (tx, table) => table.remove(tx, addressKey(urlOf("day2"))),
    /not found at its address/,
  ],
  ["contents.texts", "a lost text", (tx, table) => table.remove(tx, 3), /text of https:..day2.* is not the one/],
  ["contents.texts", "another's text", swap, /is not the one/],
  ["contents.texts", "a stray text", (tx, table) => table.put(tx, 99, table.get(3)), /text for revision 99/],
  ["contents.texts.pages", "a lost page of texts", removeFirst, /texts do not fill the pages/],
  ["contents.sources", "a lost source", (tx, table) => table.remove(tx, 1), /Revision 1 .* has no source/],
  ["contents.sources", "a cut source", (tx, table) => table.put(tx, 3, [table.get(3)[0], 9]), /cannot be unpacked/],
  ["originals", "a lost fingerprint", (tx, table) => [...table.keys()].map((key) => table.remove(tx, key)), /copy of/],
  ["journal", "a lost revision", (tx, table) => table.remove(tx, 13), /lacks the current revision/],
  ["journal", "a lost old version", (tx, table) => table.remove(tx, 1), /has 12 revisions, where it should have 13/],
  ["meta", "a head that fell back", (tx, table) => table.put(tx, "last-revision", 12), /beyond the journal's head/],
  ["positions", "a stage that ran ahead", (tx, table) => table.put(tx, "topics", 14), /topics stage is at revision 14/],
  ["contents.terms", "lost terms", (tx, table) => table.remove(tx, 3), /counts 12 documents, and has terms for 11/],
  ["contents.terms", "another's terms", swap, /postings do not agree|terms of revision 3 cannot be read/],
  ["terms.words", "lost words", removeFirst, /search with \* misses words/],
  ["postings.blocks", "lost postings", removeFirst, /postings do not agree/],
  ["postings.live", "a lost page of the index", removeFirst, /search misses the current revision/],
  ["events", "a lost first event", removeFirst, /goes from event 0 to event 2/],
  ["events", "a gap in the log", (tx, table) => table.remove(tx, 5), /goes from event 4 to event 6/],
  ["events", "a lost last event", (tx, table) => table.remove(tx, table.lastKey()), /log ends at event/],
  ["events", "a document announced twice", repeat("document.added"), /repeats document.added/],
  ["events", "a match announced twice", repeat("topic.matched"), /repeats topic.matched/],
  ["events", "a document never announced", retype, /No event announces https:..day11/],
  [
    "subscription-cursors",
    "a cursor ahead of the log",
    (tx, table) => table.put(tx, "team", { position: 999 }),
    /team is at/,
  ],
  ["stories", "a lost story", removeFirst, /story .* not stored/],
];

describe("verify", () => {
  test("finds each kind of damage, and none in a sound store", async () => {
    const { tables, settings } = await filledMonitor();
    const { database } = tables;
    expect(problemsIn({ tables, settings })).toEqual([]);
    for (const [table, name, damage, finding] of DAMAGE) {
      const trial = (tx) => {
        damage(tx, database.table(table), tables);
        expect.soft(problemsIn({ tables, settings }).join("\n"), name).toMatch(finding);
        throw new Error("undo");
      };
      expect(() => database.write(trial), name).toThrow("undo");
    }
    expect(problemsIn({ tables, settings })).toEqual([]);
  });

  test("passes beside a writer", async () => {
    const monitor = await filledMonitor();
    const verifying = runCli(["verify", "--data", monitor.data, "--json"]);
    let isDone = false;
    void verifying.then(() => (isDone = true));
    for (let day = 13; !isDone; day++) await monitor.ingestRows(dailyRows(day, day + 1));
    const { code, lines } = await verifying;
    expect(lines()).toContainEqual({ check: "index", problems: 0, examples: [] });
    expect(code).toBe(0);
  });

  const overwrite = (path) => {
    const file = openSync(path, "r+");
    writeSync(file, Buffer.alloc(statSync(path).size / 2, 0xa5), 0, undefined, 16_384);
    closeSync(file);
  };
  const rot = (path) => writeFileSync(path, readFileSync(path, "latin1").replaceAll("day7.ex", "dax7.ex"), "latin1");

  test.each([
    ["cut short", (path) => truncateSync(path, statSync(path).size / 2)],
    ["cut to nothing", (path) => truncateSync(path, 0)],
    ["partly overwritten", overwrite],
    ["changed in one letter", rot],
    ["no store at all", (path) => writeFileSync(path, "text ".repeat(9000))],
  ])("fails with a message for a file that is %s", async (_, damage) => {
    const monitor = await filledMonitor();
    await monitor.close();
    damage(join(monitor.data, "store.mdb"));
    const { code, stderr } = await runCli(["verify", "--data", monitor.data]);
    expect(stderr).toMatch(/error: (the store in .* Restore it from a backup|cannot open .*store.mdb)/);
    expect(code).toBe(1);
  });

  test("does not call a missing store sound", async () => {
    const { code, stderr } = await runCli(["verify", "--data", scratchFolder()]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("there is no store in")]);
  });
});

test("a document whose address holds a secret is no damage", async () => {
  const monitor = await testMonitor(TOPIC);
  await monitor.ingestRows([{ ...row("day0", 0), url: `${urlOf("day0")}?api_key=abcdef1234567890` }]);
  expect(monitor.logged("document.added")[0].subject).not.toContain("abcdef1234567890");
  expect(problemsIn(monitor)).toEqual([]);
});
