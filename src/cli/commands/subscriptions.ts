import type { Command } from "commander";
import { CrosscurrentError, UsageError } from "../../common/errors.js";
import { plural } from "../../common/text.js";
import { replaySubscription } from "../../events/delivery/replay.js";
import { sendTest } from "../../events/delivery/send-test.js";
import { EventLog } from "../../events/event-log.js";
import { parseEventId } from "../../events/follow-events.js";
import { onlyAFeed, requireDelivery } from "../../events/only-a-feed.js";
import { type SubscriptionStatus, subscriptionStatus } from "../../events/subscription-status.js";
import type { SubscriptionSettings } from "../../settings/subscriptions.js";
import { Database } from "../../store/database.js";
import { localTime } from "../describe.js";
import { type Invocation, invocationOf, reading } from "../invocation.js";
import { table } from "../output.js";

export function addSubscriptions(program: Command): void {
  const parent = program.command("subscriptions").description("show how delivery is going, send a test, or replay");
  parent
    .command("list", { isDefault: true })
    .description("show each one's lag, last error and set-aside events")
    .action(list);
  parent.command("test <name>").description("send a test message now").action(test);
  parent
    .command("replay <name>")
    .description("go on behind an event: an earlier one to send again, a later one to skip")
    .requiredOption("--after <id>", "the last event not to send; 0 for the whole log")
    .action(replay);
}

async function list(_: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { settings, output } = invocation;
  const statuses = await reading(invocation, ({ database, events }) =>
    subscriptionStatus(database, events, settings.subscriptions),
  );
  if (statuses.length === 0) output.note("The config has no subscriptions.");
  for (const status of statuses) await output.result(status, describeSubscription);
}

async function test(name: string, _: unknown, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  // Loaded only now, so that the other commands start without an HTTP client.
  const { openChannel } = await import("../../events/channels/open-channel.js");
  const channel = openChannel(name, subscriptionNamed(name, invocation), process.env, Date.now);
  if (!channel) throw onlyAFeed(name);
  const warning = await sendTest(name, channel, Date.now);
  await invocation.output.result(
    { name, delivered: true, warning },
    () => `The test for ${name} was accepted${warning ? `, but ${warning}` : ""}.`,
  );
}

async function replay(name: string, options: { after: string }, command: Command): Promise<void> {
  const invocation = invocationOf(command);
  const { data, output } = invocation;
  const settings = subscriptionNamed(name, invocation);
  requireDelivery(name, settings);
  const after = parseEventId(options.after);
  // Opening for writing would make a store in a mistyped folder.
  const head = await reading(invocation, ({ events }) => events.head);
  if (head === 0) throw new CrosscurrentError("no-events", `there are no events in ${data} to replay`);

  const database = new Database(data, "write");
  try {
    const log = new EventLog(database);
    replaySubscription(database, log, name, after);
    if (after < log.tail) output.note(`Retention has removed the events up to #${log.tail}.`);
    for (const status of subscriptionStatus(database, log, { [name]: settings })) {
      await output.result(status, () => `${name} goes on behind #${after} while watch runs: ${describeLag(status)}.`);
    }
  } finally {
    await database.close();
  }
}

function subscriptionNamed(name: string, { settings: { subscriptions } }: Invocation): SubscriptionSettings {
  const settings = new Map(Object.entries(subscriptions)).get(name);
  if (settings) return settings;
  const known = Object.keys(subscriptions).join(", ") || "none";
  throw new UsageError("unknown-subscription", `there is no subscription "${name}": the config has ${known}`);
}

function describeSubscription(status: SubscriptionStatus): string {
  const { name, channel, state, cursor, delivered, lastDeliveredAt, lastError, nextDigestAt, setAsideCount } = status;
  const heading = `${name} (${channel}): ${state}`;
  const feed = ["Feed", `/feeds/subscriptions/${encodeURIComponent(name)}`];
  if (channel === "atom") return `${heading}\n${table([feed], "  ")}`;
  const facts = [
    ["Lag", `${describeLag(status)}, behind #${cursor}`],
    ["Delivered", lastDeliveredAt ? `${plural(delivered, "message")}, the last at ${localTime(lastDeliveredAt)}` : ""],
    ["Last error", lastError ? `${lastError.message}, at ${localTime(lastError.time)}` : ""],
    ["Next digest", nextDigestAt ? localTime(nextDigestAt) : ""],
    feed,
    ["Set aside", setAsideCount > 0 ? plural(setAsideCount, "message") : ""],
  ].filter(([, value]) => value);
  const refusals = status.setAside.map(({ id, after, title, error, final }) => [
    `#${id}`,
    error,
    final ? `given up (replay --after ${after})` : "will be tried again",
    title,
  ]);
  return [heading, table(facts, "  "), table(refusals, "    ")].filter(Boolean).join("\n");
}

function describeLag({ lag, lagIsPartial }: SubscriptionStatus): string {
  return `${lag.toLocaleString("en")}${lagIsPartial ? "+" : ""} waiting`;
}
