import { expect, it } from "vitest";
import { testMonitor } from "../../support/monitor.js";
import { ingested, page, URL } from "./support.js";

const naming = (topic) => ({
  topics: Object.fromEntries(
    ["a", "b"].map((name) => [name, { query: "zeppelin", pages: name === topic ? [URL] : [] }]),
  ),
});

it("a page leaves the inbox with the config, and comes back under the topic that then names it", async () => {
  let monitor = await ingested([page("Team: $12"), page("Team: $14")], naming("a"));
  const unread = () => [undefined, "a", "b"].map((topic) => monitor.tables.inbox.tally({ topic }).unread);
  expect(unread()).toEqual([1, 1, 0]);
  for (const [topic, expected] of [
    [undefined, [0, 0, 0]],
    ["b", [1, 0, 1]],
  ]) {
    await monitor.close();
    monitor = await testMonitor(naming(topic), monitor.data);
    await monitor.ingestRows([]);
    expect([unread(), [...monitor.tables.inbox.verify()]]).toEqual([expected, []]);
  }
});
