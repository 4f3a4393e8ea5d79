import type { Dispatcher } from "undici";
import type { Clock } from "../core/time.js";
import { withDeadline } from "./abortable.js";
import { readBody } from "./body.js";
import { Connections } from "./connections.js";
import { headerValue } from "./headers.js";
import { type Resolver, systemResolver } from "./lookup.js";
import { readPage } from "./page.js";
import type { Environment } from "./proxy.js";
import { isRedirect, redirectFrom } from "./redirects.js";
import { retryAfter } from "./retry-after.js";
import { setbackOfError, setbackOfStatus } from "./setbacks.js";
import type { Exchange, Reading, Reply, Transport } from "./transport.js";

/** Reading a short unwanted body saves the connection; a long or slow one is not worth it. */
const DRAIN = { bytes: 32 * 1024, time: 100 };

/** Makes requests from this process, each within the deadline and under the address policy. */
export class DirectTransport implements Transport {
  readonly #connections: Connections;

  constructor(
    private readonly timeout: number,
    private readonly clock: Clock,
    env: Environment,
    resolve: Resolver = systemResolver,
  ) {
    this.#connections = new Connections(timeout, env, resolve);
  }

  async send<As extends Reading>(exchange: Exchange<As>, signal: AbortSignal): Promise<Reply<As>> {
    const { headers, mayBePrivate } = exchange;
    const url = new URL(exchange.url);
    let response: Dispatcher.ResponseData | undefined;
    try {
      return await withDeadline(this.timeout, signal, async (deadline) => {
        response = await this.#connections.request(url, mayBePrivate, { headers, signal: deadline });
        // Abandoning a body raises an error on it; whoever reads one listens for its errors itself.
        response.body.on("error", () => {});
        return { status: response.statusCode, ...(await this.#read(url, response, exchange)) } as Reply<As>;
      });
    } catch (error) {
      signal.throwIfAborted();
      return { status: response?.statusCode, answer: setbackOfError(error, url.host) };
    } finally {
      if (response) await discardBody(response);
    }
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  async #read(url: URL, response: Dispatcher.ResponseData, exchange: Exchange): Promise<Reply> {
    const status = response.statusCode;
    if (isRedirect(status)) return { answer: redirectFrom(url, response) };
    if (status >= 400) {
      const retryIn = status === 429 || status === 503 ? retryAfter(response.headers, this.clock()) : undefined;
      return { answer: setbackOfStatus(status), retryIn };
    }
    if (exchange.readAs === "beginning") return { answer: await readBody(response, exchange.maxSize, true) };
    return { answer: await readPage(url, response, exchange) };
  }
}

async function discardBody({ body, headers }: Dispatcher.ResponseData): Promise<void> {
  if (body.destroyed) return;
  if (Number(headerValue(headers, "content-length")) > DRAIN.bytes) return void body.destroy();
  const timer = setTimeout(() => body.destroy(), DRAIN.time);
  await body.dump({ limit: DRAIN.bytes });
  clearTimeout(timer);
}
