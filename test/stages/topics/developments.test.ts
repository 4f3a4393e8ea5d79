import { describe, expect, it } from "vitest";
import { loadSettings } from "../../../src/app/config/load-settings.js";
import { inboxPage } from "../../../src/app/queries/inbox.js";
import { entryOf } from "../../../src/delivery/entry.js";
import { wantedBy } from "../../../src/delivery/filter.js";
import { statementsIn } from "../../../src/stages/topics/developments/turns.js";
import { testMonitor } from "../../support/monitor.js";
import { row } from "./rows.js";

const at = (hours) => ({ date: new Date(Date.UTC(2025, 2, 4, 6, 30) + hours * 3_600_000).toISOString() });
const BACKGROUND =
  "The ferry Morwenna ran aground off Skarra Point on Tuesday, and lifeboats from Port Ellery took off 212 passengers.";
const report = (hours, title, news) => row(title, `${news} ${BACKGROUND}`, at(hours));

const FIRST = report(0, "Ferry Morwenna aground off Skarra Point, 12 hurt", "Doctors treated 12 people for cuts.");
const ARREST = report(3, "Police arrest captain of ferry Morwenna", "Police arrested the captain of the Morwenna.");
// A low threshold keeps the reports in one story, however little they share.
const CONFIG = { topics: { ferries: { query: "ferry", match: "mention" } }, stories: { threshold: 0.02 } };

async function after(rows, config = CONFIG) {
  const monitor = await testMonitor(config);
  await monitor.ingestRows(rows);
  expect(new Set(monitor.documents().map(({ story }) => story)).size).toBe(1);
  return monitor;
}

const developments = async (rows) => (await after(rows)).logged("story.developed");

describe("story.developed", () => {
  it("says what is new, shows the passage and reaches a subscriber by default", async () => {
    const monitor = await after([FIRST, ARREST]);
    const [[matched], [event]] = [monitor.logged("topic.matched"), monitor.logged("story.developed")];
    const reason = `New since "${FIRST.title}": an arrest ("Police arrest").`;
    const excerpt = "Police arrested the captain of the Morwenna.";
    const { url, title } = ARREST;
    expect(event.data).toMatchObject({ url, title, reason, excerpt, story: matched.data.story, topics: ["ferries"] });
    expect(event.data).toMatchObject({ kind: "turn", previous: { url: FIRST.url } });
    expect(entryOf(event)).toMatchObject({ title: `Development: ${title}`, text: `${reason}\n${excerpt}`, url });
    expect([["ferries"], ["trains"]].map((topics) => wantedBy("team", { topics })(event))).toEqual([true, false]);
  });

  it.each([
    ["figure", 2, "Ferry Morwenna: number of injured rises to 40", "Hospitals now count 40 injured."],
    ["words", 20, "Diesel slick from ferry threatens seal colony", "A diesel slick is drifting towards a seal colony."],
    ["turn", 20, "Ferry Morwenna sinks", "The wreck slipped beneath the waves overnight."],
  ])("fires for a new %s", async (kind, hours, title, news) => {
    expect(await developments([FIRST, report(hours, title, news)])).toMatchObject([{ data: { kind, title } }]);
  });

  it.each([
    ["other words", 8, "Lifeboats take 212 off ferry Morwenna", "Crews from Port Ellery worked through the morning."],
    ["a count that creeps", 8, "Ferry Morwenna aground: 13 hurt", "Doctors treated 13 people."],
    ["what may happen", 2, "Police may arrest captain of ferry Morwenna", "Officers would not say."],
    ["a turn that is only background", 20, "Ferry stays aground after crew quits", "The ferry has not moved."],
    ["a quotation", 20, "Ferry: 'sheer bedlam, utter madness'", "It was sheer bedlam and utter madness on the ferry."],
    ["a question", 20, "Why was the ferry's captain arrested?", "Police arrested the captain."],
    ["a comment", 20, "Our shameful neglect of island ferry routes", "I have sailed these waters all my life."],
    ["an earlier state that arrives late", -1, "Ferry Morwenna aground, 30 feared hurt", "Up to 30 may be hurt."],
  ])("is silent for %s", async (_, hours, title, news) => {
    expect(await developments([FIRST, report(hours, title, news)])).toEqual([]);
  });

  it("tells each turn once, across a restart, and remembers all that was told", async () => {
    const detained = report(5, "Ferry Morwenna captain detained", "Officers detained the captain at his home.");
    const resigned = report(26, "Ferry chief resigns over Morwenna", "The head of the company resigned.");
    const late = report(30, "Police arrest Morwenna ferry captain", "Police have arrested the ship's captain.");
    const before = await after([FIRST, ARREST]);
    await before.close();
    const monitor = await testMonitor(CONFIG, before.data);
    await monitor.ingestRows([detained, resigned, late]);
    expect(monitor.subjects("story.developed")).toEqual([ARREST.url, resigned.url]);
  });

  it("tells how something ended that was told as under way, and the same turn by another body", async () => {
    const rows = [
      report(0, "Council begins ferry inquiry debate: live updates", "The council voted to hold an inquiry."),
      report(1, "Council votes for ferry inquiry", "Councillors voted for a public inquiry."),
      report(2, "Ferry inquiry approved", "An inquiry was approved by the council."),
      report(26, "Parliament approves ferry inquiry", "Parliament approved the inquiry."),
    ];
    expect((await developments(rows)).map(({ subject }) => subject)).toEqual([rows[1].url, rows[3].url]);
  });

  it("fires for news on top of a text that was told, but not for a reprint under another headline", async () => {
    const reprint = row("Morwenna ferry drama at Skarra Point", FIRST.text, at(8));
    const update = row(ARREST.title, `Police arrested the captain. ${FIRST.text}`, at(9));
    expect((await developments([FIRST, reprint, update])).map(({ subject }) => subject)).toEqual([update.url]);
  });

  it("is one event for the topics that were told, while another topic has its first alert", async () => {
    const topics = Object.fromEntries(
      ["ferry", "Morwenna", "police"].map((query) => [query, { query, match: "mention" }]),
    );
    const monitor = await after([FIRST, ARREST], { ...CONFIG, topics });
    expect(monitor.logged("story.developed").map(({ data }) => data.topics.toSorted())).toEqual([
      ["Morwenna", "ferry"],
    ]);
    expect(monitor.logged("topic.matched").at(-1)).toMatchObject({ subject: ARREST.url, data: { topic: "police" } });
  });

  it("fires for the first headline on the topic, after an alert about another event that touched on it", async () => {
    const passing = row(FIRST.title, `${FIRST.text} Some blame the dues.`, at(0));
    const text =
      "Harbour dues go up in Skarra, the home of the Morwenna. From May, yachts and trawlers pay a tenth more, to fund a longer pier.";
    const rows = [passing, row("Harbour dues go up", text, at(1))];
    const monitor = await after(rows, { ...CONFIG, topics: { dues: { query: "dues", match: "mention" } } });
    expect(monitor.logged("story.developed")).toMatchObject([
      { data: { reason: expect.stringContaining('it is about "dues"') } },
    ]);
  });

  it("stands for its story in the inbox until another report is announced, or it no longer matches", async () => {
    const topics = { ...CONFIG.topics, divers: { query: "divers", match: "mention" } };
    const divers = report(4, "Divers at ferry Morwenna", "Divers looked at the hull.");
    const monitor = await after([FIRST, ARREST], { ...CONFIG, topics });
    const shown = (topic) =>
      inboxPage(monitor.tables, { topic, limit: 9 }).entries.map(({ url, development }) => [url, Boolean(development)]);
    expect(shown()).toEqual([[ARREST.url, true]]);
    await monitor.ingestRows([divers]);
    expect([shown(), shown("ferries")]).toEqual([[[divers.url, false]], [[ARREST.url, true]]]);
    await monitor.reload(
      loadSettings({ ...CONFIG, topics: { ferries: { query: "ferry -police", match: "mention" } } }),
    );
    await monitor.ingest([]);
    expect(shown("ferries")).toEqual([[FIRST.url, false]]);
  });

  it("serves other languages by their words", async () => {
    const background =
      "Die Fähre Morwenna war am Dienstag vor Skarra auf Grund gelaufen, und alle Passagiere wurden gerettet.";
    const rows = [
      [0, "Fähre Morwenna läuft vor Skarra auf Grund", "Die Küstenwache ist mit mehreren Booten im Einsatz."],
      [
        9,
        "Passagiere der Fähre Morwenna gerettet",
        "Die Küstenwache hat die Passagiere der Morwenna an Land gebracht.",
      ],
      [26, "Kapitän der Fähre festgenommen", "Die Polizei hat am Mittwoch den Kapitän der Fähre festgenommen."],
    ].map(([hours, title, news]) => row(title, `${news} ${background}`, at(hours)));
    const monitor = await after(rows, { ...CONFIG, topics: { ferries: { query: "Morwenna", match: "mention" } } });
    expect(monitor.subjects("story.developed")).toEqual([rows[2].url]);
  });
});

it.each([
  ["Senators reject the budget", ["a refusal or a ban"]],
  ["Court struck down the law", ["a refusal or a ban"]],
  ["Treaty ratified at last", ["a vote or an approval"]],
  ["Unions strike a pay deal", ["an agreement"]],
  ["Minister steps down", ["a departure or a withdrawal"]],
  ["Senators to reject the budget", []],
  ["Minister won't be fired", []],
  ["No pay until budget passes", []],
  ["Mayor: 'He resigned in spirit'", []],
  ["State-approved seeds on sale", []],
])("the headline %j gives the turns %j", (headline, turns) => {
  expect(statementsIn(headline, "headline").map(({ turn }) => turn)).toEqual(turns);
});
