import { describe, expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { missesPage, tallyOf } from "../../../src/app/queries/judgements.js";
import { testMonitor } from "../../support/monitor.js";
import { row } from "./rows.js";
import { newsroom, season } from "./world.js";

const topic = (query, rest) => ({ topics: { water: { query, ...rest } } });

/** What the topic makes of each row, after it has read those before. */
async function judged(config, before, rows) {
  const monitor = await testMonitor(config);
  await monitor.ingestRows(before);
  await monitor.ingestRows(rows);
  const records = new Map(monitor.documents().map((record) => [record.url, record]));
  const kindOf = ({ topics, mentions }) => (topics.length > 0 ? "match" : mentions.length > 0 ? "mention" : "none");
  return { monitor, kinds: rows.map(({ url }) => kindOf(records.get(url))) };
}

describe("a topic that has learned nothing yet", () => {
  const write = newsroom();
  const rows = [
    write("market", { word: "flood", times: 1 }),
    write("market", { word: "flood", times: 4 }),
    write("market", { title: "Flood" }),
    write("market"),
  ];

  it("matches a headline or a refrain, and keeps a passing mention apart", async () => {
    const { monitor, kinds } = await judged(topic("flood"), [], rows);
    expect(kinds).toEqual(["mention", "match", "match", "none"]);
    expect(tallyOf(monitor.tables, "water")).toEqual({ mentions: 1, held: 0, marks: 0, toJudge: 0 });
    expect(missesPage(monitor.tables, "water", "mention", { limit: 5 }).items).toMatchObject([
      { url: rows[0].url, reason: 'It mentions flood once, but does not seem to be about the topic "water".' },
    ]);
  });

  it("says why, and shows the passage rather than the opening", async () => {
    const { monitor } = await judged(topic("flood"), [], rows);
    const [refrain, headline] = monitor.logged("topic.matched").map(({ data }) => data);
    expect(refrain.reason).toBe('It matches the topic "water": it mentions flood 4 times.');
    expect(refrain.passage).toContain("flood");
    expect(refrain.excerpt).not.toContain("flood");
    expect(headline.reason).toBe('It matches the topic "water": it mentions Flood in its headline.');
  });

  it("shows a phrase where it stands whole", async () => {
    const one = write("market", { word: "storm water", times: 1 });
    const { monitor } = await judged(
      topic('"storm water"'),
      [],
      [{ ...one, text: `A storm came, and more water. ${one.text}` }],
    );
    const [{ passage }] = missesPage(monitor.tables, "water", "mention", { limit: 1 }).items;
    expect(passage.text).toContain("storm water");
    expect(passage.highlights).toHaveLength(2);
  });

  it.each([
    [{ match: "mention" }, ["match", "match", "match", "none"]],
    [{ threshold: 0 }, ["match", "match", "match", "none"]],
    [{ threshold: 0.9 }, ["mention", "mention", "mention", "none"]],
  ])("follows %o", async (setting, kinds) => {
    expect((await judged(topic("flood", setting), [], rows)).kinds).toEqual(kinds);
  });

  it("adds up its alternatives, but not two spellings of one", async () => {
    const two = write("market", { word: "flood or deluge", times: 1 });
    const twice = { ...two, text: `A flood. ${two.text}` };
    expect((await judged(topic("flood, deluge"), [], [twice])).kinds).toEqual(["match"]);
    const once = write("market", { word: "storm water", times: 1 });
    expect((await judged(topic('"storm water", stormwater'), [], [once])).monitor.tables.misses.of(1)).toMatchObject([
      { mentions: 1 },
    ]);
  });

  it("counts a label that tags have taught, but no learned one", async () => {
    const tagged = Array.from({ length: 12 }).flatMap(() => [{ ...write("flood"), tags: ["flood"] }, write("market")]);
    expect((await judged(topic("flood"), tagged, [{ ...write("flood"), tags: ["flood"] }])).kinds).toEqual(["match"]);
    const monitor = await testMonitor(topic("flood"));
    await monitor.ingestRows([write("market")]);
    await monitor.pin("flood");
    await monitor.pin("levee");
    await monitor.merge("levee", "flood");
    await monitor.ingestRows([row("Levee holds", "The levee held, and the levee is to be raised.")]);
    expect(monitor.documents().at(-1)).toMatchObject({ labels: ["flood"], topics: [] });
  });
});

describe("a topic's vocabulary", () => {
  const write = newsroom(7);
  const before = season(write);
  const rows = [
    write("flood"),
    write("flood", { word: "flood", times: 2 }),
    write("market", { word: "flood", times: 4 }),
    write("market", { word: "flood", times: 1, title: "Flood" }),
    write("market"),
  ];

  it("finds a text without the word, tells two uses of it apart, and never overrules a headline", async () => {
    const { monitor, kinds } = await judged(topic("flood"), before, rows);
    expect(kinds).toEqual(["match", "match", "mention", "match", "none"]);
    const { data } = monitor.logged("topic.matched").find(({ subject }) => subject === rows[0].url);
    expect(data.reason).toMatch(
      /^It lacks the query of the topic "water", but has the words of its clear matches: \w+, /,
    );
  });

  it("is learned from the store by a topic that is added later", async () => {
    const monitor = await testMonitor();
    await monitor.ingestRows([...before, rows[0], rows[4]]);
    await monitor.reload(loadSettings(topic("flood")));
    await monitor.ingest([]);
    const found = monitor.documents().slice(-2);
    expect(found.map(({ topics }) => topics.length > 0)).toEqual([true, false]);
    expect(monitor.logged("topic.matched")).toEqual([]);
  });

  it.each(["flood AND people", "title:flood", "flood NEAR/9 the", "flood -levee"])(
    "does not stand in for %s",
    async (query) => {
      expect((await judged(topic(query), before, [rows[0]])).kinds).toEqual(["none"]);
    },
  );

  it("does not stand in for a name", async () => {
    expect((await judged(topic("Floodex"), season(write, "Floodex"), [write("flood")])).kinds).toEqual(["none"]);
  });

  it("does not follow the names in its clear matches to another subject", async () => {
    const inPlace = (one) => ({ ...one, text: one.text.replaceAll("was with", "in Varnland was with Tolmer and") });
    const floods = before.map((one, at) => (at % 4 === 3 ? inPlace(one) : one));
    const elsewhere = row(
      "Talks go on",
      "The people in Varnland say that Tolmer will be in Varnland, and that Tolmer is to talk there.",
    );
    expect((await judged(topic("flood"), floods, [elsewhere])).kinds).toEqual(["none"]);
  });

  it("does not take in a larger subject that has the same words", async () => {
    const neighbours = Array.from({ length: 120 }, () => write("flood"));
    const mixed = before.flatMap((one, at) => [one, neighbours[at]]);
    const { kinds } = await judged(
      topic("flood"),
      mixed,
      Array.from({ length: 20 }, () => write("flood")),
    );
    expect(kinds.filter((kind) => kind === "match").length).toBeLessThanOrEqual(4);
  });

  it("is dropped with the wording that it was learned for", async () => {
    const { monitor } = await judged(topic("flood"), before, []);
    await monitor.reload(loadSettings(topic("drought")));
    await monitor.ingestRows([rows[0]]);
    expect(monitor.documents().filter(({ topics }) => topics.length > 0)).toEqual([]);
  });
});

it("takes a common word for a passing mention of the name that it spells, unless it was typed so", async () => {
  const write = newsroom(11);
  const monitor = await testMonitor({ topics: { name: { query: "Turkey" }, word: { query: "turkey" } } });
  await monitor.ingestRows([...season(write, "Turkey"), write("cellar", { word: "turkey", times: 20 })]);
  expect(monitor.documents().slice(-2)).toMatchObject([
    { topics: ["name", "word"] },
    { topics: ["word"], mentions: ["name"] },
  ]);
});
