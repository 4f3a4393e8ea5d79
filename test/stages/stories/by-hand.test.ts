import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../../../src/index.js";
import { problemsIn } from "../../corpus/upkeep/support.js";
import { runCommand } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { alertsOf, DISPUTE, inboxOf, storyOf } from "./matters.js";
import { at, merger, otherQuake, quake } from "./reports.js";

const CONFIG = { topics: { quakes: { query: "earthquake" }, trade: { query: "cheese, dockers" } } };
const [a, b, c] = [quake(0, "a"), quake(1, "b"), quake(2, "c")];
const mirror = quake(1, "mirror", { date: at(5) });
const ROWS = [a, merger, b, otherQuake, c, mirror, ...DISPUTE.slice(0, 2)];

async function stored() {
  const monitor = await testMonitor(CONFIG);
  await monitor.ingestRows(ROWS);
  return monitor;
}

const stateOf = async (monitor) => ({
  stories: await Promise.all(ROWS.map(({ url }) => monitor.stories.get(url))),
  inbox: [inboxOf(monitor), inboxOf(monitor, { state: "muted" }), inboxOf(monitor, { topic: "quakes" })],
  affairs: monitor.stories.affairs(),
  following: monitor.stories.following(),
  alerts: alertsOf(monitor),
});

test("a split takes copies along, gives no alert, and outlasts a restart and an edit", async () => {
  const before = await stored();
  const told = alertsOf(before);
  const { other } = await before.stories.split([b.url]);
  await before.close();
  const monitor = await testMonitor(CONFIG, before.data);
  await monitor.ingestRows([{ ...b, text: `${b.text} The harbour is closed.`, date: at(24 * 13) }]);
  expect([await storyOf(monitor, b), await storyOf(monitor, mirror)]).toEqual([other, other]);
  expect(await monitor.stories.get(a.url)).toMatchObject({ sources: 2, copies: 0 });
  expect(inboxOf(monitor).map(({ story }) => story)).toContain(other);
  expect([alertsOf(monitor), problemsIn(monitor)]).toEqual([told, []]);
});

test("a join leaves one entry, outlasts an edit, and the old number leads to the whole", async () => {
  const monitor = await stored();
  const [former, whole] = [await storyOf(monitor, otherQuake), await storyOf(monitor, a)];
  await monitor.stories.join(former, whole);
  await monitor.ingestRows([{ ...otherQuake, text: `${otherQuake.text} Roads are open.`, date: at(24 * 13) }]);
  expect(await monitor.stories.get(former)).toMatchObject({ story: whole, sources: 4 });
  expect(inboxOf(monitor, { topic: "quakes" })).toMatchObject([{ story: whole }]);
});

test("what cannot be done is refused, with the reason", async () => {
  const { stories } = await stored();
  await expect(stories.undo()).rejects.toThrow("nothing to undo");
  await expect(stories.split([merger.url])).rejects.toThrow("leave at least one");
  await expect(stories.split([a.url, merger.url])).rejects.toThrow("not all of these reports");
  await expect(stories.join(a.url, b.url)).rejects.toThrow("one story already");
  await expect(stories.join(a.url, 999)).rejects.toThrow("there is no story 999");
  const { change } = await stories.split([b.url]);
  await stories.join(b.url, merger.url);
  await expect(stories.undo(change)).rejects.toThrow("undo that first");
});

test("undoing any run of changes restores the stories, the affairs and the inbox", async () => {
  const monitor = await stored();
  const { stories, views } = monitor;
  await stories.mute({ story: merger.url });
  await stories.follow({ affair: 1 });
  const read = Number(await storyOf(monitor, otherQuake));
  views.corpus.database.write((tx) => views.corpus.inbox.setRead(tx, read, true));
  const before = await stateOf(monitor);
  const url = fc.constantFrom(...ROWS.map((row) => row.url));
  const verbs = {
    split: (one) => stories.split([one]),
    join: (one, other) => stories.join(one, other),
    put: (one, other) => stories.putInAffair(one, other),
    begin: (one) => stories.putInAffair(one),
    takeOut: (one) => stories.takeOutOfAffair(one),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(verbs)), url, url), { minLength: 2, maxLength: 6 });
  for (const run of fc.sample(steps, { seed: 7, numRuns: 25 })) {
    for (const [verb, one, other] of run)
      await verbs[verb](one, other).catch((error) => expect(error).toBeInstanceOf(UsageError));
    expect(problemsIn(monitor), String(run)).toEqual([]);
    while (stories.changes().length > 0) await stories.undo();
    expect(await stateOf(monitor), String(run)).toEqual(before);
  }
});

test("the commands reach all of it", async () => {
  const monitor = await stored();
  await monitor.close();
  const cli = async (...args) => {
    const { code, stdout, stderr } = await runCommand([...args, "--data", monitor.data]);
    expect(code, stderr).toBe(0);
    return stdout;
  };
  expect(await cli("affairs")).toMatch(/^Affair 1 .*Tarnholm.*\n +2 stories/);
  expect(await cli("affairs", DISPUTE[0].url)).toContain(DISPUTE[1].url);
  expect(await cli("stories", a.url, "--compare")).toMatch(/of 3 sources agree/);
  expect(await cli("mute", "affair", 1)).toContain("Muted affair 1");
  expect(await cli("following")).toMatch(/^Muted affair 1 .*\n +0 reports since/);
  expect(await cli("stories", DISPUTE[0].url)).toMatch(/\(muted\)\n.*\n +affair 1: /);
  expect(await cli("stories", "split", b.url)).toMatch(
    /^Split 1 report off “.+”, as “.+”\. The new story is \d+.*stories undo 1/,
  );
  expect(await cli("stories", "changes")).toContain("Split 1 report");
  expect(await cli("stories", "undo")).toContain("Undone: Split");
  expect(await cli("affairs", "rename", 1, "The", "port")).toContain('"The port"');
});
