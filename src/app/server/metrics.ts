import { Hono } from "hono";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { VERSION } from "../../core/version.js";
import type { SubscriptionStatus } from "../../delivery/subscription-status.js";
import type { Monitor } from "../library/monitor.js";
import { censusOf, type SourceCensus } from "../queries/source-census.js";
import { type Status, statusButSources } from "../queries/status.js";

/** One number, or a label's name and a number for each of its values. */
type Samples = number | [label: string, values: Record<string, number>];
type Metric = [name: string, help: string, samples: Samples];

/** `GET /metrics` for Prometheus. The totals live in the store, so they go on across restarts. */
export function metricsRoutes(monitor: Monitor): Hono {
  const process = new Registry();
  collectDefaultMetrics({ register: process });
  return new Hono().get("/metrics", async (context) => {
    const registry = Registry.merge([process]);
    const census = await censusOf(monitor.views);
    for (const metric of metricsOf(statusButSources(monitor.views, monitor.settings), census))
      register(metric, registry);
    return context.text(await registry.metrics(), 200, { "content-type": registry.contentType });
  });
}

function metricsOf(
  status: Omit<Status, "sources">,
  { sources, byState, lostPages, lastSuccess }: SourceCensus,
): Metric[] {
  const { subscriptions, totals } = status;
  const each = (read: (subscription: SubscriptionStatus) => number): Samples => [
    "subscription",
    Object.fromEntries(subscriptions.map((subscription) => [subscription.name, read(subscription)])),
  ];
  return [
    ["build_info", "Always 1, with the release as a label.", ["version", { [VERSION]: 1 }]],
    ["documents", "Stored documents.", status.documents],
    ["frontier_size", "Pages that wait for a visit.", status.frontier],
    ["stage_lag", "Revisions that a stage has yet to see.", ["stage", status.stageLag]],
    ["set_aside", "Work that waits for a replay after an error.", status.setAside],
    ["store_bytes", "The size of the store's file.", status.sizeInBytes],
    ["store_used_bytes", "The part of the store's file that holds data.", status.usedBytes],
    ["disk_free_bytes", "Free space on the store's disk.", status.diskFreeBytes ?? 0],
    ["disk_room_bytes", "How much more the store can take.", status.disk?.roomBytes ?? 0],
    ["disk_full", "1 while watch is paused for want of room.", Number(status.disk?.state === "full")],
    ["sources", "Sources that are polled.", sources.length],
    ["sources_failing", "Sources that are failing.", byState.failing ?? 0],
    ["sources_degraded", "Sources whose pages cannot be read.", byState.degraded ?? 0],
    ["pages_lost", "Listed pages that could not be read in the end.", lostPages],
    ["offline", "1 while the network cannot be reached.", Number(status.offlineSince !== undefined)],
    ["last_poll_timestamp_seconds", "When a poll last succeeded, or 0.", lastSuccess / 1000],
    ["events_total", "Events that have been logged.", status.events],
    ["documents_total", "Documents read, by outcome.", ["outcome", totals.documents]],
    ["polls_total", "Polls of sources, by outcome.", ["outcome", totals.polls]],
    ["matches_total", "Documents that matched, by topic.", ["topic", status.matches]],
    ["links_dropped_total", "Links that were not queued, by reason.", ["reason", totals.links]],
    ["skipped_total", "Pages and rows that were skipped, by reason.", ["reason", totals.skipped]],
    ["failed_total", "Attempts that failed, by reason.", ["reason", totals.failed]],
    ["removed_total", "What retention has removed, by kind.", ["kind", totals.removed]],
    ["subscription_lag", "Events that wait for delivery.", each(({ lag }) => lag)],
    [
      "subscription_failing",
      "1 while the last attempt has failed.",
      each(({ state }) => Number(["failing", "paused"].includes(state))),
    ],
    ["subscription_set_aside", "Messages that the receiver refused.", each(({ setAsideCount }) => setAsideCount)],
    ["subscription_delivered_total", "Deliveries that succeeded.", each(({ delivered }) => delivered)],
  ];
}

/** By Prometheus's convention, the names of counters end in `_total`. */
function register([name, help, samples]: Metric, registry: Registry): void {
  const labelNames = typeof samples === "number" ? [] : [samples[0]];
  const options = { name: `crosscurrent_${name}`, help, labelNames, registers: [registry] };
  const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
  if (typeof samples === "number") metric.inc(samples);
  else for (const [value, amount] of Object.entries(samples[1])) metric.labels(value).inc(amount);
}
