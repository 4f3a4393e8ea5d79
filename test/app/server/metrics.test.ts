import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { metricsRoutes } from "../../../src/app/server/metrics.js";
import { receiver } from "../../delivery/support.js";
import { watching } from "../../support/monitor.js";
import { serveOutlet, topicOn } from "../../support/news.js";
import { settled } from "../../support/waiting.js";

async function scrape(monitor) {
  const text = await (await metricsRoutes(monitor).request("/metrics")).text();
  const samples = Array.from(text.matchAll(/^crosscurrent_(\S+) (\S+)$/gm), ([, name, value]) => [name, Number(value)]);
  return { text, samples: Object.fromEntries(samples) };
}

test("the metrics show the intake, the store and a receiver that is down, and the manual names each", async () => {
  const [outlet, hook] = [await serveOutlet(["one", "two"]), await receiver(() => 503)];
  const subscriptions = { team: { webhook: hook.url, types: ["document.added"] } };
  const monitor = await watching({ ...topicOn(outlet.feed), subscriptions });
  await settled(monitor);
  await expect.poll(() => monitor.status().subscriptions[0].state).toBe("failing");

  const { text, samples } = await scrape(monitor);
  expect(samples).toMatchObject({
    documents: 2,
    'documents_total{outcome="added"}': 2,
    'stage_lag{stage="topics"}': 0,
    'subscription_lag{subscription="team"}': 2,
    'subscription_failing{subscription="team"}': 1,
  });
  expect(samples.store_used_bytes).toBeLessThan(samples.store_bytes);
  expect(samples.disk_free_bytes).toBeGreaterThan(0);
  expect(samples.last_poll_timestamp_seconds).toBeCloseTo(Date.now() / 1000, -3);
  expect(text).toContain("# TYPE crosscurrent_events_total counter");
  const manual = readFileSync(new URL("../../../docs/operations.md", import.meta.url), "utf8");
  for (const [, name] of text.matchAll(/^# HELP crosscurrent_(\w+)/gm)) expect(manual).toContain(`\`${name}\``);
});
