import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { costBetween, crawlConfig, Installation, progressOf, usageOf } from "../support/crosscurrent.mjs";
import { printed, start, stop } from "../support/processes.mjs";
import { QUERY } from "../web/prose.mjs";
import { startWeb } from "../web/start-web.mjs";

/** What to install, if Redis is missing. */
export async function lacksRedis() {
  return (await start("redis-server", ["--version"]).ended).code !== 0 && "apt-get install redis-server";
}

/** A crawl with one worker: what a page costs each process, and the rate at which the coordinator's thread would be full. */
export async function measureCoordinator({ pages, hosts, seed, from }) {
  // A little larger than the crawl, so that the coordinator is still there to be asked at the end.
  const web = await startWeb({ pages: pages + 500, hosts, seed, from, isPrepared: true });
  const { server, url } = await startRedis();
  const client = new Redis(url);
  const installation = new Installation(crawlConfig());
  const worker = installation.start("worker", "--redis", url);
  await printed(worker, "stderr", /Working for Redis/);

  const crawl = installation.start("crawl", QUERY, ...web.seeds, "--max-pages", 2 * pages, "--redis", url);
  const meters = {
    coordinator: () => usageOf(crawl),
    worker: () => usageOf(worker),
    redis: () => usageOfRedis(client),
  };
  const costs = await costBetween(meters, progressOf(crawl), Math.ceil(pages / 3), pages);
  client.disconnect();
  for (const child of [crawl, worker, server]) await stop(child);

  const processes = Object.entries(costs).map(([name, { cpuMs, mainThreadMs, receivedKb }]) => ({
    process: name,
    cpuMs,
    mainThreadMs,
    receivedKb,
  }));
  const { mainThreadMs } = costs.coordinator;
  const ceiling = { ceilingPagesPerSecond: 1000 / mainThreadMs, workerCores: costs.worker.cpuMs / mainThreadMs };
  return { processes, ceiling: [ceiling] };
}

async function startRedis() {
  const placeholder = createServer();
  await once(placeholder.listen(0, "127.0.0.1"), "listening");
  const { port } = placeholder.address();
  await once(placeholder.close(), "close");
  const server = start("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""]);
  await printed(server, "stdout", /ready to accept/i);
  return { server, url: `redis://127.0.0.1:${port}` };
}

async function usageOfRedis(client) {
  const info = await client.info();
  const figure = (name) => Number(new RegExp(`^${name}:(.+)`, "m").exec(info)[1]);
  const cpuMs = (figure("used_cpu_user") + figure("used_cpu_sys")) * 1000;
  return { cpuMs, mainThreadMs: cpuMs, receivedKb: figure("total_net_input_bytes") / 1024 };
}
