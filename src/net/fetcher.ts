import { addAbortListener, setMaxListeners } from "node:events";
import { messageOf } from "../core/errors.js";
import type { Clock } from "../core/time.js";
import { MAX_URL_LENGTH, webUrl } from "../core/url.js";
import type { Database } from "../store/database.js";
import type { Transaction } from "../store/transaction.js";
import { isPlainlyPrivate, PrivateAddressError } from "./address-policy.js";
import { Client } from "./client.js";
import { DirectTransport } from "./direct-transport.js";
import { HostGates } from "./host-gates.js";
import type { Resolver } from "./lookup.js";
import { bareUrl, NamedHosts } from "./named-hosts.js";
import type { Deferred, FetchOutcome, FetchRequest } from "./outcome.js";
import { Place } from "./place.js";
import type { Environment } from "./proxy.js";
import { RedirectChain } from "./redirect-chain.js";
import type { Redirect } from "./redirects.js";
import { RobotsCache } from "./robots/cache.js";
import { downloadRobots } from "./robots/download.js";
import { forbiddingRule } from "./robots/rules.js";
import { failed, refused, type Setback, setbackOfError } from "./setbacks.js";
import type { FetchSettings } from "./settings.js";
import { ExchangeLostError, type Transport } from "./transport.js";

/** Nobody knows when a request under way will end, so a busy host is worth asking again after this long. */
const BUSY_RETRY = 100;

interface FetcherOptions {
  settings: FetchSettings;
  database: Database;
  clock: Clock;
  /** Where the proxy variables are read. */
  env: Environment;
  /** Stands in for the system's DNS. */
  resolve?: Resolver;
  /** Has requests made elsewhere. */
  transport?: Transport;
}

/** Fetches politely and safely: every hop passes the address policy, robots.txt and its host's gate. */
export class Fetcher {
  readonly #settings: FetchSettings;
  readonly #clock: Clock;
  readonly #named = new NamedHosts();
  readonly #gates: HostGates;
  readonly #robots: RobotsCache;
  readonly #direct: DirectTransport;
  readonly #client: Client;
  /** The user's own service may listen on this machine alone. */
  readonly #apiClient: Client;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #closed = false;

  constructor({ settings, database, clock, env, resolve, transport }: FetcherOptions) {
    this.#settings = settings;
    this.#clock = clock;
    this.#gates = new HostGates(settings, database, clock);
    this.#robots = new RobotsCache(database, clock);
    this.#direct = new DirectTransport(settings.timeout, clock, env, resolve);
    this.#client = new Client(settings, clock, transport ?? this.#direct, this.#gates, this.#named);
    this.#apiClient = new Client(settings, clock, this.#direct, this.#gates, this.#named);
  }

  /** The user named this address: its host may be private, and credentials in it serve its whole origin. */
  trust(url: string): void {
    if (webUrl(url)) this.#named.add(new URL(url));
  }

  /** When the next request to a host may start; Infinity while it has as many under way as it may. */
  readyAt(host: string): number {
    return this.#gates.readyAt(host);
  }

  /** Ends the waits that hosts have earned by not answering. Those that a host has asked for stay. */
  forgetSilences(): void {
    this.#gates.forgetSilences();
    this.#robots.forgetOutages();
  }

  /** Has the next request to an address's host go out soon, and read its robots.txt anew. */
  startAfresh(tx: Transaction, url: string): void {
    const { host, origin } = new URL(url);
    this.#gates.of(host).forgetSilence();
    this.#robots.expire(tx, origin);
  }

  /** The Sitemap lines of the robots.txt that is already held for the address's origin. */
  sitemapsOf(url: string): string[] {
    return [...(this.#robots.held(new URL(url).origin)?.sitemaps ?? [])];
  }

  /** Rejects only when `signal` aborts. `readyAt` reflects the call as soon as it returns. */
  async fetch(request: FetchRequest, signal?: AbortSignal): Promise<FetchOutcome> {
    signal?.throwIfAborted();
    if (this.#closed) return failed("closed", "the fetcher is closed");
    const controller = new AbortController();
    // One signal usually serves every fetch, which Node would take for a leak.
    if (signal) setMaxListeners(0, signal);
    const listener = signal && addAbortListener(signal, () => controller.abort(signal.reason));
    const place = new Place(this.#gates, this.#clock, controller.signal);
    try {
      const outcome = this.#follow(request, place);
      this.#running.set(controller, outcome);
      return await outcome;
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ExchangeLostError)
        return { kind: "deferred", until: this.#clock() + this.#settings.timeout };
      return this.#closed ? failed("closed", "the fetcher is closed") : failed("internal", messageOf(error));
    } finally {
      place.leave();
      this.#running.delete(controller);
      listener?.[Symbol.dispose]();
    }
  }

  /** Ends the fetches under way and every connection. The store is not touched afterwards. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.allSettled(this.#running.values());
    await this.#direct.close();
    this.#robots.save();
  }

  async #follow(request: FetchRequest, place: Place): Promise<FetchOutcome> {
    if (!webUrl(request.url)) return refused("bad-url", `not a web address of up to ${MAX_URL_LENGTH} characters`);
    const requested = new URL(request.url);
    const chain = new RedirectChain(bareUrl(requested), request, this.#settings.maxRedirects);

    for (;;) {
      // The first request is handed back if its host must wait. A redirect cannot be, so it waits in place.
      const { url, isAtStart } = chain;
      const isApi = request.isApi && url.origin === requested.origin;
      const isForeign = request.partOf !== undefined && url.origin !== new URL(request.partOf).origin;
      const answer =
        this.#refuseIfPrivate(url, isForeign) ??
        (isAtStart ? this.#deferUntil(this.readyAt(url.host), url) : undefined) ??
        (await place.moveTo(url.host)) ??
        (isApi ? undefined : await this.#askRobots(url, requested, place)) ??
        (isAtStart ? this.#deferUntil(this.#gates.of(url.host).opensAt, url) : await place.waitForTurn(url.host)) ??
        (await (isApi ? this.#apiClient : this.#client).send({
          url,
          requested,
          headers: chain.headers,
          signal: place.signal,
          isForeign,
          readAs: request.partOf === undefined ? "page" : "part",
          maxSize: request.maxSize ?? this.#settings.maxBodySize,
          knownDigest: chain.knownDigest,
          task: request.task,
        }));
      if (answer.kind !== "fetched" && answer.kind !== "redirect") return answer;
      if (answer.kind === "fetched" && (!answer.forwarding || request.isRendered)) return chain.arrive(answer);
      const objection = chain.follow(answer.kind === "redirect" ? answer : (answer.forwarding as Redirect));
      if (objection) return objection;
    }
  }

  /** Connections enforce the policy; asking first spares a hopeless address the wait at its gate. */
  #refuseIfPrivate(url: URL, isForeign: boolean): Setback | undefined {
    if (this.#client.mayBePrivate(url, isForeign) || !isPlainlyPrivate(url.hostname)) return undefined;
    return setbackOfError(new PrivateAddressError(url.host), url.host);
  }

  #deferUntil(time: number, url: URL): Deferred | undefined {
    const now = this.#clock();
    if (time <= now) return undefined;
    const { spacing, pausedUntil } = this.#gates.of(url.host);
    const guess = Math.max(pausedUntil, now + Math.max(spacing, BUSY_RETRY));
    return { kind: "deferred", until: Number.isFinite(time) ? time : guess };
  }

  async #askRobots(url: URL, requested: URL, place: Place): Promise<Setback | undefined> {
    const download = (): ReturnType<typeof downloadRobots> =>
      downloadRobots(url.origin, requested, this.#client, place);
    const policy = await this.#robots.get(url.origin, download, place.signal);
    if ("kind" in policy) return policy;
    this.#gates.of(url.host).setCrawlDelay(policy.crawlDelay);
    const rule = forbiddingRule(policy.rules, url);
    return rule && refused("robots", `robots.txt forbids ${url.href} (Disallow: ${rule.pattern.slice(0, 200)})`);
  }
}
