import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { lastValueFrom } from "rxjs";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { diskStatus } from "../../../src/store/disk.js";
import { serve } from "../../support/loopback.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { serveOutlet, topicOn } from "../../support/news.js";
import { caughtUp } from "../../support/waiting.js";
import { dailyRows, problemsIn, weighty } from "./support.js";

const MB = 2 ** 20;

// Mounting a small disk needs root, so its figures alone are made up. `full-disk.test.ts` has real refusals.
const disk = { free: 0, total: 0 };
beforeEach(() => {
  Object.assign(disk, { free: 50_000 * MB, total: 100_000 * MB });
  const statfs = vi
    .spyOn(fs, "statfsSync")
    .mockImplementation(() => ({ bsize: 1, bavail: disk.free, blocks: disk.total }));
  syncBuiltinESMExports();
  return () => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  };
});

const diskEvents = (monitor) => monitor.logged().filter(({ type }) => type.startsWith("disk."));
const told = (monitor) => expect.poll(() => diskEvents(monitor).map(({ type }) => type));

async function receiver() {
  const types = [];
  const { url } = await serve((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => response.end(void types.push(JSON.parse(Buffer.concat(chunks)).type)));
  });
  return { types, subscriptions: { hook: { webhook: url, types: ["disk.low", "disk.full", "disk.recovered"] } } };
}

describe("a disk that fills up", () => {
  test("is warned of, pauses the watch, and resumes it with nothing lost", async () => {
    const [outlet, { types, subscriptions }] = [await serveOutlet(), await receiver()];
    const monitor = await watching({ ...topicOn(outlet.feed), subscriptions });
    const { database } = monitor.tables;
    await caughtUp(monitor, outlet);
    expect(diskStatus(database)).toMatchObject({ state: "ok", message: undefined });

    disk.free = 500 * MB;
    await expect.poll(() => types).toEqual(["disk.low"]);
    disk.free = 10 * MB;
    await expect.poll(() => types).toEqual(["disk.low", "disk.full"]);
    expect(diskStatus(database)).toMatchObject({ state: "full", message: expect.stringContaining("128.0 MB") });
    await expect(lastValueFrom(monitor.crossref(outlet.feed))).rejects.toMatchObject({ code: "disk-full" });

    const url = outlet.publish("meanwhile");
    disk.free = 50_000 * MB;
    await expect.poll(() => monitor.subjects("topic.matched")).toEqual([url]);
    await expect.poll(() => types).toEqual(["disk.low", "disk.full", "disk.recovered"]);
    const [, full, recovered] = diskEvents(monitor);
    expect(recovered.data.pausedSince).toBe(full.time);
    expect(problemsIn(monitor)).toEqual([]);
  });

  test("at the start fetches nothing, is told of once across a restart, and stays paused near the limit", async () => {
    const [outlet, { types, subscriptions }] = [await serveOutlet(["first"]), await receiver()];
    const config = { ...topicOn(outlet.feed), subscriptions };
    disk.free = 10 * MB;
    const first = await watching(config);
    await expect.poll(() => first.status().subscriptions[0].delivered).toBe(1);
    await first.close();

    disk.free = 100 * MB;
    const second = await watching(config, first.data);
    expect(diskStatus(second.tables.database).state).toBe("full");
    expect(outlet.requests).toEqual([]);
    disk.free = 200 * MB;
    await expect.poll(() => types).toEqual(["disk.full", "disk.recovered"]);
    expect(diskStatus(second.tables.database).state).toBe("low");
  });

  test("ends its pause through a retention that is set meanwhile", async () => {
    const monitor = await testMonitor();
    await monitor.ingestRows(weighty(dailyRows(0, 60), 55_000));
    Object.assign(disk, { free: 0, total: 10 * MB });
    const done = monitor.watch();
    await told(monitor).toEqual(["disk.full"]);
    const recovered = [];
    monitor.events$.subscribe(({ type }) => recovered.push(type));
    await monitor.reload({ ...monitor.settings, retention: { maxAge: 60_000 } });
    await expect.poll(() => recovered).toContain("disk.recovered");
    await monitor.close().then(() => done);
  });
});
