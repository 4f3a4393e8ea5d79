import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { retentionOf } from "../../../src/app/library/runs.js";
import { openViews } from "../../../src/app/queries/views.js";
import { DAY } from "../../../src/core/time.js";
import { Retention } from "../../../src/corpus/retention/retention.js";
import { Cursors } from "../../../src/delivery/outbox/cursors.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { prose, serveOutlet, topicOn } from "../../support/news.js";
import { caughtUp, settled } from "../../support/waiting.js";
import { dailyRows, problemsIn, row, TOPIC, urlOf, weighty } from "./support.js";

const urlsIn = (monitor) => monitor.documents().map(({ url }) => url);
const keeping = (retention, config = TOPIC) => testMonitor({ ...config, retention });
const rowCounts = ({ tables }) => Object.fromEntries(tables.database.allTables().map(([n, t]) => [n, t.size]));

/** Runs retention as if it were `now`, and gives what it warned of. */
function sweep({ tables, settings }, retention, now, learnedUpTo = tables.journal.head) {
  const logged = [];
  const log = (_, message) => logged.push(message);
  const sweeper = new Retention(
    retentionOf({
      ...openViews(tables.database, settings),
      settings: { ...settings, retention },
      logger: { warn: log, error: log },
    }),
  );
  while (sweeper.step(now, learnedUpTo));
  return logged;
}

describe("retention by age", () => {
  test("removes old documents from the store, the index and the log, by the rows' own dates", async () => {
    const monitor = await keeping({ maxAge: "10d" });
    await monitor.ingestRows(dailyRows(0, 40));
    expect(urlsIn(monitor)).toEqual(dailyRows(29, 40).map(({ url }) => url));
    expect(monitor.subjects("document.added")).toEqual(urlsIn(monitor));
    expect(monitor.tables.index.documentFrequency("day5")).toBe(0);
    expect(monitor.tables.index.documentFrequency("day35")).toBe(1);
    expect(await monitor.search("battery", { limit: 50 })).toHaveLength(11);
    expect(monitor.status().totals.removed.documents).toBe(29);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("leaves no row of a document in any table but its address and its day", async () => {
    const monitor = await testMonitor(TOPIC);
    const edits = dailyRows(0, 10).map(({ url }, day) => ({ ...row(`edit${day}`, 80), url }));
    await monitor.ingestRows([...dailyRows(0, 80), ...edits, row("copy", 80, prose("day70"))]);
    expect(sweep(monitor, { maxAge: DAY }, Date.now())).toEqual([]);
    const { database, index } = monitor.tables;
    while (database.write((tx) => index.purge(tx, 0)));

    const left = Object.entries(rowCounts(monitor)).filter(([, rows]) => rows > 0);
    const bounded =
      /^(meta|counters|positions|activity|relevance.(progress|editions)|terms.totals|postings.(changes.*|live|progress)|ontology.*)$/;
    expect(left.filter(([name]) => !bounded.test(name))).toEqual([
      ["addresses", 81],
      ["removed-days", 81],
    ]);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("keeps a replaced version for the full time after it was replaced", async () => {
    const monitor = await keeping({ maxAge: "10d" });
    const versions = () => Array.from(monitor.tables.journal.all()).filter(({ url }) => url === urlOf("page")).length;
    await monitor.ingestRows([row("page", 0), ...dailyRows(0, 8), row("page", 8, prose("b")), ...dailyRows(8, 16)]);
    expect(versions()).toBe(2);
    await monitor.ingestRows([row("page", 16, prose("c")), ...dailyRows(16, 22)]);
    expect(versions()).toBe(2);
    expect(monitor.tables.journal.has(1)).toBe(false);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("spares watched pages, examples, what a stage has yet to see, and what a subscription is owed", async () => {
    const topics = { batteries: { ...TOPIC.topics.batteries, pages: [urlOf("day1")], examples: [urlOf("day2")] } };
    const monitor = await testMonitor({ topics, subscriptions: { team: { webhook: "http://127.0.0.1:9/" } } });
    await monitor.ingestRows(dailyRows(0, 6));
    const cursors = new Cursors(monitor.tables.database);
    monitor.tables.database.write((tx) => cursors.change(tx, "team", () => ({ position: 2 })));
    sweep(monitor, { maxAge: DAY }, Date.now(), 4);
    expect(urlsIn(monitor)).toEqual(["day1", "day2", "day4", "day5"].map(urlOf));
    expect(monitor.logged()[0].id).toBe("3");
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("is neither hurried nor stopped by a stray date", async () => {
    const monitor = await keeping({ maxAge: "10d" });
    await monitor.ingestRows([...dailyRows(0, 5), row("typo", 300), row("archive", -900), ...dailyRows(5, 8)]);
    expect(urlsIn(monitor)).toHaveLength(10);
    await monitor.ingestRows(dailyRows(8, 30));
    expect(urlsIn(monitor)).toEqual(dailyRows(19, 30).map(({ url }) => url));
    expect(monitor.subjects("document.added")).toEqual(urlsIn(monitor));
  });

  test("leaves a sound store after any mix of new texts, edits, copies and comebacks", async () => {
    const step = fc.record({ page: fc.nat(11), text: fc.nat(7) });
    const property = fc.asyncProperty(fc.array(step, { minLength: 70, maxLength: 100 }), async (steps) => {
      const monitor = await keeping({ maxAge: "6d" });
      await monitor.ingestRows(steps.map(({ page, text }, day) => row(`p${page}`, day, prose(`t${text}`))));
      expect(problemsIn(monitor)).toEqual([]);
      expect(monitor.status().totals.failed).toEqual({});
      await monitor.close();
    });
    await fc.assert(property, { numRuns: 6, seed: 4, endOnFailure: true });
  });
});

describe("retention by size", () => {
  const bulky = (from, to) => weighty(dailyRows(from, to), 27_000);

  test("holds the data under the limit, and the file stops growing", async () => {
    const monitor = await keeping({ maxSize: "6mb" });
    await monitor.ingestRows(bulky(0, 300));
    const half = monitor.status();
    await monitor.ingestRows(bulky(300, 600));
    const { usedBytes, sizeInBytes, documents } = monitor.status();
    expect(usedBytes).toBeLessThanOrEqual(6 * 2 ** 20);
    expect(usedBytes).toBeGreaterThan(5 * 2 ** 20);
    expect(sizeInBytes).toBeLessThan(1.25 * half.sizeInBytes);
    expect(urlsIn(monitor)).toEqual(dailyRows(600 - documents, 600).map(({ url }) => url));
    expect(monitor.tables.events.tail).toBeGreaterThan(400);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("keeps the newest documents under a limit that cannot be met, and says so once", async () => {
    const monitor = await testMonitor(TOPIC);
    await monitor.ingestRows(dailyRows(0, 110));
    expect(sweep(monitor, { maxSize: 1 }, Date.now())).toEqual([expect.stringContaining("over retention.maxSize")]);
    expect(urlsIn(monitor)).toHaveLength(100);
  });
});

describe("what retention has removed", () => {
  test("is not fetched or announced again while a feed still lists it, also after a restart", async () => {
    const outlet = await serveOutlet();
    const config = { ...topicOn(outlet.feed), retention: { maxAge: "1s" } };
    const announced = [];
    const start = async (data) => {
      const monitor = await watching(config, data);
      monitor.events$.subscribe(({ type, subject }) => announced.push(`${type} ${subject}`));
      return monitor;
    };
    const first = await start();
    await settled(first);
    const old = outlet.publish("old");
    await expect.poll(() => first.status().totals.removed.documents).toBe(1);
    await caughtUp(first, outlet);
    await first.close();

    const second = await start(first.data);
    const fresh = outlet.publish("fresh");
    await caughtUp(second, outlet);
    expect(announced.filter((line) => /^(document|topic)/.test(line))).toEqual(
      [old, fresh].flatMap((url) => [`document.added ${url}`, `topic.matched ${url}`]),
    );
    expect(outlet.hits("/old")).toHaveLength(1);
    expect(problemsIn(second)).toEqual([]);
  });

  test("is stored without an event when the user brings it back", async () => {
    const monitor = await keeping({ maxAge: "5d" });
    await monitor.ingestRows(dailyRows(0, 10));
    expect(urlsIn(monitor)).not.toContain(urlOf("day0"));
    const { head } = monitor.tables.events;
    await monitor.ingestRows([row("day0", 10)]);
    expect(urlsIn(monitor)).toContain(urlOf("day0"));
    expect(monitor.tables.events.read(head, 100).filter(({ subject }) => subject === urlOf("day0"))).toEqual([]);
    expect(problemsIn(monitor)).toEqual([]);
  });
});
