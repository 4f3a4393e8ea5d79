import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { CrosscurrentError, messageOf } from "../../core/errors.js";
import { type Logger, silentLogger } from "../../core/logger.js";
import { noteRequest } from "../../core/steps.js";
import type { Environment } from "../../net/proxy.js";
import type { ConfigFile } from "../config/config-file.js";
import type { Monitor } from "../library/monitor.js";
import { noteServer } from "./access/last-server.js";
import { SignInLinks } from "./access/sign-in-links.js";
import { ROLES, Tokens, tokenVariables } from "./access/tokens.js";
import { createApp } from "./app.js";
import { pipeIfEndless } from "./endless-replies.js";
import { closeIfIdle } from "./idle-connections.js";

const USUAL_PORT = 8720;
/** In ms, for the open event streams to end properly, so that their readers see no broken connection. */
const TIME_TO_END = 100;
/** Browsers do not open the addresses that stand for all of a machine's. */
const LOOPBACK_OF = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

interface ServerOptions {
  logger?: Logger;
  env?: Environment;
  /** The dashboard then says that what it shows is invented. */
  isDemo?: boolean;
  /** The file that the dashboard edits. */
  config?: ConfigFile;
}

export interface RunningServer {
  url: string;
  /** The full token comes from the environment. */
  hasGivenToken: boolean;
  /** A link that gives one browser full access, if it is opened within `lifetime`. */
  signInLink(lifetime: number): string;
  close(): Promise<void>;
}

/** Serves the dashboard and the API. A port that the user chose must be free; the usual one gives way to any other. */
export async function listen(monitor: Monitor, options: ServerOptions = {}): Promise<RunningServer> {
  const { logger = silentLogger, env = process.env, isDemo = false, config } = options;
  const { host, port, token } = monitor.settings.server;
  const data = monitor.views.corpus.database.folder;
  const tokens = new Tokens(data, tokenVariables(token, env), env);
  const links = new SignInLinks(data, Date.now);
  const stop = new AbortController();
  // Every open event stream listens, which Node would take for a leak.
  setMaxListeners(0, stop.signal);
  const app = createApp({ monitor, tokens, links, mask: monitor.mask, isDemo, config, env, logger }, stop.signal);
  const listener = getRequestListener(async (request, bindings) =>
    pipeIfEndless(await app.fetch(request, bindings), (bindings as HttpBindings).outgoing),
  );
  const server = createServer(listener).on("request", noteRequest).on("timeout", closeIfIdle);
  const bind = (to: number): Promise<unknown> => once(server.listen(to, host), "listening");
  try {
    await (port === undefined ? bind(USUAL_PORT).catch(() => bind(0)) : bind(port));
  } catch (cause) {
    const message = `cannot listen: ${messageOf(cause)}. Choose another port with --port, or address with --host`;
    throw new CrosscurrentError("cannot-listen", message, { cause });
  }
  const bound = (server.address() as AddressInfo).port;
  const localUrl = urlOf(LOOPBACK_OF.get(host) ?? host, bound);
  try {
    for (const role of ROLES) tokens.token(role);
    noteServer(data, { url: localUrl, variables: tokens.variables });
  } catch (error) {
    // A full disk must not keep the monitor from starting. The API stays closed to whoever has no token.
    logger.warn({}, `Signing in may fail: ${messageOf(error)}`);
  }
  return {
    url: urlOf(host, bound),
    hasGivenToken: tokens.variables.full !== undefined,
    signInLink: (lifetime) => links.make(localUrl, "full", lifetime),
    async close(): Promise<void> {
      stop.abort();
      server.close();
      const cut = setTimeout(() => server.closeAllConnections(), TIME_TO_END);
      await once(server, "close");
      clearTimeout(cut);
    },
  };
}

function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
