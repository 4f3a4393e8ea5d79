import { STATUS_CODES } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { Agent, type Dispatcher, ProxyAgent, request } from "undici";
import { type Clock, SECOND } from "../../core/time.js";
import { VERSION } from "../../core/version.js";
import { type Environment, proxyFor } from "../../net/proxy.js";
import { retryAfter } from "../../net/retry-after.js";
import { type Channel, DeliveryError, type Failure, type Message, type Rate } from "./channel.js";

/** These may find fault with one message. Others, such as 401 or 429, would meet every message alike. */
const REFUSALS = new Set([400, 403, 406, 409, 413, 415, 422, 451]);

const CONNECT_TIMEOUT = 10 * SECOND;
/** No service needs more to say what is wrong. */
const MAX_REJECTION_LENGTH = 4096;

/** Where an HTTP channel sends to, and what it needs to get there. */
export interface Endpoint {
  url: URL;
  token?: string;
  env: Environment;
  clock: Clock;
}

interface Post {
  body: string;
  headers?: Record<string, string>;
}

/** An answer other than 2xx. Its body may repeat a secret, so it is for telling causes apart and never for quoting. */
export interface Rejection {
  status: number;
  body: string;
}

interface Connection {
  dispatcher: Dispatcher;
  sockets: AbortController;
}

/**
 * One POST a message. Redirects are not followed: they would carry secrets to a host that nobody named.
 * `explain` is for the answers that a service gives a meaning of its own.
 */
export function httpChannel(
  endpoint: Endpoint,
  rate: Rate,
  postOf: (message: Message) => Post,
  explain?: (rejection: Rejection) => DeliveryError | undefined,
): Channel {
  const { url, env, clock } = endpoint;
  const common = {
    "user-agent": `Crosscurrent/${VERSION}`,
    "content-type": "application/json",
    ...credentials(endpoint),
  };
  let connection: Connection | undefined;
  return {
    rate,
    async send(message, signal): Promise<undefined> {
      connection ??= connect(proxyFor(url, env));
      const { body, headers } = postOf(message);
      const { dispatcher } = connection;
      const answer = await request(url, {
        method: "POST",
        body,
        headers: { ...common, ...headers },
        dispatcher,
        signal,
      });
      const { statusCode } = answer;
      const isAccepted = statusCode >= 200 && statusCode < 300;
      const explained = !isAccepted && explain?.({ status: statusCode, body: await openingOf(answer.body) });
      if (explained) throw explained;
      await answer.body.dump();
      if (isAccepted) return;
      const wait = retryAfter(answer.headers, clock());
      throw new DeliveryError(
        failureOf(statusCode, wait !== undefined),
        `the receiver answered ${statusCode} ${STATUS_CODES[statusCode] ?? ""}`.trim(),
        wait,
      );
    },
    async close(): Promise<void> {
      const closed = connection?.dispatcher.destroy();
      // Destroying the dispatcher does not reach a socket that is still connecting.
      connection?.sockets.abort();
      connection = undefined;
      await closed;
    },
  };
}

async function openingOf(body: AsyncIterable<Buffer>): Promise<string> {
  let text = "";
  for await (const chunk of body) {
    text += chunk.toString();
    if (text.length >= MAX_REJECTION_LENGTH) break;
  }
  return text;
}

function failureOf(status: number, asksToWait: boolean): Failure {
  if (REFUSALS.has(status)) return "refused";
  if (status === 404) return "not-found";
  if (status === 410) return "gone";
  return status >= 500 && status !== 503 && !asksToWait ? "faulted" : "unavailable";
}

function connect(proxy: string | undefined): Connection {
  const sockets = new AbortController();
  const socket = { signal: sockets.signal, timeout: CONNECT_TIMEOUT };
  const dispatcher = proxy
    ? new ProxyAgent({ uri: proxy, proxyTunnel: false, proxyTls: socket })
    : new Agent({ connect: socket });
  return { dispatcher, sockets };
}

function credentials({ url: { username, password }, token }: Endpoint): Record<string, string> {
  if (token) return { authorization: `Bearer ${token}` };
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString("base64")}` };
}
