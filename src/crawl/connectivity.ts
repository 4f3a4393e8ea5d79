import { LRUCache } from "lru-cache";
import { plural } from "../core/text.js";
import { type Clock, MINUTE, SECOND } from "../core/time.js";
import { hostOf } from "../core/url.js";
import type { EventLog } from "../corpus/event-log.js";
import { isPlainlyPrivate } from "../net/address-policy.js";
import type { Fetcher } from "../net/fetcher.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";
import type { Transaction } from "../store/transaction.js";
import type { Answer, Job, JobQueue, Turn } from "./job.js";

/** So many other hosts are asked before a silence is laid at our own door. */
const WITNESSES = { most: 8, ifUnproven: 4 };
const BETWEEN_PROBES = 10 * SECOND;
/** While we are offline, work that got no answer waits this long, or until the network is back. */
export const OFFLINE_WAIT = 5 * MINUTE;
const STEPS_AT_ONCE = 200;

export interface Network {
  database: Database;
  events: EventLog;
  fetcher: Fetcher;
  clock: Clock;
  /** The longest time between two polls, which no wait here exceeds. */
  longestInterval: number;
  /** The addresses that are asked regularly. */
  regulars(): Iterable<Regular>;
  /** Makes everything due, a step at a time. */
  catchUp(): Iterator<CatchUpStep>;
}

export interface Regular {
  url: string;
  hasWorked(): boolean;
}

export type CatchUpStep = (tx: Transaction) => void;

function outagesOf(database: Database): Table<"offline-since", number> {
  return database.table("meta");
}

/** Unset while `watch` can reach the network. */
export function offlineSince(database: Database): number | undefined {
  return outagesOf(database).get("offline-since");
}

/**
 * Tells "we are offline" from "this host is down". When a host does not answer, a few others that the user named are
 * asked. If none of them answers either, failures count against nobody until one does.
 */
export class Connectivity implements JobQueue {
  readonly #outages: ReturnType<typeof outagesOf>;
  /** The hosts that have given no answer since the last one that did. */
  readonly #silent = new LRUCache<string, true>({ max: 10_000 });
  /** Hosts whose silence has proved to be their own. */
  readonly #down = new LRUCache<string, true>({ max: 10_000 });
  /** The origins to ask, while a silence is looked into or we are offline. */
  #witnesses: string[] = [];
  #nextProbeAt = 0;
  /** Always a witness, or a host that answers all along would end one supposed outage after another. */
  #lastHeard: string | undefined;
  #answeredAt = 0;
  #backAt = 0;
  #catchUp: Iterator<CatchUpStep> | undefined;
  #watchesInternet: boolean | undefined;

  constructor(private readonly network: Network) {
    this.#outages = outagesOf(network.database);
    if (this.#isOffline) this.#witnesses = this.#chooseWitnesses();
  }

  get #isOffline(): boolean {
    return this.#outages.has("offline-since");
  }

  /** The job, with its answer taken as evidence, and its failure excused if that is ours. */
  observed(job: Job): Job {
    const { clock, longestInterval } = this.network;
    const startedAt = clock();
    return {
      ...job,
      record: (tx, answer, analysis) => {
        if (!this.#counts(job.url)) return job.record(tx, answer, analysis);
        if (isAnswered(answer)) this.#noteAnswer(tx, job, startedAt);
        if (answer.kind !== "failed" || !answer.isUnanswered) return job.record(tx, answer, analysis);

        // A request that began before the network came back says nothing of how things are now.
        const isStale = startedAt < this.#backAt;
        if (!isStale) this.#noteSilence(tx, job, startedAt, answer.message);
        if (!job.postpone || !(isStale || this.#isOffline)) return job.record(tx, answer, analysis);
        job.postpone(tx, clock() + (isStale ? 0 : Math.min(OFFLINE_WAIT, longestInterval)));
        return [];
      },
    };
  }

  next(turn: Turn): Job | undefined {
    if (this.#catchUp) this.#stepOn(this.#catchUp, turn);
    if (!this.#isOffline) return this.#probe(turn, ({ host }) => !this.#silent.has(host));
    if (this.#witnesses.length === 0) return undefined;
    if (turn.now < this.#nextProbeAt) return void turn.wakeAt(this.#nextProbeAt);
    // No host has earned the waits that its silence has brought it.
    this.network.fetcher.forgetSilences();
    this.#nextProbeAt = turn.now + Math.min(BETWEEN_PROBES, this.network.longestInterval);
    this.#witnesses.push(...this.#witnesses.splice(0, 1));
    turn.wakeAt(this.#nextProbeAt);
    return this.#probe(turn, () => true);
  }

  /** Asks for robots.txt, which is small and which no rule can forbid. */
  #probe(turn: Turn, isWanted: (url: URL) => boolean): Job | undefined {
    const url = this.#witnesses
      .map((origin) => new URL("/robots.txt", origin))
      .find((one) => isWanted(one) && !turn.isTaken(one.href) && turn.isOpen(one.host))?.href;
    if (url === undefined) return undefined;
    const fetch: Job["fetch"] = async (signal) => {
      const answer = await this.network.fetcher.fetch({ url, inScope: () => false }, signal);
      // Whatever else comes of it, a redirect too, has come from the host.
      return answer.kind === "deferred" || (answer.kind === "failed" && answer.isUnanswered)
        ? answer
        : { kind: "not-modified" };
    };
    return { kind: "poll", key: url, url, fetch, taskOf: () => undefined, record: () => [] };
  }

  #noteAnswer(tx: Transaction, { url, kind }: Job, startedAt: number): void {
    const { clock, events, fetcher } = this.network;
    const host = hostOf(url);
    if (kind === "poll") this.#lastHeard = url;
    this.#down.delete(host);
    const since = this.#outages.get("offline-since");
    if (since !== undefined && startedAt < since) return;
    this.#answeredAt = clock();
    if (since === undefined)
      for (const silent of this.#silent.keys()) if (silent !== host) this.#down.set(silent, true);
    // Clearing this cache costs as much when it is empty as when it is full.
    if (this.#silent.size > 0) this.#silent.clear();
    this.#witnesses = [];
    if (since === undefined) return;

    this.#outages.remove(tx, "offline-since");
    this.#backAt = clock();
    this.#down.clear();
    fetcher.forgetSilences();
    this.#catchUp = this.network.catchUp();
    const minutes = Math.max(1, Math.round((clock() - since) / MINUTE));
    const length = minutes < 120 ? plural(minutes, "minute") : plural(Math.round(minutes / 60), "hour");
    const reason = `The network is back after about ${length}. Every source is being polled now.`;
    events.append(tx, { type: "monitor.online", time: clock(), data: { reason } });
  }

  #noteSilence(tx: Transaction, { url, kind }: Job, startedAt: number, message: string): void {
    const { clock, events } = this.network;
    const host = hostOf(url);
    const isWitness = this.#witnesses.includes(new URL(url).origin);
    if (startedAt < this.#answeredAt && !isWitness) return;
    this.#silent.set(host, true);
    if (this.#isOffline) return;
    // Links lead to dead hosts all the time, so only a poll raises the question.
    if (this.#witnesses.length === 0 && kind === "poll" && !this.#down.has(host))
      this.#witnesses = this.#chooseWitnesses(host);
    if (this.#witnesses.length === 0 || !this.#witnesses.every((origin) => this.#silent.has(hostOf(origin)))) return;

    this.#outages.put(tx, "offline-since", clock());
    this.#witnesses = this.#chooseWitnesses();
    const reason =
      `None of the ${this.#silent.size} hosts that were tried answers, so this machine seems to be offline: ` +
      `${message}. Everything is polled as soon as it is back.`;
    events.append(tx, { type: "monitor.offline", time: clock(), data: { reason } });
  }

  /** Hosts that have worked. Those that never have may be misspelt, so it takes several of them. */
  #chooseWitnesses(suspect?: string): string[] {
    const { fetcher, clock } = this.network;
    const [proven, unproven] = [new Map<string, string>(), new Map<string, string>()];
    if (this.#lastHeard && hostOf(this.#lastHeard) !== suspect)
      proven.set(hostOf(this.#lastHeard), new URL(this.#lastHeard).origin);
    for (const { url, hasWorked } of this.network.regulars()) {
      const { host, origin } = new URL(url);
      const readyAt = fetcher.readyAt(host);
      const isPaused = Number.isFinite(readyAt) && readyAt > clock() + MINUTE;
      if (host === suspect || !this.#counts(url) || (isPaused && !this.#silent.has(host))) continue;
      (hasWorked() ? proven : unproven).set(host, origin);
      if (proven.size === WITNESSES.most) break;
    }
    const all = [...new Set([...proven.values(), ...unproven.values()])].slice(0, WITNESSES.most);
    return all.length >= WITNESSES.ifUnproven || suspect === undefined ? all : [...proven.values()];
  }

  /** Where the internet is watched, this machine's own hosts say nothing of it. */
  #counts(url: string): boolean {
    const isPublic = (one: string): boolean => one.startsWith("http") && !isPlainlyPrivate(new URL(one).hostname);
    if (isPublic(url)) return true;
    this.#watchesInternet ??= Array.from(this.network.regulars()).some((regular) => isPublic(regular.url));
    return !this.#watchesInternet && url.startsWith("http");
  }

  #stepOn(steps: Iterator<CatchUpStep>, turn: Turn): void {
    this.network.database.write((tx) => {
      for (let count = 0; count < STEPS_AT_ONCE && this.#catchUp; count++) {
        const step = steps.next();
        if (step.done) this.#catchUp = undefined;
        else step.value(tx);
      }
    });
    turn.wakeAt(turn.now);
  }
}

function isAnswered(answer: Answer): boolean {
  return (
    answer.kind === "fetched" ||
    answer.kind === "not-modified" ||
    (answer.status !== undefined && answer.reason !== "proxy")
  );
}
