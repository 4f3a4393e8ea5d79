import { describe, expect, test } from "vitest";
import { problemsIn } from "../../corpus/upkeep/support.js";
import { testMonitor } from "../../support/monitor.js";
import { alertsOf, DISPUTE, inboxOf, MINISTER, RESIGNATION } from "./matters.js";
import { merger, otherQuake, quake } from "./reports.js";

const ELSEWHERE = { topics: { food: { query: "marmalade" } } };
const QUAKES = { topics: { quakes: { query: "earthquake" } } };
const PORT = { topics: { port: { query: "dockers" } } };
const first = quake(0, "a");

async function restarted(monitor, config) {
  await monitor.close();
  return testMonitor(config, monitor.data);
}

describe("following", () => {
  test("a story tells of its developments outside any topic, after a restart too, and of nothing else", async () => {
    let monitor = await testMonitor(ELSEWHERE);
    await monitor.ingestRows([first, merger]);
    await monitor.stories.follow({ story: first.url });
    monitor = await restarted(monitor, ELSEWHERE);
    await monitor.ingestRows([quake(1, "b"), RESIGNATION]);
    expect(alertsOf(monitor)).toEqual([`story.developed ${RESIGNATION.url}`]);
    expect(inboxOf(monitor)).toMatchObject([
      { url: RESIGNATION.url, isRead: false, isBacklog: false, stance: { is: "follow" } },
    ]);
    expect(monitor.stories.following()).toMatchObject([{ kind: "story", reports: 2 }]);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("a development that a topic tells of is told once", async () => {
    const monitor = await testMonitor(QUAKES);
    await monitor.ingestRows([first]);
    await monitor.stories.follow({ story: first.url });
    await monitor.ingestRows([RESIGNATION]);
    expect(alertsOf(monitor)).toEqual([`topic.matched ${first.url}`, `story.developed ${RESIGNATION.url}`]);
  });

  test("an affair tells of each new story, until it is unfollowed", async () => {
    const monitor = await testMonitor(ELSEWHERE);
    await monitor.ingestRows([...MINISTER, ...DISPUTE.slice(0, 2)]);
    await monitor.stories.follow({ affair: DISPUTE[0].url });
    await monitor.ingestRows([DISPUTE[2]]);
    await expect(monitor.stories.unfollow({ story: DISPUTE[2].url })).rejects.toThrow("unfollow affair 1");
    await monitor.stories.unfollow({ affair: 1 });
    await monitor.ingestRows([DISPUTE[3]]);
    expect(alertsOf(monitor)).toEqual([`affair.continued ${DISPUTE[2].url}`]);
    expect(inboxOf(monitor)).toMatchObject([{ url: DISPUTE[2].url, affair: { affair: "1" } }]);
  });

  test("goes over to the story that the followed one is joined to", async () => {
    const monitor = await testMonitor(ELSEWHERE);
    await monitor.ingestRows([first, merger]);
    await monitor.stories.follow({ story: merger.url });
    await monitor.stories.join(merger.url, first.url);
    await monitor.ingestRows([RESIGNATION]);
    expect(alertsOf(monitor)).toEqual([`story.developed ${RESIGNATION.url}`]);
    await monitor.stories.undo();
    expect(monitor.stories.following()).toMatchObject([{ title: merger.title }]);
  });
});

describe("muting", () => {
  test("a story silences it, counts it, and keeps it to be got", async () => {
    let monitor = await testMonitor(QUAKES);
    await monitor.ingestRows([first]);
    const before = inboxOf(monitor);
    await monitor.stories.mute({ story: first.url });
    monitor = await restarted(monitor, QUAKES);
    await monitor.ingestRows([quake(1, "b"), quake(3, "d"), RESIGNATION]);
    expect(alertsOf(monitor)).toEqual([`topic.matched ${first.url}`]);
    expect([inboxOf(monitor), monitor.status().muted]).toEqual([[], 1]);
    expect(inboxOf(monitor, { state: "muted" })).toMatchObject([{ reports: 4 }]);
    expect(monitor.stories.following()).toMatchObject([{ stance: "mute", reports: 3 }]);

    await monitor.stories.unmute({ story: first.url });
    expect(inboxOf(monitor)).toMatchObject([{ id: before[0].id, isRead: false }]);
    expect([monitor.status().muted, problemsIn(monitor)]).toEqual([0, []]);
  });

  test("an affair silences its later stories too, but for one that is followed", async () => {
    const monitor = await testMonitor(PORT);
    await monitor.ingestRows([...MINISTER, ...DISPUTE.slice(0, 2)]);
    const told = alertsOf(monitor);
    await monitor.stories.mute({ affair: DISPUTE[0].url });
    await monitor.ingestRows(DISPUTE.slice(2));
    expect([alertsOf(monitor), inboxOf(monitor), monitor.status().muted]).toEqual([told, [], 4]);
    await monitor.stories.follow({ story: DISPUTE[0].url });
    expect(inboxOf(monitor)).toMatchObject([{ url: DISPUTE[0].url }]);
    await monitor.stories.unmute({ affair: 1 });
    expect([inboxOf(monitor).length, problemsIn(monitor)]).toEqual([4, []]);
  });

  test("holds for both parts of a split, and for the whole of a join", async () => {
    const monitor = await testMonitor(QUAKES);
    await monitor.ingestRows([first, quake(1, "b"), otherQuake]);
    await monitor.stories.mute({ story: first.url });
    await monitor.stories.split([quake(1, "b").url]);
    expect([inboxOf(monitor).length, monitor.status().muted]).toEqual([1, 2]);
    await monitor.stories.join(first.url, otherQuake.url);
    expect([inboxOf(monitor).length, monitor.status().muted]).toEqual([0, 2]);
    await monitor.stories.undo();
    expect([inboxOf(monitor), problemsIn(monitor)]).toMatchObject([[{ url: otherQuake.url }], []]);
  });
});
