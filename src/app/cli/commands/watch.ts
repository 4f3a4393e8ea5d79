import { type Command, Option } from "commander";
import { UsageError } from "../../../core/errors.js";
import { requireAddress, sourceAddress } from "../../../core/settings/address.js";
import { duration } from "../../../core/settings/units.js";
import { withAdHocTopic } from "../../config/ad-hoc-topic.js";
import { serverSettings } from "../../config/server.js";
import type { Settings } from "../../config/settings.js";
import { DEFAULT_CONFIG, type GlobalOptions } from "../global-options.js";
import { type Invocation, invocationOf, writing } from "../invocation.js";
import { offerSignIn } from "../offer-sign-in.js";
import { applyFetchOptions, type FetchOptions, parsedAs, strategyOption, withFetchOptions } from "../options.js";
import { applyPaper, type PaperOptions, paperOption } from "../paper-option.js";
import { reportWatch } from "../report-watch.js";

interface WatchOptions extends FetchOptions, PaperOptions {
  host?: string;
  port?: number;
  interval?: number;
  demo?: boolean;
  orDemo?: boolean;
}

export function addWatch(program: Command): void {
  const interval = duration.refine((time) => time >= 100, "expected at least 100ms");
  withFetchOptions(program.command("watch"))
    .description("watch the config's topics, or the one given here, until stopped")
    .argument("[query]", "what to look for, in quotes")
    .argument("[url...]", "sites, feeds, sitemaps or OPML lists")
    .option(
      "--host <address>",
      "where the dashboard and API listen (default: 127.0.0.1)",
      parsedAs(serverSettings.shape.host),
    )
    .option("--port <n>", "their port", parsedAs(serverSettings.shape.port, Number))
    .option("--interval <time>", "poll every source at this fixed interval, such as 10m", parsedAs(interval))
    .addOption(strategyOption())
    .addOption(paperOption())
    .option("--demo", "watch a small invented web on this machine, in a store of its own")
    .addOption(new Option("--or-demo", "the demo, if there is no config and no query").hideHelp())
    .action(watch);
}

async function watch(
  query: string | undefined,
  urls: string[],
  options: WatchOptions,
  command: Command,
): Promise<void> {
  const invocation = invocationOf(command);
  if (options.demo || (options.orDemo && query === undefined && invocation.configPath === undefined)) {
    const { withDemo } = await import("../demo.js");
    const { data } = command.optsWithGlobals<GlobalOptions>();
    return withDemo(invocation, data, (demo) => run(demo, (settings) => applyWatchOptions(settings, options), true));
  }
  const withOverrides = (settings: Settings): Settings =>
    applyWatchOptions(query === undefined ? settings : withTopic(settings, query, urls), options);
  await run({ ...invocation, configPath: invocation.configPath ?? DEFAULT_CONFIG }, withOverrides);
}

function withTopic(settings: Settings, query: string, urls: string[]): Settings {
  if (urls.length === 0) throw new UsageError("no-source", `name at least one site or feed after the query "${query}"`);
  const sources = urls.map((url) => sourceAddress(url, ".") ?? requireAddress(url));
  return { ...settings, topics: withAdHocTopic(settings.topics, query, sources) };
}

function applyWatchOptions(settings: Settings, options: WatchOptions): Settings {
  const { host = settings.server.host, port = settings.server.port, interval } = options;
  const revisit = interval === undefined ? settings.revisit : { ...settings.revisit, min: interval, max: interval };
  return {
    ...applyFetchOptions(applyPaper(settings, options), options),
    revisit,
    server: { ...settings.server, host, port },
  };
}

/** Without a `configPath`, as in the demo, the settings stay as they are. */
async function run(
  invocation: Invocation,
  withOverrides: (settings: Settings) => Settings,
  isDemo = false,
): Promise<void> {
  const { data, configPath, output } = invocation;
  const [{ listen }, { followConfig, liveConfig }] = await Promise.all([
    import("../../server/listen.js"),
    import("../live-config.js"),
  ]);
  await writing({ ...invocation, settings: withOverrides(invocation.settings) }, async (writer) => {
    const { monitor, logger } = writer;
    const config = configPath === undefined ? undefined : liveConfig(configPath, withOverrides, writer);
    const server = await listen(monitor, { logger, config, isDemo });
    const reloads = config && followConfig(config, logger);
    try {
      reportWatch(monitor, output, logger);
      const { url } = server;
      logger.info({ url }, `${describeTopics(monitor.settings)} Store: ${data}. Dashboard and API: ${url}`);
      offerSignIn(server, data, output, logger);
      await monitor.watch();
    } finally {
      reloads?.unsubscribe();
      await server.close();
    }
  });
}

function describeTopics({ topics }: Settings): string {
  const names = Object.keys(topics).map((name) => `"${name}"`);
  if (names.length > 0) return `Watching ${names.join(", ")}.`;
  return 'There is no topic yet: add one in the dashboard or the config ("crosscurrent init"), or try --demo.';
}
