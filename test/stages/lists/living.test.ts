import { expect, test } from "vitest";
import { findList, itemEvidence, listDecision, listItems } from "../../../src/app/queries/lists.js";
import { storedPages } from "../../../src/stages/lists/finding/stored-pages.js";
import { LIST_STAGE } from "../../../src/stages/lists/living/list-state.js";
import { listsUpkeep } from "../../../src/stages/lists/upkeep.js";
import { testMonitor } from "../../support/monitor.js";
import { listConfig, listRow, OTHERS, SEEDS } from "./support.js";

const ALL = [...SEEDS, ...OTHERS];
const pages = (count, names, first = 0) => Array.from({ length: count }, (_, n) => listRow(first + n, names));
const makers = ({ tables, settings }) => findList(tables, settings, "makers");
const itemOf = (monitor, name) => listItems(monitor.tables, makers(monitor)).find(({ item }) => item === name);
const names = (monitor) => monitor.tables.lists.namesOf("batteries").map(({ name }) => name);
const added = (monitor) => monitor.subjects("list.item-added").sort();

async function grown(config = listConfig()) {
  const monitor = await testMonitor(config);
  await monitor.ingestRows(pages(3, ALL));
  return monitor;
}

async function reopened(monitor, config) {
  await monitor.close();
  return testMonitor(config, monitor.data);
}

function judge(monitor, verdict, item) {
  monitor.tables.database.write((tx) =>
    monitor.tables.decisions.post(tx, LIST_STAGE, listDecision(monitor.tables, makers(monitor), [item], verdict)),
  );
  return monitor.ingest([]);
}

test("each member is announced once, with its list, topic and reason", async () => {
  const monitor = await grown();
  await monitor.ingestRows(pages(3, ALL, 3));
  expect(added(monitor)).toEqual(OTHERS.toSorted());
  const { data } = monitor.logged("list.item-added")[0];
  expect(data).toMatchObject({
    list: "makers",
    topics: ["batteries"],
    pages: 3,
    reason: expect.stringContaining("3 pages"),
  });
  expect(data.score).toBeGreaterThan(0.5);
});

test("a table gives the list its column, without the heading or the other columns", async () => {
  const rows = ALL.map((name, n) => `<tr><td>${n + 1}</td><td>${name}</td><td>${n % 2 ? "Norway" : "Chile"}</td></tr>`);
  const html = `<table><tr><th>Rank</th><th>Company</th><th>Country</th></tr>${rows.join("")}</table>`;
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([{ url: "https://a.example/", html }]);
  expect(added(monitor)).toEqual(OTHERS.toSorted());
});

test.each(["\n", "\r\n", "\r"])("so does a CSV file with the line end %j", async (end) => {
  const body = ["company,founded,land", ...ALL.map((name, n) => `${name},${2001 + n},Norway`), ""].join(end);
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([{ url: "https://a.example/", type: "text/csv", body }]);
  expect(added(monitor)).toEqual(OTHERS.toSorted());
});

test("the wrappers of a page's old version leave, and with them an item", async () => {
  const monitor = await grown();
  await monitor.ingestRows(
    pages(
      3,
      ALL.filter((name) => name !== "Lithora"),
    ),
  );
  expect(monitor.subjects("list.item-removed")).toEqual(["Lithora"]);
  expect(names(monitor)).not.toContain("Lithora");
});

test("between the two cuts, a member stays and a candidate stays out", async () => {
  const monitor = await testMonitor({ ...listConfig(), lists: { enter: 0.75, leave: 0.3 } });
  await monitor.ingestRows(pages(3, ALL));
  await monitor.ingestRows([
    listRow(0, ALL),
    listRow(1, [...ALL.slice(0, -1), "Quorvex"]),
    listRow(2, ALL.slice(0, -1)),
  ]);
  const [member, candidate] = [itemOf(monitor, "Lithora"), itemOf(monitor, "Quorvex")];
  expect([member.status, candidate.status]).toEqual(["confident", "candidate"]);
  for (const { confidence } of [member, candidate])
    expect(confidence).toSatisfy((value) => value > 0.3 && value < 0.75);
  expect(monitor.subjects("list.item-removed")).toEqual([]);
});

test("a list that is added later grows from the pages already stored", async () => {
  const monitor = await reopened(await grown({}), listConfig());
  await monitor.ingest([]);
  expect(added(monitor)).toEqual(OTHERS.toSorted());
});

test("a list catches up with what came while the config left it out, and repeats nothing", async () => {
  const without = await reopened(await grown(), {});
  await without.ingestRows(pages(3, [...ALL, "Quorvex"]));
  expect(names(without)).toEqual([]);
  const monitor = await reopened(without, listConfig());
  await monitor.ingest([]);
  expect(added(monitor)).toEqual([...OTHERS, "Quorvex"].sort());
});

test("other seeds make another list", async () => {
  const first = await grown();
  await first.ingestRows(pages(2, ["Oak", "Elm", "Ash"], 5));
  const monitor = await reopened(first, listConfig(["Oak", "Elm"]));
  await monitor.ingest([]);
  expect(names(monitor)).toEqual(["Oak", "Elm", "Ash"]);
});

test("members find pages that have no seed", async () => {
  const monitor = await testMonitor(listConfig());
  await monitor.ingestRows([listRow(9, [...OTHERS, "Quorvex"]), ...pages(3, ALL)]);
  expect(itemOf(monitor, "Quorvex").pages).toBe(1);
});

test("verdicts outlast new pages and a restart, until they are taken back", async () => {
  const first = await grown();
  await judge(first, "reject", "lithora");
  await judge(first, "accept", "Unlisted Cells");
  const monitor = await reopened(first, listConfig());
  await monitor.ingestRows(pages(3, ALL, 3));
  expect([itemOf(monitor, "Lithora").status, itemOf(monitor, "Unlisted Cells").status]).toEqual([
    "rejected",
    "accepted",
  ]);
  expect(monitor.subjects("list.item-removed")).toEqual(["Lithora"]);

  await judge(monitor, "reset", "Lithora");
  await judge(monitor, "reset", "Unlisted Cells");
  expect(names(monitor).sort()).toEqual(ALL.toSorted());
});

test("a list of pairs lends its topic only the first halves", async () => {
  const monitor = await testMonitor(listConfig(["Ford=USA", "Kia=Korea"]));
  await monitor.ingestRows([
    { url: "https://cars.example/", type: "text/csv", body: "Ford,USA\nKia,Korea\nSaab,Sweden\n" },
  ]);
  expect(added(monitor)).toEqual(["Saab=Sweden"]);
  expect(names(monitor)).toEqual(["Ford", "Kia", "Saab"]);
});

test("evidence gives the wrapper and the item's place in each page", async () => {
  const monitor = await grown();
  const evidence = itemEvidence(monitor.tables, makers(monitor), "ampford");
  expect(evidence.map(({ url }) => url).sort()).toEqual(pages(3, ALL).map(({ url }) => url));
  for (const one of evidence)
    expect(one).toMatchObject({ after: expect.stringMatching(/^Ampford</), wrapper: expect.stringContaining("[...]") });
});

test("retention spares the pages of a list, and what it does forget can no longer be found", async () => {
  const monitor = await grown();
  await monitor.ingestRows([{ url: "https://a.example/", text: "Voltara and Ionhaven have settled their dispute." }]);
  const { tables } = monitor;
  const part = listsUpkeep(tables);
  const ids = Array.from(tables.documents.all(), ({ id }) => id);
  expect(ids.map((id) => part.holds(id))).toEqual([true, true, true, false]);
  expect([...part.verify(() => true)]).toEqual([]);
  expect([...part.verify((id) => id !== ids[0])]).toEqual([expect.stringContaining("site0.example")]);

  for (const id of ids.slice(1)) tables.database.write((tx) => part.forget(tx, id));
  const found = storedPages(tables)({ seeds: SEEDS, quorum: 2, limit: 10 });
  expect([found.map(({ url }) => url), makers(monitor).pages]).toEqual([["https://site0.example/makers"], 1]);
});

test("a list keeps no more pages than it may, and forgotten documents leave it", async () => {
  const monitor = await testMonitor({ ...listConfig(), lists: { maxPages: 4 } });
  await monitor.ingestRows(pages(10, ALL));
  expect(makers(monitor).pages).toBe(4);
  const { database, documents, lists } = monitor.tables;
  for (const { id } of documents.all()) database.write((tx) => lists.forget(tx, id));
  await monitor.ingest([]);
  expect(monitor.subjects("list.item-removed").sort()).toEqual(OTHERS.toSorted());
});

test("the same dated input gives the same events", async () => {
  const rows = Array.from({ length: 100 }, (_, n) => ({
    ...listRow(n % 7, [...ALL, `Newcomer ${n >> 4}`]),
    date: new Date(Date.UTC(2024, 0, 1, n)).toISOString(),
  }));
  const replay = async () => {
    const monitor = await testMonitor(listConfig());
    await monitor.ingestRows(rows);
    return monitor
      .logged()
      .flatMap(({ type, time, subject, data }) => (type.startsWith("list.") ? { type, time, subject, data } : []));
  };
  const events = await replay();
  expect(events.map(({ type }) => type)).toContain("list.item-removed");
  expect(await replay()).toEqual(events);
});
