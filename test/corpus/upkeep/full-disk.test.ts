import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { rowsFile, testMonitor } from "../../support/monitor.js";
import { onTopic, QUERY, serveOutlet } from "../../support/news.js";
import { scratchFolder } from "../../support/scratch.js";
import { fetchSignedIn, TOKEN } from "../../support/token.js";
import { polledAgain } from "../../support/waiting.js";
import { ballast, dailyRows, problemsIn, weighty } from "./support.js";

const COMMAND = fileURLToPath(new URL("../../../dist/src/app/cli/main.js", import.meta.url));
const EXPLAINED = /error: cannot write to .*: the (disk is full|file has reached).* committed is safe/;

const QUICKLY = ["--port=0", "--delay=0", "--interval=200ms"];
const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

/** Starts the command under the kernel's limit on file size, which refuses a write as a full disk does. */
function startWithin(bytes, args, redirection = "") {
  const script = `ulimit -S -f ${Math.floor(bytes / 512)} && exec "$@" ${redirection}`;
  const options = { cwd: scratchFolder(), env: { CROSSCURRENT_TOKEN: TOKEN } };
  const child = spawn("/bin/sh", ["-c", script, "sh", process.execPath, COMMAND, ...args], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (printed[stream] += text));
  const events = () =>
    printed.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return {
    child,
    printed,
    done: once(child, "close").then(([code, signal]) => ({ code: signal ?? code, ...printed })),
    events: (prefix) => events().filter(({ type }) => type.startsWith(prefix)),
    allow: (limit) => execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${limit}:`]),
  };
}

const runWithin = (bytes, args) => startWithin(bytes, args).done;

describe("a full disk", () => {
  test("stops ingest with a clear error, and the same command completes once there is room", async () => {
    const data = scratchFolder();
    const rows = weighty(dailyRows(0, 130), 22_000);
    const file = rowsFile(rows);
    for (const bytes of [40_000, 2_500_000]) {
      const { code, stderr } = await runWithin(bytes, ["ingest", file, "--data", data]);
      expect([code, stderr]).toEqual([1, expect.stringMatching(EXPLAINED)]);
    }
    const monitor = await testMonitor({}, data);
    expect(monitor.status().documents).toBeGreaterThan(0);
    expect(problemsIn(monitor)).toEqual([]);
    await monitor.ingest([file]);
    expect(monitor.subjects("document.added")).toEqual(rows.map(({ url }) => url));
    expect(problemsIn(monitor)).toEqual([]);
  });

  test.skipIf(!hasPrlimit)("keeps watch waiting at its start, pauses it later, and costs no article", async () => {
    const outlet = await serveOutlet();
    const data = scratchFolder();
    const watch = startWithin(40_000, ["watch", QUERY, outlet.feed, ...QUICKLY, "--json", "--data", data]);
    await expect.poll(() => watch.printed.stderr).toMatch(/size limit.*starts by itself/);

    watch.allow(5_000_000);
    await expect.poll(() => outlet.hits("/feed.xml").length).toBeGreaterThan(0);
    const names = Array.from({ length: 100 }, (_, index) => `report${index}`);
    const urls = names.map((name) =>
      outlet.publish(name, onTopic(name).replace("</p>", `${ballast(name, 50_000)}</p>`)),
    );
    await expect.poll(() => watch.events("disk.full")).toHaveLength(1);
    const [, api] = /API: (http:[\d/.:]+)/.exec(watch.printed.stderr);
    expect((await fetchSignedIn(`${api}/api/status`)).status).toBe(200);

    watch.allow("unlimited");
    await expect.poll(() => watch.events("document.added").length).toBe(urls.length);
    await expect.poll(() => watch.events("disk.").map(({ type }) => type)).toEqual(["disk.full", "disk.recovered"]);
    watch.child.kill();
    expect((await watch.done).code).toBe(0);
    const monitor = await testMonitor({}, data);
    expect(monitor.subjects("document.added").sort()).toEqual(urls.sort());
    expect(problemsIn(monitor)).toEqual([]);
  });

  test.skipIf(!existsSync("/dev/full"))("under its output does not end watch", async () => {
    const outlet = await serveOutlet(["first"]);
    const watch = startWithin(2 ** 30, ["watch", QUERY, outlet.feed, ...QUICKLY, "--json"], "> /dev/full");
    await expect.poll(() => outlet.hits("/first")).not.toEqual([]);
    await polledAgain(outlet);
    await polledAgain(outlet);
    watch.child.kill();
    expect((await watch.done).code).toBe(0);
  });

  test("fails a backup or a compaction without leaving half a copy", async () => {
    const monitor = await testMonitor();
    await monitor.ingestRows(dailyRows(0, 10));
    await monitor.close();
    const target = scratchFolder();
    const { size } = statSync(join(monitor.data, "store.mdb"));
    for (const args of [["backup", target], ["compact"]]) {
      const { code, stderr } = await runWithin(size / 8, [...args, "--data", monitor.data]);
      expect([code, stderr]).toEqual([1, expect.stringContaining("error: cannot write")]);
    }
    expect(readdirSync(target)).toEqual([]);
    expect(problemsIn(await testMonitor({}, monitor.data))).toEqual([]);
  });
});
