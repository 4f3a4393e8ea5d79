import { chmodSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, startCli } from "../../support/cli.js";
import { testMonitor } from "../../support/monitor.js";
import { scratchFolder } from "../../support/scratch.js";
import { dailyRows, problemsIn, TOPIC, weighty } from "./support.js";

describe("backup", () => {
  test("taken while documents arrive is a sound store that goes on from its moment", async () => {
    const monitor = await testMonitor(TOPIC);
    await monitor.ingestRows(dailyRows(0, 10));
    const target = join(scratchFolder(), "nightly", "monday");
    const backup = startCli(["backup", target, "--data", monitor.data, "--json"]);
    for (let day = 10; backup.child.exitCode === null; day++) await monitor.ingestRows(dailyRows(day, day + 1));
    expect((await backup.done).lines()).toEqual([{ backup: target, bytes: statSync(join(target, "store.mdb")).size }]);

    const restored = await testMonitor(TOPIC, target);
    const events = restored.logged();
    expect(events.length).toBeGreaterThanOrEqual(10);
    expect(events).toEqual(monitor.logged().slice(0, events.length));
    expect(await restored.ingestRows([...dailyRows(0, 1), ...dailyRows(-1, 0)])).toMatchObject({
      added: 1,
      unchanged: 1,
    });
    const [news] = restored.logged().slice(events.length);
    expect(news.source).not.toBe(events[0].source);
    expect(problemsIn(restored)).toEqual([]);
  });

  test("overwrites no store, and says why it cannot write", async () => {
    const { data } = await testMonitor();
    const file = join(scratchFolder(), "file");
    writeFileSync(file, "");
    const [onto, under] = await Promise.all([data, file].map((target) => runCli(["backup", target, "--data", data])));
    expect([onto.code, onto.stderr]).toEqual([2, expect.stringContaining("holds a store already")]);
    expect([under.code, under.stderr]).toEqual([1, expect.stringContaining(`error: cannot write ${file}`)]);
  });
});

describe("compact", () => {
  test("gives back the space that retention has freed, and keeps the rest", async () => {
    const full = await testMonitor(TOPIC);
    await full.ingestRows(weighty(dailyRows(0, 60), 55_000));
    await full.close();
    const pruned = await testMonitor({ ...TOPIC, retention: { maxAge: "5d" } }, full.data);
    await pruned.ingest([]);
    const [documents, events] = [pruned.documents(), pruned.logged()];
    await pruned.close();
    const path = join(full.data, "store.mdb");
    chmodSync(path, 0o600);

    const [{ bytesBefore, bytesAfter }] = (await runCli(["compact", "--data", full.data, "--json"])).lines();
    expect(bytesAfter).toBeLessThan(bytesBefore / 2);
    expect(statSync(path)).toMatchObject({ size: bytesAfter, mode: 0o100600 });
    const reopened = await testMonitor(TOPIC, full.data);
    expect([reopened.documents(), reopened.logged()]).toEqual([documents, events]);
    expect(problemsIn(reopened)).toEqual([]);
  });

  test("refuses a store that is being written or read", async () => {
    const monitor = await testMonitor(TOPIC);
    await monitor.ingestRows(dailyRows(0, 1));
    const compact = async () => (await runCli(["compact", "--data", monitor.data])).stderr;
    const reader = startCli(["events", "--follow", "--json", "--data", monitor.data]);
    expect(await compact()).toContain(`in use by process ${process.pid}`);
    await monitor.close();
    await expect.poll(reader.lines).not.toEqual([]);
    expect(await compact()).toContain(`process ${reader.child.pid} is reading`);
    expect(readdirSync(monitor.data)).not.toContain("store.mdb.partial");
  });
});
