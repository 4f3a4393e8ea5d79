import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { labelDetail } from "../../../src/app/queries/label-detail.js";
import { labelChanges, retiredLabels } from "../../../src/app/queries/labels.js";
import { searchPage } from "../../../src/app/queries/search.js";
import { UsageError } from "../../../src/core/errors.js";
import { DAY } from "../../../src/core/time.js";
import { eventTest } from "../../../src/delivery/filter.js";
import { labelRecord } from "../../../src/stages/ontology/exchange/record.js";
import { ontologyUpkeep } from "../../../src/stages/ontology/upkeep.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, labelsOf, namesIn, report, STANDING, START, withRobusta } from "./rows.js";

const CONFIG = { ontology: { halfLife: "10d" } };

/** Five standing subjects, robusta under coffee, and a volcano that has come and gone. */
async function withPast(config = {}) {
  const monitor = await testMonitor({ ...CONFIG, ...config });
  const eruption = Array.from({ length: 8 }, () => report("volcano", { day: 12 }));
  const later = daily(STANDING, 13, 45, (subject, day) => withRobusta(subject, day % 2));
  await monitor.ingestRows([...daily(STANDING, 0, 12), ...eruption, ...later]);
  expect(monitor.subjects("label.deleted")).toEqual(["volcano"]);
  return { monitor, eruption, later };
}

async function restarted(monitor) {
  await monitor.close();
  return testMonitor(CONFIG, monitor.data);
}

const stateOf = ({ tables }) => ({
  labels: tables.ontology.current.labels,
  blocked: tables.ontology.blocked,
  retired: retiredLabels(tables),
});

describe("a gap in time", () => {
  it("retires nothing, however often it comes, and fading goes on after it", async () => {
    let monitor = await testMonitor(CONFIG);
    await monitor.ingestRows(daily(STANDING, 0, 12));
    for (const day of [300, 600]) {
      await monitor.ingestRows(Array.from({ length: 30 }, () => report("coffee", { day })));
      monitor = await restarted(monitor);
    }
    expect(namesIn(monitor)).toEqual(STANDING.toSorted());
    await monitor.ingestRows(daily(STANDING.slice(0, 4), 601, 40));
    expect(monitor.subjects("label.deleted")).toEqual(["vaccine"]);
  });
});

describe("a retired label", () => {
  it("keeps the documents and the curve of its period, and gets no later ones", async () => {
    const { monitor, eruption } = await withPast();
    await monitor.ingestRows([report("volcano", { day: 58 })]);
    const urls = eruption.map(({ url }) => url).sort();
    const found = await monitor.search("", { label: "Volcano", limit: 50 });
    expect(found.map(({ url }) => url).sort()).toEqual(urls);
    expect(found[0].labels).toEqual(["volcano"]);
    const keeping = monitor.documents().filter(({ retiredLabels }) => retiredLabels.includes("volcano"));
    expect(keeping.map(({ url }) => url).sort()).toEqual(urls);
    expect(await labelDetail(monitor.tables, "volcano", "UTC")).toMatchObject({
      documents: 8,
      days: [{ day: "2024-01-13", documents: 8 }],
      retired: { reason: "Documents have stopped writing about it." },
    });
    const period = { from: "2024-01-13", to: "2024-01-13", counts: true, timeZone: "UTC" };
    const { facets } = await searchPage(monitor.tables, monitor.settings, "", period);
    expect(facets.labels).toEqual([{ value: "volcano", count: 8 }]);
  });

  it("comes back under the name that the user gave it", async () => {
    const monitor = await testMonitor(CONFIG);
    await monitor.ingestRows(daily(STANDING, 0, 10));
    await monitor.renameLabel("coffee", "Hot drinks");
    await monitor.ingestRows(daily(STANDING.slice(1), 10, 45));
    expect((await labelChanges(monitor.tables)).retired).toMatchObject([{ label: "Hot drinks" }]);
    await monitor.ingestRows(daily(STANDING, 55, 15));
    expect(monitor.tables.ontology.current.find("coffee").name).toBe("Hot drinks");
    expect(retiredLabels(monitor.tables)).toEqual([]);
  });

  it("is found by its name where an older store has only a notice of it, until retention takes it", async () => {
    const { monitor } = await withPast();
    const { database, ontology } = monitor.tables;
    database.write((tx) => ontology.notices.add(tx, "retired", { label: "robusta", time: START, reason: "It lives." }));
    database.write((tx) =>
      ontology.notices.add(tx, "retired", { label: "lava", time: START + 20 * DAY, reason: "Gone." }),
    );
    expect(retiredLabels(monitor.tables).map(({ label }) => label)).toEqual(["volcano", "lava"]);
    database.write((tx) => ontologyUpkeep(monitor.tables).expire(tx, START + 21 * DAY));
    expect(retiredLabels(monitor.tables).map(({ label }) => label)).toEqual(["volcano"]);
    database.write((tx) => ontologyUpkeep(monitor.tables).expire(tx, START + 99 * DAY));
    expect(retiredLabels(monitor.tables)).toEqual([]);
  });
});

describe("undoing", () => {
  const name = fc.constantFrom(...STANDING.slice(0, 3), "robusta", "volcano", "glacier");
  const action = fc.constantFrom("pin", "block", "merge", "merge", "add", "rename");

  /** Gives the way back, or nothing if the decision is refused or changes nothing. */
  async function decide(monitor, action, label, other) {
    const { current, blocked } = monitor.tables.ontology;
    const isBlocked = blocked.some(({ name, formerly = [] }) => [name, ...formerly].includes(label));
    const before = current.find(label);
    if (isBlocked || (action === "pin" && before?.pinned) || (action === "rename" && before?.formerly))
      return undefined;
    const request =
      action === "add" ? { label: `My ${label}`, terms: [label, other] } : { label, into: other, to: `New ${label}` };
    const done = await monitor
      .decideLabel({ action, ...request })
      .catch((error) => void expect(error).toBeInstanceOf(UsageError));
    const undo = { pin: "unpin", block: "unblock", merge: "unmerge", add: "remove", rename: "rename" }[action];
    return done?.done && { action: undo, label: done.label, to: before?.name };
  }

  it("restores the state from before each of any run of decisions, across a restart", async () => {
    let { monitor } = await withPast();
    await monitor.pin("copper");
    expect(monitor.tables.ontology.current.find("robusta").broader).toEqual(["coffee"]);
    const undone = new Set();
    const run = fc.array(fc.tuple(action, name, name), { minLength: 3, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(run, async (steps) => {
        const trail = [];
        for (const step of steps) trail.push({ state: stateOf(monitor), undo: await decide(monitor, ...step) });
        monitor = await restarted(monitor);
        for (const { state, undo } of trail.reverse()) {
          if (undo) undone.add(undo.action);
          if (undo) await monitor.decideLabel(undo);
          expect(stateOf(monitor)).toEqual(state);
        }
        expect([...ontologyUpkeep(monitor.tables).verify(() => true)]).toEqual([]);
      }),
      { seed: 3, numRuns: 14, endOnFailure: true },
    );
    expect(undone.size).toBe(5);
  }, 120_000);

  it("takes a label out of the one that its host was merged into, and keeps it out", async () => {
    const { monitor } = await withPast();
    const before = stateOf(monitor);
    await monitor.merge("ferry", "copper");
    await monitor.merge("copper", "cricket");
    await monitor.unmerge("ferry");
    await monitor.unmerge("copper");
    expect(stateOf(monitor)).toEqual(before);
  });

  it("gives a pinned label its pin back, though it has faded while it was merged or blocked", async () => {
    const monitor = await testMonitor(CONFIG);
    await monitor.ingestRows(daily(STANDING, 0, 10));
    for (const label of ["coffee", "copper"]) await monitor.pin(label);
    await monitor.merge("coffee", "ferry");
    await monitor.block("copper");
    await monitor.block("copper");
    await monitor.ingestRows(daily(STANDING.slice(2), 10, 50));
    await monitor.unmerge("coffee");
    await monitor.unblock("copper");
    await monitor.ingestRows(daily(STANDING.slice(2), 60, 10));
    expect(namesIn(monitor)).toEqual(STANDING.toSorted());
  });
});

describe("adding and renaming", () => {
  it("gives a label of the user's to the documents that stress its terms, and leaves its rules alone", async () => {
    const { monitor, eruption, later } = await withPast();
    await monitor.addLabel("Things that travel far", ["Volcanoes", "ferry"]);
    await monitor.ingestRows(daily(STANDING, 58, 10));
    expect([labelsOf(monitor, eruption[0]), labelsOf(monitor, later[2])]).toEqual([
      ["Things that travel far"],
      ["Things that travel far", "ferry"],
    ]);
    expect(labelRecord(monitor.tables.ontology.current.find("things that travel far")).alpha).toEqual([
      "Volcanoes",
      "ferry",
    ]);
  });

  it("keeps a renamed label's place, and a renamed tag goes on teaching it", async () => {
    const { monitor } = await withPast();
    await monitor.ingestRows([report("ferry", { day: 58, tags: ["desk"] })]);
    await monitor.renameLabel("coffee", "Hot drinks");
    await monitor.renameLabel("desk", "Sea desk");
    const tagged = report("cricket", { day: 58, tags: ["desk"] });
    await monitor.ingestRows([tagged, ...daily(STANDING, 59, 10, (subject, day) => withRobusta(subject, day % 2))]);
    expect(namesIn(monitor)).toEqual(["Hot drinks", "Sea desk", "copper", "cricket", "ferry", "robusta", "vaccine"]);
    expect(monitor.tables.ontology.current.find("robusta").broader).toEqual(["Hot drinks"]);
    expect(labelsOf(monitor, tagged)).toContain("Sea desk");
    expect(monitor.subjects("label.deleted")).toEqual(["volcano"]);
  });

  it.each([
    ["renamed", (monitor) => monitor.renameLabel("ferry", "Boats"), "Boats"],
    ["merged", (monitor) => monitor.merge("ferry", "copper"), "copper"],
  ])("keeps the filters on a label that is %s", async (_, act, name) => {
    const { monitor } = await withPast({ topics: { boats: { query: "lifeboat", labels: ["Ferry"] } } });
    await act(monitor);
    const rows = ["ferry", "cricket"].map((subject) => report(subject, { day: 58, also: "lifeboat" }));
    await monitor.ingestRows(rows);
    const matched = monitor.logged("topic.matched");
    expect(matched).toMatchObject([{ subject: rows[0].url, data: { labels: [name], formerLabels: ["ferry"] } }]);
    const passes = (label) => eventTest({ types: ["topic.matched"], labels: [label] })(matched[0]);
    expect(["Ferry", name, "cricket"].map(passes)).toEqual([true, true, false]);
  });

  it("refuses what would clash", async () => {
    const { monitor } = await withPast();
    await monitor.block("cricket");
    await expect(monitor.renameLabel("coffee", "COPPER")).rejects.toThrow('already, as "copper"');
    await expect(monitor.renameLabel("coffee", " ")).rejects.toMatchObject({ code: "bad-name" });
    await expect(monitor.renameLabel("volcano", "Etna")).rejects.toThrow("pin it to bring it back");
    await expect(monitor.addLabel("Cricket")).rejects.toThrow("is blocked");
    await expect(monitor.addLabel("coffees")).rejects.toThrow('already, as "coffee"');
    await expect(monitor.addLabel("Mine", ["the"])).rejects.toMatchObject({ code: "bad-term" });
    await expect(monitor.removeLabel("coffee")).rejects.toThrow("block it instead");
  });

  it("works from the command line", async () => {
    const { monitor } = await withPast();
    await monitor.close();
    const run = async (...args) => (await runCommand(["labels", ...args, "--data", monitor.data])).stdout;
    await run("add", "Afloat", "ferry, volcano");
    await run("rename", "afloat", "At sea");
    expect(await run("Afloat")).toMatch(/^At sea.*Formerly +Afloat.*Any one of +ferry\*, volcano\*/s);
    expect(await run("retired")).toMatch(/volcano +Documents have stopped/);
  });
});
