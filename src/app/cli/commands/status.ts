import { existsSync } from "node:fs";
import type { Command } from "commander";
import { describeSize } from "../../../core/describe-size.js";
import { plural } from "../../../core/text.js";
import { ConfigError } from "../../config/fault.js";
import { loadSettings } from "../../config/load-settings.js";
import { entryOf, type SetAsideEntry } from "../../queries/set-aside.js";
import { type Status, statusOf } from "../../queries/status.js";
import { describeCounts, localTime } from "../describe.js";
import { invocationOf, reading } from "../invocation.js";
import { table } from "../output.js";
import { describeSource } from "../source-output.js";
import { subscriptionRow } from "../subscription-output.js";
import { describeSetAside } from "./set-aside.js";

/** Past this many, only the sources in trouble are listed. */
const SOURCES_SHOWN = 30;
const SET_ASIDE_SHOWN = 5;
const SET_ASIDE = 'after an error, so alerts may be missing: see "crosscurrent set-aside"';
const FAULTY_CONFIG =
  "has a fault. A running watch keeps its last good one, whose subscriptions only the dashboard can show";

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show the health of the store, its sources and its subscriptions")
    .action(showStatus);
}

/** A running monitor outlasts a fault in its config, so the store's health is shown before the fault is. */
async function showStatus(_: unknown, command: Command): Promise<void> {
  let fault: ConfigError | undefined;
  const invocation = invocationOf(command, (path) => {
    try {
      return loadSettings(path);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      fault = error;
      return loadSettings();
    }
  });
  if (fault && !existsSync(invocation.data)) throw fault;
  const status = await reading(invocation, (views) => ({
    ...statusOf(views, invocation.settings),
    oldestSetAside: views.corpus.setAside.list().slice(0, SET_ASIDE_SHOWN).map(entryOf),
  }));
  await invocation.output.result({ ...status, configProblem: fault?.message }, describeStatus);
  if (fault) throw fault;
}

function describeStatus(status: Status & { configProblem?: string; oldestSetAside: SetAsideEntry[] }): string {
  const { totals, sources, subscriptions } = status;
  const overview = [
    ["Config", status.configProblem ? FAULTY_CONFIG : ""],
    ["Disk", status.disk?.message ?? ""],
    ["Network", status.offlineSince ? `offline since ${localTime(status.offlineSince)}` : ""],
    ["Set aside", status.setAside > 0 ? `${plural(status.setAside, "item")} ${SET_ASIDE}` : ""],
    ["Store", `${status.data} (${describeSpace(status)})`],
    ["Clock", status.clock ? localTime(status.clock) : ""],
    ["Documents", status.documents.toLocaleString("en")],
    ["Events", status.events.toLocaleString("en")],
    ["Frontier", status.frontier.toLocaleString("en")],
    [
      "Matches",
      Object.entries(status.matches)
        .map(([topic, count]) => `${topic}: ${count}`)
        .join(", "),
    ],
    [
      "Backlog",
      status.backlog > 0
        ? `${plural(status.backlog, "story", "stories")} not announced: see "crosscurrent backlog"`
        : "",
    ],
    [
      "Muted",
      status.muted > 0
        ? `${plural(status.muted, "story", "stories")} kept out of the inbox: see "crosscurrent following"`
        : "",
    ],
    ["Polls", describeCounts(totals.polls)],
    ["Links dropped", describeCounts(totals.links)],
    ["Skipped", describeCounts(totals.skipped)],
    ["Failed", describeCounts(totals.failed)],
    ["Removed", describeCounts(totals.removed)],
  ];
  const shown = sources.filter(({ trouble }, place) => trouble || place < SOURCES_SHOWN).map(describeSource);
  if (shown.length < sources.length)
    shown.push(`  and ${sources.length - shown.length} more: "crosscurrent sources" lists all`);
  if (sources.some(({ trouble }) => trouble))
    shown.push('  "crosscurrent sources unread" lists the pages, and "crosscurrent sources retry" tries again now.');
  const deliveries = subscriptions.map(subscriptionRow);
  return [
    table(overview.filter(([, value]) => value !== "")),
    ...(status.setAside > 0 ? ["\nSet aside", ...status.oldestSetAside.map(describeSetAside)] : []),
    ...(sources.length > 0 ? [`\nSources (${sources.length})`, ...shown] : []),
    ...(subscriptions.length > 0 ? ["\nSubscriptions", table(deliveries, "  ")] : []),
  ].join("\n");
}

function describeSpace({ sizeInBytes, usedBytes, diskFreeBytes }: Status): string {
  if (diskFreeBytes === undefined) return "empty";
  return `${describeSize(sizeInBytes)}, ${describeSize(usedBytes)} in use; ${describeSize(diskFreeBytes)} free on the disk`;
}
