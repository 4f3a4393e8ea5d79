import { lastValueFrom, throwError } from "rxjs";
import { expect, it, onTestFinished, vi } from "vitest";
import { listen } from "../../../src/app/server/listen.js";
import { silentLogger } from "../../../src/core/logger.js";
import { serve } from "../../support/loopback.js";
import { testMonitor, watching } from "../../support/monitor.js";
import { article, serveSite } from "../../support/site.js";
import { fetchSignedIn, TOKEN } from "../../support/token.js";
import { served } from "./support.js";

async function lastUpdate(server, url) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ url }) };
  const lines = await (await fetchSignedIn(`${server}/api/crossref`, request)).text();
  return JSON.parse(lines.trim().split("\n").at(-1));
}

it("does not call a cross-reference done that a reload stopped before it had read its item", async () => {
  const asked = vi.fn();
  const silent = await serve(asked);
  const { monitor, url } = await served();
  void monitor.watch();
  const update = lastUpdate(url, `${silent.url}/item`);
  await expect.poll(() => asked.mock.calls.length).toBe(1);
  await monitor.reload({ ...monitor.settings });
  expect(await update).toMatchObject({ state: "failed", code: "watch-stopped" });
});

it("ranks for a cross-reference whose item was stored while it waited for the host", async () => {
  const site = await serveSite({
    "/item": article("Ferry aground", "The ferry Morwenna ran aground off Skarra Point."),
  });
  const monitor = await watching({ fetch: { delay: "1500ms" } });
  const both = [1, 2].map(() => lastValueFrom(monitor.crossref(`${site.url}/item`)));
  expect(await Promise.all(both)).toMatchObject([{ results: [] }, { results: [] }]);
});

it("logs the failure of a cross-reference that it does not show", async () => {
  const [monitor, site, error] = [await testMonitor({ server: { port: 0 } }), await serveSite(), vi.fn()];
  vi.spyOn(monitor, "crossref").mockReturnValue(throwError(() => new Error("a fault of ours")));
  const server = await listen(monitor, {
    env: { CROSSCURRENT_TOKEN: TOKEN },
    logger: { ...silentLogger, error },
  });
  onTestFinished(() => server.close());
  expect(await lastUpdate(server.url, site.url)).toMatchObject({ state: "failed", code: "internal" });
  expect(error).toHaveBeenCalledWith(expect.anything(), expect.stringContaining("a fault of ours"));
});

it("serves a dozen event streams without warning of a leak", async () => {
  const { url } = await served();
  const warn = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warn.mockRestore());
  const streams = await Promise.all(Array.from({ length: 12 }, () => fetchSignedIn(`${url}/api/events`)));
  await Promise.all(streams.map(({ body }) => body.cancel()));
  expect(warn).not.toHaveBeenCalled();
});

it("ends an open event stream properly when it closes", async () => {
  const server = await listen(await testMonitor({ server: { port: 0 } }), { env: { CROSSCURRENT_TOKEN: TOKEN } });
  const stream = await fetchSignedIn(`${server.url}/api/events`);
  const [text] = await Promise.all([stream.text(), server.close()]);
  expect(text).toContain("retry:");
});
