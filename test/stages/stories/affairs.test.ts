import { expect, test } from "vitest";
import { leftToGather } from "../../../src/stages/stories/affairs/backfill.js";
import { problemsIn } from "../../corpus/upkeep/support.js";
import { testMonitor } from "../../support/monitor.js";
import { alertsOf, DISPUTE, MINISTER, storyOf } from "./matters.js";
import { at, merger, quake } from "./reports.js";

const ROWS = [merger, quake(0, "a"), ...MINISTER, ...DISPUTE].sort((a, b) => a.date.localeCompare(b.date));

async function stored(config = {}) {
  const monitor = await testMonitor(config);
  await monitor.ingestRows(ROWS);
  return monitor;
}

const urlsIn = async (monitor, affair, options?) =>
  (await monitor.stories.timeline(affair, options)).stories.map(({ url }) => url);

test.each([
  ["no topic", {}],
  ["a topic that asks for the matter's own words", { topics: { port: { query: "dockers, strike" } } }],
])("stories that continue each other form one affair, and a shared name forms none, with %s", async (_, config) => {
  const monitor = await stored(config);
  expect(monitor.stories.affairs().affairs).toMatchObject([
    { stories: 4, name: expect.stringMatching(/Tarnholm/), began: at(0), latest: { title: DISPUTE[3].title } },
  ]);
  expect(await urlsIn(monitor, DISPUTE[1].url)).toEqual(DISPUTE.map(({ url }) => url));
  await expect(monitor.stories.timeline(MINISTER[3].url)).rejects.toThrow("is in no affair");
  expect(problemsIn(monitor)).toEqual([]);
});

test("a timeline is paged from either end, and shows a story's developments", async () => {
  const monitor = await stored();
  const arrest = {
    ...DISPUTE[3],
    url: "https://e.example/arrest",
    title: "Union leader arrested as Tarnholm dockers end strike after ballot",
    text: `Police arrested the leader of Havnforbund on Friday. Tarnholm dockers have ended their strike: a ballot of members
      accepted the offer on pensions. At dawn work returns to the container terminal, which reopens.`,
    date: at(24 * 36 + 9),
  };
  await monitor.ingestRows([arrest]);
  const { stories, next } = await monitor.stories.timeline(1, { limit: 3, latestFirst: true });
  expect(stories[0]).toMatchObject({ url: DISPUTE[3].url, sources: 2, developments: [{ url: arrest.url }] });
  expect(await urlsIn(monitor, 1, { cursor: next, latestFirst: true })).toEqual([DISPUTE[0].url]);
  expect(await urlsIn(monitor, 1, { minSources: 2 })).toEqual([DISPUTE[3].url]);
});

test("a store from before there were affairs gets them", async () => {
  const old = await stored();
  const { affairs } = old.stories.affairs();
  const { database } = old.views.corpus;
  database.write((tx) => {
    for (const [, table] of database.allTables().filter(([name]) => name.startsWith("affairs")))
      for (const key of [...table.keys()]) table.remove(tx, key);
    for (const key of ["affairs-backfill", "last-affair"]) database.table("meta").remove(tx, key);
  });
  expect([old.stories.affairs().affairs, leftToGather(old.views)]).toEqual([[], ROWS.length]);
  await old.close();

  const monitor = await testMonitor({}, old.data);
  await monitor.ingest([]);
  expect([monitor.stories.affairs().affairs, leftToGather(monitor.views)]).toEqual([affairs, 0]);
});

test("a story is put in, taken out and the affair named by hand, and each can be taken back", async () => {
  const monitor = await stored();
  const { stories } = monitor;
  const before = stories.affairs();
  await stories.putInAffair(merger.url, 1);
  await stories.takeOutOfAffair(DISPUTE[3].url);
  await stories.renameAffair(1, " The  port ");
  await monitor.ingestRows([{ ...DISPUTE[3], url: "https://mirror.example/ballot" }]);
  expect(await urlsIn(monitor, 1)).toEqual([DISPUTE[0], merger, DISPUTE[1], DISPUTE[2]].map(({ url }) => url));
  expect(stories.affairs({ name: "PORT" }).affairs).toMatchObject([{ name: "The port" }]);

  await stories.undo();
  await stories.undo();
  await stories.renameAffair(1);
  expect(stories.affairs()).toEqual(before);
  expect(problemsIn(monitor)).toEqual([]);
});

test("undoing the story that began an affair leaves no affair behind", async () => {
  const { stories } = await stored();
  const before = stories.affairs();
  await stories.putInAffair(MINISTER[3].url);
  expect(stories.affairs().affairs).toHaveLength(2);
  await stories.undo();
  expect(stories.affairs()).toEqual(before);
});

test("retention takes an affair's stories, their changes and stances, and at last the affair", async () => {
  const full = await stored();
  await full.stories.join(MINISTER[0].url, merger.url);
  await full.stories.mute({ story: await storyOf(full, DISPUTE[0]) });
  await full.close();

  const monitor = await testMonitor({ retention: { maxAge: "10d" } }, full.data);
  await monitor.ingest([]);
  expect(await urlsIn(monitor, 1)).toEqual([DISPUTE[2].url, DISPUTE[3].url]);
  expect([monitor.stories.following(), monitor.stories.changes(), problemsIn(monitor)]).toEqual([[], [], []]);

  await monitor.ingestRows(
    [0, 1, 2, 3].map((account) => quake(account, `late${account}`, { date: at(24 * 80 + account) })),
  );
  expect([monitor.stories.affairs().affairs, problemsIn(monitor)]).toEqual([[], []]);
});

test("verify finds a story that its affair has lost", async () => {
  const monitor = await stored();
  const { database } = monitor.views.corpus;
  const timelines = database.table("affairs.timelines");
  database.write((tx) => timelines.remove(tx, timelines.lastKey()));
  expect(problemsIn(monitor)).toContain("Affair 1 counts 4 stories, but lists 3.");
});

/** Affair 1 is the dispute, and affair 2 two of the minister's days. */
async function twoAffairs() {
  const monitor = await stored({ topics: { port: { query: "dockers" } } });
  await monitor.stories.putInAffair(MINISTER[0].url);
  await monitor.stories.putInAffair(MINISTER[1].url, 2);
  return monitor;
}

test.each([
  [1, 2, "mute"],
  [2, 1, "mute"],
  [1, 2, "follow"],
])(
  "affair %i is joined to %i by hand, the choice to %s holds for the whole, and undoing restores both",
  async (from, into, stance) => {
    const monitor = await twoAffairs();
    const { stories } = monitor;
    await stories[stance]({ affair: 1 });
    await stories.renameAffair(1, "The port");
    const state = () => [stories.affairs(), stories.following(), stories.changes(), problemsIn(monitor)];
    const before = state();
    expect((await stories.joinAffairs(from, into)).description).toMatch(/^Joined an affair of . stories to “The port”/);
    expect(stories.affairs().affairs).toMatchObject([{ affair: String(into), stories: 6, stance }]);
    expect([(await urlsIn(monitor, from)).length, problemsIn(monitor)]).toEqual([6, []]);
    await expect(stories.joinAffairs(from, into)).rejects.toThrow("one affair already");
    await stories.undo();
    expect(state()).toEqual(before);
  },
);

test("affairs are listed by size, a page at a time, and by topic", async () => {
  const { stories } = await twoAffairs();
  await stories.putInAffair(MINISTER[3].url);
  const idsOf = (options) => stories.affairs(options).affairs.map(({ affair }) => Number(affair));
  const { next } = stories.affairs({ first: "largest", limit: 1 });
  expect([idsOf({}), idsOf({ first: "largest" }), idsOf({ first: "largest", cursor: next })]).toEqual([
    [1, 3, 2],
    [1, 2, 3],
    [2, 3],
  ]);
  expect(idsOf({ topic: "port" })).toEqual([1]);
});

/** The dispute as two affairs, as if its parts had opened them apart: 1 has two stories, and 2 has one. */
async function inPieces() {
  const monitor = await testMonitor({ topics: { port: { query: "dockers" } } });
  await monitor.ingestRows(DISPUTE.slice(0, 3));
  const { corpus, stories } = monitor.views;
  const story = Number(await storyOf(monitor, DISPUTE[2]));
  corpus.database.write((tx) => stories.fileUnder(tx, story, stories.affairs.open(tx, stories.affairs.themeOf(1), 0)));
  return monitor;
}

test.each([
  [{}, 1],
  [{ 1: "follow" }, 1],
  [{ 1: "mute" }, 1],
  [{ 1: "mute", 2: "mute" }, 1],
  [{ 2: "follow" }, 2],
  [{ 1: "follow", 2: "mute" }, 2],
])("affairs that have grown alike merge, unless the choices %j would be lost or spread", async (choices, count) => {
  const monitor = await inPieces();
  for (const [affair, stance] of Object.entries(choices)) await monitor.stories[stance]({ affair });
  const before = alertsOf(monitor).length;
  await monitor.ingestRows([DISPUTE[3]]);
  const { affairs } = monitor.stories.affairs();
  expect([affairs.length, problemsIn(monitor)]).toEqual([count, []]);
  for (const { affair, stance } of affairs) expect(stance).toBe(choices[affair]);
  if (count > 1) return;
  expect(await urlsIn(monitor, 2)).toEqual(DISPUTE.map(({ url }) => url));
  expect(monitor.stories.following()).toHaveLength(choices[1] ? 1 : 0);
  expect(alertsOf(monitor).length > before).toBe(choices[1] !== "mute");
});

test("two quarrels of one person, months apart, are no affair", async () => {
  const quarrel = (day, title, text) => ({ url: `https://a.example/${day}`, title, text, date: at(24 * day) });
  const who = "Orla Brandvik, the mayor of Tarnholm, spoke at Tarnholm City Hall. Mayor Brandvik answered Senator Ulm.";
  const monitor = await testMonitor();
  await monitor.ingestRows([
    quarrel(0, "Orla Brandvik defends tram fares", `${who} Fares rise.`),
    quarrel(300, "Orla Brandvik mocks stadium plan", `${who} No stadium is built.`),
  ]);
  expect([monitor.views.stories.size, monitor.stories.affairs().affairs]).toEqual([2, []]);
});
