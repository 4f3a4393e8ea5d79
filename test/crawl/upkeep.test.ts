import { expect, it } from "vitest";
import { Frontier } from "../../src/crawl/frontier.js";
import { CrawlUpkeep } from "../../src/crawl/upkeep.js";
import { watching } from "../support/monitor.js";
import { link, onTopic, serveOutlet, topicOn } from "../support/news.js";
import { settled } from "../support/waiting.js";

async function watched() {
  const outlet = await serveOutlet();
  const start = outlet.publish("start", onTopic("start", { after: link("/dead-link") }));
  outlet.entries.push({ link: `${outlet.url}/dead-entry` });
  const monitor = await watching(topicOn(outlet.feed));
  await settled(monitor);
  const { tables } = monitor;
  const isRemembered = (name) => Frontier.history(tables.database, `${outlet.url}/${name}`).length > 0;
  return { ...tables, part: new CrawlUpkeep(tables), id: tables.documents.find(start).id, outlet, isRemembered };
}

it("forgets a document's links and visits", async () => {
  const { database, links, part, id, outlet, isRemembered } = await watched();
  expect([...part.verify(() => true)]).toEqual([]);
  expect([...part.verify(() => false)]).toHaveLength(1);
  database.write((tx) => part.forget(tx, id));
  expect([...part.verify(() => false)]).toEqual([]);
  expect(links.inlinksOf(`${outlet.url}/dead-link`)).toEqual([]);
  expect(isRemembered("start")).toBe(false);
});

it("lets old dead links expire, but nothing that a source lists", async () => {
  const { database, part, isRemembered } = await watched();
  const remembered = () => ["start", "dead-entry", "dead-link"].filter(isRemembered);
  database.write((tx) => part.expire(tx, 0));
  expect(remembered()).toHaveLength(3);
  expect(database.write((tx) => part.expire(tx, Date.now() + 1))).toBe(false);
  expect(remembered()).toEqual(["start", "dead-entry"]);
});

it("finds a page that has fallen out of its queue", async () => {
  const { database, part } = await watched();
  const url = "https://site.example/";
  database.write((tx) => {
    new Frontier(database, "crawl").add(tx, {
      url,
      origin: { kind: "seed" },
      lane: "fresh",
      priority: 1,
      depth: 0,
      misses: 0,
    });
    const queues = database.table("frontier-queues");
    queues.remove(tx, queues.lastKey());
  });
  expect([...part.verify(() => true)]).toEqual([`${url} is queued in the frontier, but in no queue`]);
});
