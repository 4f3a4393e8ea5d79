import { describe, expect, it } from "vitest";
import { explain } from "../../../src/app/queries/explain.js";
import { labelDetail } from "../../../src/app/queries/label-detail.js";
import { labelChanges, labelTree, trendingTerms } from "../../../src/app/queries/labels.js";
import { ontologyUpkeep } from "../../../src/stages/ontology/upkeep.js";
import { testMonitor } from "../../support/monitor.js";
import { daily, labelsOf, namesIn, report, STANDING, withRobusta } from "./rows.js";

async function learned(rows, ontology = {}) {
  const monitor = await testMonitor({ ontology });
  await monitor.ingestRows(rows);
  expect(monitor.tables.counters.group("failed")).toEqual({});
  return monitor;
}

describe("learning without tags", () => {
  it("makes labels of subjects, announces each once, and gives them to the documents that came before", async () => {
    const rows = daily(STANDING, 0, 12);
    const monitor = await learned(rows);
    expect(namesIn(monitor)).toEqual(STANDING.toSorted());
    expect(monitor.subjects("label.added").sort()).toEqual(STANDING.toSorted());
    expect(monitor.logged("label.added")[0].data.alpha).toContain(monitor.subjects("label.added")[0]);
    expect(labelsOf(monitor, rows[0])).toEqual(["coffee"]);
  });

  it("puts a narrower subject under a broader one, and explains the path", async () => {
    const only = report("ferry", { day: 30, title: "Robusta", text: "Robusta, and robusta again." });
    const monitor = await learned([...daily(STANDING, 0, 30, withRobusta), only]);
    const { labels, counted } = await labelTree(monitor.tables);
    expect(counted).toBe(151);
    expect(labels[0]).toMatchObject({ label: "coffee", narrower: ["robusta"], documents: 31 });
    expect(explain(monitor.tables, monitor.settings, only.url).labels).toEqual([
      { label: "coffee", rule: "alpha", terms: ["robusta"], path: ["robusta", "coffee"] },
      { label: "robusta", rule: "alpha", terms: ["robusta"], path: ["robusta"] },
    ]);
    const { days } = await labelDetail(monitor.tables, "ROBUSTA");
    expect(days.slice(0, 2)).toEqual([
      { day: "2024-01-01", documents: 1 },
      { day: "2024-01-04", documents: 1 },
    ]);
  });

  it("reports a burst once, learns its subject, and retires it when it has faded", async () => {
    const burst = Array.from({ length: 10 }, () => report("volcano", { day: 20 }));
    const monitor = await learned([...daily(STANDING, 0, 20), ...burst], { halfLife: "10d" });
    expect(monitor.subjects("term.trending")).toEqual(["volcano"]);
    expect(trendingTerms(monitor.tables)).toMatchObject([{ term: "volcano", label: "volcano", expected: 0 }]);
    expect((await labelChanges(monitor.tables)).added.map(({ label }) => label)).toEqual(["volcano"]);

    await monitor.ingestRows(daily(STANDING, 21, 45));
    expect(monitor.subjects("label.deleted")).toEqual(["volcano"]);
    expect((await labelChanges(monitor.tables)).retired).toMatchObject([{ label: "volcano" }]);
    expect(labelsOf(monitor, burst[0])).toEqual([]);
  });

  it("changes nothing while evolve is off, and still classifies", async () => {
    const monitor = await learned(daily(STANDING, 0, 10));
    const { version } = monitor.tables.ontology;
    await monitor.reload({ ...monitor.settings, ontology: { ...monitor.settings.ontology, evolve: false } });
    const later = daily(["volcano", "coffee"], 10, 10, () => ({ tags: ["mine"] }));
    await monitor.ingestRows(later);
    expect(monitor.tables.ontology.version).toBe(version);
    expect(labelsOf(monitor, later[1])).toEqual(["coffee"]);
  });

  it("takes frequent words for labels under the published method", async () => {
    const monitor = await learned(daily(STANDING, 0, 12), {
      paper: true,
      published: { subsumption: 0.8, labelShare: 0.1 },
    });
    expect(namesIn(monitor)).toEqual(expect.arrayContaining(["coffee", "beans", "umpire"]));
    expect(monitor.tables.ontology.current.find("beans").broader).toContain("coffee");
  });

  it("remembers no more than it is told to, and none of what retention removes", async () => {
    const monitor = await learned(
      daily(STANDING, 0, 12, () => ({ tags: ["all"] })),
      { memory: 40 },
    );
    const { database } = monitor.tables;
    expect(database.table("ontology.recent").size).toBe(40);
    const part = ontologyUpkeep(monitor.tables);
    expect([...part.verify((document) => document !== 60)]).toHaveLength(1);
    database.write((tx) => part.forget(tx, 60));
    expect([...part.verify((document) => document !== 60)]).toEqual([]);
  });
});

describe("teaching by tags", () => {
  const TAGS = { coffee: ["Soft Commodities", "Trade"], copper: ["metals", "Trade"], cricket: ["sport"] };
  const lessons = () => daily(Object.keys(TAGS), 0, 15, (subject) => ({ tags: TAGS[subject] }));

  it("names labels exactly as the tags, nests them, and classifies documents without tags", async () => {
    const unseen = [report("coffee", { day: 16 }), report("cricket", { day: 16 }), report("ferry", { day: 16 })];
    const monitor = await learned([...lessons(), ...unseen], { maxLabels: 0 });
    expect(monitor.tables.ontology.current.find("metals").broader).toEqual(["Trade"]);
    expect(unseen.map((row) => labelsOf(monitor, row))).toEqual([["Soft Commodities", "Trade"], ["sport"], []]);
  });

  it("finds a document by a tag that its words do not suggest, until the tag is taken off", async () => {
    const odd = report("ferry", { day: 16, tags: ["sport"] });
    const monitor = await learned([...lessons(), odd]);
    const found = async () => (await monitor.search("", { label: "sport", limit: 50 })).map(({ url }) => url);
    expect(await found()).toContain(odd.url);
    await monitor.ingestRows([{ ...odd, text: `${odd.text} Corrected.`, tags: [] }]);
    expect(await found()).not.toContain(odd.url);
  });

  it("lets a tag take over a learned label of its name", async () => {
    const monitor = await learned([...daily(STANDING, 0, 10), report("coffee", { day: 10, tags: ["Coffee"] })]);
    expect(namesIn(monitor).filter((name) => /coffee/i.test(name))).toEqual(["Coffee"]);
    const unseen = report("coffee", { day: 11 });
    await monitor.ingestRows([unseen]);
    expect(labelsOf(monitor, unseen)).toEqual(["Coffee"]);
  });
});

describe("bad input", () => {
  it("has an empty tree for an empty store and for one document", async () => {
    const monitor = await learned([]);
    expect(await labelTree(monitor.tables)).toEqual({ labels: [], counted: 0, blocked: [] });
    await monitor.ingestRows([report("coffee")]);
    expect(await labelTree(monitor.tables)).toEqual({ labels: [], counted: 1, blocked: [] });
  });

  it.each([
    ["report", report("coffee")],
    ["text too short to count as a copy", { title: "Access denied", text: "Access denied by the firewall" }],
  ])("learns nothing from one %s at hundreds of addresses", async (_, row) => {
    const monitor = await learned(Array.from({ length: 300 }, (_, n) => ({ ...row, url: `https://s${n}.example/` })));
    expect(monitor.subjects("label.added")).toEqual([]);
  });

  it("makes no label or rule of one site's boilerplate", async () => {
    const branded = daily(STANDING, 0, 12).map((row, n) => ({
      ...row,
      url: `https://gazette.example/${n}`,
      title: `${row.title}, from the Morning Gazette`,
      text: `${row.text} Get the Morning Gazette newsletter. Our newsletter uses cookies, and cookies need consent.`,
    }));
    const others = daily(STANDING, 0, 12);
    const monitor = await learned(branded.flatMap((row, at) => [row, others[at]]));
    expect(monitor.subjects("label.added").sort()).toEqual(STANDING.toSorted());
    expect(JSON.stringify(monitor.tables.ontology.current.labels)).not.toMatch(/gazette|newsletter|cookie/i);
  });

  it("keeps its labels through dates that are out of order or in the future", async () => {
    const stray = { 20: "2099-01-01", 31: "1971-01-01", 44: "2023-06-01" };
    const monitor = await learned(daily(STANDING, 0, 12).map((row, at) => ({ ...row, date: stray[at] ?? row.date })));
    expect(namesIn(monitor)).toEqual(STANDING.toSorted());
    expect(monitor.subjects("label.deleted")).toEqual([]);
  });

  it("learns each language's subjects as that language writes them", async () => {
    const german = (n) => ({
      url: `https://zeitung${n % 4}.example/${n}`,
      title: `Über die Wärmepumpe und das Thema${n}`,
      text: `Die Wärmepumpe ist nicht nur für den Ort${n} da, sondern auch für die Heizung, mit dem Strom und der Förderung.`,
    });
    const monitor = await learned(
      daily(STANDING, 0, 12).flatMap((row, at) => (at % 5 ? row : [row, { ...german(at), date: row.date }])),
    );
    expect(namesIn(monitor)).toEqual([...STANDING, "Wärmepumpe"].sort());
  });
});
